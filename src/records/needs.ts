// What a newcomer needs from any API's docs, whatever these docs happen to say.

import { z } from "zod";
import type { Surface } from "./surface.js";
import { citationSchema } from "./task.js";

const name = z.string().min(1);

/** The general needs of docs, and below, those of each of their operations. */
export const GENERAL_NEEDS = [
  "base-url",
  "auth",
  "credentials",
  "error-format",
  "error-causes",
  "rate-limits",
  "pagination",
  "example",
] as const;
export type GeneralNeed = (typeof GENERAL_NEEDS)[number];

export const OPERATION_NEEDS = ["purpose", "inputs", "meanings", "response"] as const;
export type OperationNeed = (typeof OPERATION_NEEDS)[number];

export type DocsNeed = GeneralNeed | OperationNeed;

const TOOL_NEEDS = ["purpose", "when-not", "inputs", "meanings", "response", "hints", "recovery"] as const;
export type ToolNeed = (typeof TOOL_NEEDS)[number];

const PROGRAM_NEEDS = ["example", "exit-codes", "machine-output", "no-prompts"] as const;
export type ProgramNeed = (typeof PROGRAM_NEEDS)[number];

const COMMAND_NEEDS = ["purpose", "meanings"] as const;
export type CommandNeed = (typeof COMMAND_NEEDS)[number];

export type NeedName = DocsNeed | ToolNeed | ProgramNeed | CommandNeed;

const DOCS_DEFINITIONS: Record<DocsNeed, string> = {
  "base-url": "where requests go; a placeholder host will do for self-hosted software",
  auth: "how to authenticate, or that there is no need",
  credentials: "how to get the first credential",
  "error-format": "the shape of an error, in general or on most operations",
  "error-causes": "what causes the failure codes, beyond their HTTP phrases",
  "rate-limits": "the rate limits, or that there are none",
  pagination: "how to advance through a list and when to stop, or that lists are whole",
  example: "one whole request, or example values for all required inputs of one operation",
  purpose: "enough for a newcomer to tell what the operation does",
  inputs: "the place, type and requiredness of each input",
  meanings: "what each input means",
  response: 'the fields of the response, an example of it, or "no content"',
};

const MCP_DEFINITIONS: Record<ToolNeed, string> = {
  purpose: "enough for a model to tell what the tool does",
  "when-not": "when to use another tool, where one could be taken for it",
  inputs: "the type and requiredness of each parameter",
  meanings: "what each parameter means",
  response: "what the tool returns, as a schema or in words",
  hints: "hints on whether the tool only reads or may destroy, which agree with its description",
  recovery: "an error that says how to mend an invalid call",
};

const CLI_DEFINITIONS: Record<ProgramNeed | CommandNeed, string> = {
  example: "one whole command line",
  "exit-codes": "what the exit codes mean",
  "machine-output": "a way to get output that a program can read",
  "no-prompts": "a way to run without prompts, where there are any",
  purpose: "enough for a newcomer to tell what the command does",
  meanings: "what each flag and argument means",
};

interface NeedList {
  general: readonly NeedName[];
  operation: readonly NeedName[];
  definitions: Partial<Record<NeedName, string>>;
}

export const SURFACE_NEEDS: Record<Surface, NeedList> = {
  docs: { general: GENERAL_NEEDS, operation: OPERATION_NEEDS, definitions: DOCS_DEFINITIONS },
  mcp: { general: [], operation: TOOL_NEEDS, definitions: MCP_DEFINITIONS },
  cli: { general: PROGRAM_NEEDS, operation: COMMAND_NEEDS, definitions: CLI_DEFINITIONS },
};

/** When a need is met, to follow "the docs give". */
export const definitionOf = (need: NeedName, surface: Surface): string =>
  SURFACE_NEEDS[surface].definitions[need] ?? need;

export const NEED_STATES = ["stated", "contradicted", "missing", "not-applicable", "undetermined"] as const;
export type NeedState = (typeof NEED_STATES)[number];

/** Whether the docs are held to be at fault. */
export const isBlamed = (state: NeedState): boolean => state === "missing" || state === "contradicted";

/** Two passages of which a client cannot follow both. */
export const contradictionSchema = z.object({
  /** Prose against a spec, one passage against another, or an example against its own reference. */
  kind: z.enum(["spec", "pages", "example"]),
  /** What they disagree on, as a sentence. */
  reason: name,
  quotes: z.tuple([citationSchema, citationSchema]),
});
export type Contradiction = z.output<typeof contradictionSchema>;

