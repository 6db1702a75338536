import { distinct, groupBy } from "../../util/collections.js";
import { listSome } from "../../util/errors.js";
import { compareText } from "../../util/hash.js";
import { count } from "../../util/text.js";
import type { Evidence } from "../records.js";
import { COUNTS_AS_ERROR, type CountedRuling } from "../rulings/resolve.js";
import type { Audit } from "../store.js";
import type { LowGrade, RevisedGrade } from "./conclusion.js";

const LOW_GRADES = ["C", "D", "F"];

const PROPERTIES: Record<string, string> = {
  missing: "The docs do not give the answer",
  ambiguous: "The docs are ambiguous",
  contradictory: "The docs contradict themselves",
  outdated: "The docs are out of date",
  buried: "The answer is buried",
  unreachable: "A plain fetch cannot reach the answer",
  misrouted: "The entry point leads away from the answer",
};
const SIGNAL_NAMES: Record<string, string> = {
  llmsTxt: "llms.txt",
  openapi: "OpenAPI spec",
  markdown: "Markdown mirrors",
  agentsMd: "AGENTS.md",
  mcp: "MCP server",
  sitemap: "sitemap",
};

type Ruled = Evidence & { finding: CountedRuling };

function describeFailures(failures: readonly Ruled[]): string[] {
  const verdicts = failures.filter(({ subject }) => subject === "unreachable");
  if (verdicts.length > 0) return verdicts.map(({ reason }) => `A plain fetch yields no readable docs: ${reason}`);
  return [...groupBy(failures, ({ finding }) => finding.cause ?? "")]
    .sort(([a, some], [b, others]) => others.length - some.length || compareText(a, b))
    .map(([cause, own]) => {
      const tasks = listSome(distinct(own.map(({ task = "" }) => task)), 3);
      return `${PROPERTIES[cause] ?? "A failure of the docs, with no cause given"} (${count(own.length, "cell")}: ${tasks})`;
    });
}

/** Each low grade that the sample reached, with the properties of the docs that the rulings found behind it. */
export function decodeLowGrades(
  { plan, sample, evidence }: Audit,
  findings: ReadonlyMap<string, CountedRuling>,
  revised: readonly RevisedGrade[],
): LowGrade[] {
  const corrected = new Map(revised.map(({ api, asPasses }) => [api, asPasses?.score ?? null]));
  const ruled = evidence.flatMap((item) => {
    const finding = findings.get(item.id);
    return finding && (item.subject === "failure" || item.subject === "unreachable") ? { ...item, finding } : [];
  });
  const byApi = groupBy(ruled, ({ api }) => api);
  const drawn = new Set(plan.design === "api" ? sample.map(({ id }) => id) : byApi.keys());
  return plan.apis.flatMap(({ api, grade, score, lacks = [], provisional = [] }) => {
    if (grade === null || !LOW_GRADES.includes(grade) || !drawn.has(api)) return [];
    const own = byApi.get(api) ?? [];
    const failures = own.filter(({ finding }) => finding.ruling === "doc-failure");
    const errors = own.filter(({ finding }) => COUNTS_AS_ERROR.headline(finding)).length;
    const signals = lacks.length > 0 ? [`No usable ${lacks.map((name) => SIGNAL_NAMES[name] ?? name).join(", ")}`] : [];
    const properties = [...describeFailures(failures), ...signals];
    // The docs must account for most of the lost points, where those can be counted, or else most of the failures.
    const cured = corrected.get(api) ?? null;
    const mostly = cured !== null && score !== null ? 100 - cured > cured - score : failures.length > errors;
    const decoded = properties.length > 0 && mostly;
    const doubted = provisional.length > 0 && { provisional: true as const };
    return { api, grade, ...doubted, score, docFailures: failures.length, errors, properties, decoded };
  });
}
