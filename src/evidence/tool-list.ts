// What stands beside an MCP server's score: the cost of its list, and which tools were taken for which.
import { extractedFromEach } from "../graders/task.js";
import type { McpServer } from "../records/mcp.js";
import { accepted, NO_TOOL } from "../records/truth.js";
import { Masker } from "../tasks/masks/apply.js";
import { groupBy } from "../util/collections.js";
import { compareText } from "../util/hash.js";
import { count } from "../util/text.js";
import type { IsCleared, Stored } from "./fixes/load.js";
import type { CellEvidence } from "./load.js";

/** Null stands for no tool: a goal that none meets, or an answer that declines. Names are without their masks. */
export interface Confusion {
  needed: string | null;
  taken: string | null;
  tasks: string[];
}

export interface ToolList extends McpServer {
  /** In the failures that cost points and that no audit has cleared, the commonest first. */
  confusions: Confusion[];
}

const COSTLIEST = 3;

/**
 * A made-up name is no tool, and so is a remembered one under masks. A reader whom our own choice of passages denied
 * the right page confused nothing.
 */
function confusionsIn({ task, exchanges, extracted }: CellEvidence, names: Map<string, string | null>): Confusion[] {
  const called = extractedFromEach(extracted, exchanges.length);
  return exchanges.flatMap(({ truth, citedShown, path }, at) => {
    if (truth.grader !== "call" || !(citedShown || path)) return [];
    const due = accepted(truth.expected).flatMap(({ tool, key }) => key?.forms.map((form) => form.path) ?? tool);
    const right = due.map((tool) => names.get(tool ?? NO_TOOL));
    const [needed, taken] = [right[0], names.get(called[at] ?? "")];
    return needed === undefined || taken === undefined || right.includes(taken) ? [] : { needed, taken, tasks: [task] };
  });
}

export function toolListOf(
  { corpus, taskSet }: Pick<Stored, "corpus" | "taskSet">,
  failures: readonly CellEvidence[],
  isCleared: IsCleared = () => false,
): ToolList | null {
  if (!corpus?.mcp) return null;
  const { tools } = corpus.mcp;
  const shownAs = (masker: Masker): Map<string, string | null> =>
    new Map([[NO_TOOL, null], ...tools.map(({ name }) => [masker.mask(`"${name}"`).slice(1, -1), name] as const)]);
  const [plain, masked] = [shownAs(new Masker([])), shownAs(new Masker(taskSet?.masks ?? []))];
  const each = failures
    .filter(({ scan, id }) => !isCleared(scan, id))
    .flatMap((cell) => confusionsIn(cell, cell.twinOf === undefined ? plain : masked));
  const confusions = [...groupBy(each, ({ needed, taken }) => JSON.stringify([needed, taken]))]
    .sort(([a, some], [b, others]) => others.length - some.length || compareText(a, b))
    .map(([, same]) => ({ ...(same[0] as Confusion), tasks: same.flatMap(({ tasks }) => tasks) }));
  return { ...corpus.mcp, confusions };
}

export const describeListCost = ({ tools, estimatedTokens }: McpServer): string =>
  `about ${count(estimatedTokens, "token")} for ${count(tools.length, "tool")} (an estimate, from its length)`;

export const describeCostliest = ({ tools }: McpServer): string =>
  tools
    .toSorted((a, b) => b.estimatedTokens - a.estimatedTokens)
    .slice(0, COSTLIEST)
    .map(({ name, estimatedTokens }) => `${name} ${estimatedTokens.toLocaleString("en-US")}`)
    .join(", ");

export const describeProtocol = ({ protocol, transport }: McpServer): string =>
  transport === "file"
    ? `${protocol ?? "not known"}, from a saved list`
    : `${protocol}, over ${transport === "http" ? "Streamable HTTP" : transport}`;

/** The rows of a table of confusions. */
export const confusionRows = ({ confusions }: ToolList): { Needed: string; Taken: string; Tasks: number }[] =>
  confusions.map(({ needed, taken, tasks }) => ({
    Needed: needed ?? "(no tool)",
    Taken: taken ?? "(no tool)",
    Tasks: tasks.length,
  }));