export const needSchema = z.object({
  /** The need's name, and after a colon its operation's id: the same in every scan. */
  id: name,
  need: z.enum([...GENERAL_NEEDS, ...OPERATION_NEEDS, ...TOOL_NEEDS, ...PROGRAM_NEEDS]),
  /** The method and path as the docs write them; null for a general need. */
  operation: name.nullable(),
  state: z.enum(NEED_STATES),
  /** What settled it: a spec's structure, the author's reading, or a rule for prose. */
  source: z.enum(["spec", "author", "rules"]),
  /** Why it is in this state, as a sentence. */
  reason: name,
  /** The passages that state or contradict it. A missing need of an operation cites where that is described. */
  citations: z.array(citationSchema),
  /** The URL of the page on which to mend it, where one suggests itself. */
  page: name.nullable(),
  /** Of a need that is stated for some inputs only: their share, and the names of the others. A contradicted one keeps its share. */
  share: z.number().min(0).max(1).optional(),
  lacking: z.array(z.string()).optional(),
  /** At least one where it is contradicted. */
  contradictions: z.array(contradictionSchema).optional(),
});
export type Need = z.output<typeof needSchema>;

/** All of a need that completeness reads. */
export type NeedStanding = Pick<Need, "operation" | "state" | "share">;

/** How far a need is met, from 0 to 1; null where it is left out of completeness. */
export function creditOf({ state, share }: Pick<Need, "state" | "share">): number | null {
  if (state === "not-applicable" || state === "undetermined") return null;
  return state === "stated" ? (share ?? 1) : 0;
}

const meanOf = (values: (number | null)[]): number | null => {
  const known = values.filter((value) => value !== null);
  return known.length === 0 ? null : known.reduce((sum, value) => sum + value, 0) / known.length;
};

/** The needs that count in one half of completeness, and the credit that they earn. */
export interface Half {
  counted: number;
  credit: number;
}
export type Halves = Record<"general" | "operations", Half>;

const NO_HALVES: Halves = { general: { counted: 0, credit: 0 }, operations: { counted: 0, credit: 0 } };

/** The halves with a need added to them, or taken from them. */
export function withNeed(halves: Halves, need: NeedStanding | undefined, times: 1 | -1 = 1): Halves {
  const earned = need ? creditOf(need) : null;
  if (earned === null) return halves;
  const half = need?.operation === null ? "general" : "operations";
  const { counted, credit } = halves[half];
  return { ...halves, [half]: { counted: counted + times, credit: credit + times * earned } };
}

export const halvesOf = (needs: readonly NeedStanding[]): Halves =>
  needs.reduce((halves, need) => withNeed(halves, need), NO_HALVES);

const shareOf = ({ counted, credit }: Half): number | null => (counted > 0 ? credit / counted : null);

/** The shares of the general needs and of the operations' needs that are met. */
export function sharesOf(needs: readonly NeedStanding[]): { general: number | null; operations: number | null } {
  const { general, operations } = halvesOf(needs);
  return { general: shareOf(general), operations: shareOf(operations) };
}

/** 100 × the mean of the two shares, or of the one that is known; null where no need is determined. */
export function completenessFrom({ general, operations }: Halves): number | null {
  const mean = meanOf([general, operations].map(shareOf));
  return mean === null ? null : 100 * mean;
}

export const completenessOf = (needs: readonly NeedStanding[]): number | null => completenessFrom(halvesOf(needs));

/** Completeness if every undetermined need proved to be missing. */
export function leastCompleteness(needs: readonly NeedStanding[]): number | null {
  return completenessOf(needs.map((need) => (need.state === "undetermined" ? { ...need, state: "missing" } : need)));
}

/** The share of the needs that apply which are undetermined. Each half weighs as it does in completeness. */
export function undeterminedShare(needs: readonly NeedStanding[], surface: Surface = "docs"): number {
  const half = (general: boolean): number | null =>
    meanOf(
      needs
        .filter(({ operation, state }) => (operation === null) === general && state !== "not-applicable")
        .map(({ state }) => Number(state === "undetermined")),
    );
  // Docs of which no operation was read leave that whole half unknown.
  const operations = half(false) ?? 1;
  return SURFACE_NEEDS[surface].general.length === 0 ? operations : ((half(true) ?? 1) + operations) / 2;
}
