import { type CardFinding, type Cluster, oneOf, SEVERITIES } from "../card.js";
import { knownDimension } from "../dimensions.js";

const HEADING = /^(#+)\s+(.*)/;
const MOVE = /([\p{L}&\- ]{3,40})[\s|:(,]*[0-3](?:\/3)?\s*(?:->|→|to)\s*([0-3])(?!\d)/gu;

/** The dimension whose name ends the words, as in "Impact on Error Handling". */
function dimensionAtEnd(words: string): string | undefined {
  const parts = words.trim().split(/\s+/);
  return parts.map((_, at) => knownDimension(parts.slice(at).join(" "))).find(Boolean);
}

function findingsIn(line: string): CardFinding[] {
  const severity = oneOf(SEVERITIES, /\b(critical|high|medium|low)\b/i.exec(line)?.[1]);
  return [...line.matchAll(MOVE)].flatMap(([, words = "", target]) => {
    const dimension = dimensionAtEnd(words);
    return dimension ? { dimension, target: Number(target), severity, fix: null } : [];
  });
}

/** Sections headed "Cluster 1: name", with a finding for each move such as "Testing 0 → 2" in them. */
export function clustersIn(lines: readonly string[]): Cluster[] {
  const clusters: Cluster[] = [];
  let level = 0;
  for (const line of lines) {
    const [, marks, title = ""] = HEADING.exec(line) ?? [];
    const name = /^cluster\s*\w{0,2}\s*[:.—–-]\s*(.+)/i.exec(title)?.[1];
    if (name) clusters.push({ name, dependencies: [], findings: [] });
    if (marks && (name || marks.length <= level)) level = name ? marks.length : 0;
    if (level > 0) clusters.at(-1)?.findings.push(...findingsIn(line));
  }
  return clusters;
}
