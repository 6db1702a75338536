const NAMES = ["api-surface", "cli-design", "mcp-server", "discovery-aeo", "authentication", "error-handling"];
NAMES.push("tool-design", "context-files", "testing", "retrievability");

/** A card in the nested form, from scores by name or in the rubric's order. */
export function card(scores, fields = {}) {
  const entries = Array.isArray(scores) ? scores.map((score, at) => [NAMES[at], score]) : Object.entries(scores);
  return { project: { name: "acme-api" }, dimensions: entries.map(([name, score]) => ({ name, score })), ...fields };
}

/** The published worked example. */
export const BEFORE = card([0, null, 0, 1, 1, 0, 0, 1, 0, null], { date: "2026-03-15" });
export const AFTER = card([2, null, 2, 2, 3, 2, 2, 2, 2, null], { date: "2026-04-17" });
