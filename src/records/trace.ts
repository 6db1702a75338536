import { z } from "zod";
import { hashSchema } from "./hash-schema.js";
import { parametersSchema } from "./quiz-settings.js";

/** A stretch of a stored page's text. */
export const passageSchema = z.object({ page: hashSchema, start: z.int().min(0), end: z.int().min(0) });
export type Passage = z.output<typeof passageSchema>;

const tokens = z.int().min(0).nullable();
/** `input` includes the cached tokens. Null is unknown, which is not zero. */
const usageSchema = z.object({ input: tokens, cached: tokens, output: tokens, cacheWrite: tokens.optional() });

/** How many replies a browsing reader may give to one question, the answer included. */
export const STEPS = 8;
/** The most characters of a page that one step shows. */
export const PART_SIZE = 12_000;

/** What can come of a step, in the words that the reader is told. */
export const STEP_RESULTS = {
  shown: "shown",
  "no-match": "no line of the page holds that text",
  "no-part": "refused: the page has no such part",
  repeat: "refused: it is already shown",
  outside: "refused: it is outside the documentation",
  missing: "refused: the documentation has no such page",
  dead: "refused: the site has no page there",
  blocked: "refused: the site keeps readers out of that page",
  unfetched: "refused: that page is not available",
} as const;
type StepResult = keyof typeof STEP_RESULTS;

/** A part of a page, by the address that was fetched. */
const partSchema = z.object({ url: z.string(), part: z.int().min(1), parts: z.int().min(1) });
/** `listed` says whether the page at which readers start gives its address. */
export const spotSchema = partSchema.extend({ listed: z.boolean().optional() });
export type Spot = z.output<typeof spotSchema>;

/** What a browsing reader was newly shown in a turn. */
export const stepSchema = partSchema.partial().extend({
  /** The line that ended its last reply; null at the start. */
  asked: z.string().nullable(),
  result: z.enum(Object.keys(STEP_RESULTS) as [StepResult, ...StepResult[]]),
  characters: z.int().min(0),
  /** Of an address that was refused: the page that gave it. Absent where the reader guessed it. */
  linkedFrom: z.string().optional(),
});
export type Step = z.output<typeof stepSchema>;

/** One turn: a prompt and its reply. */
export const callSchema = z.object({
  /** From 2 on, where the call goes on with the question of the call before it. */
  turn: z.int().min(2).optional(),
  /** The prompt less the docs, which `docs` names by hash and `passages` rebuild. */
  system: z.string(),
  question: z.string(),
  docs: hashSchema.nullable(),
  passages: z.array(passageSchema),
  /** Whether a cited passage was among them; null closed-book. */
  citedShown: z.boolean().nullable(),
  /** Browsing: the stored texts that rebuild the docs. `passages` are then the step's, and `citedShown` holds so far. */
  views: z.array(hashSchema).optional(),
  step: stepSchema.optional(),
  /** On a browsing question's first turn: where its cited passage is. */
  citedAt: spotSchema.optional(),
  /** The last reply that was allowed still asked for more. */
  outOfSteps: z.literal(true).optional(),
  reply: z.string(),
  /** The provider's own word for why the reply ended. */
  stop: z.string().nullable(),
  /** Why the call gave nothing to grade. */
  error: z.string().optional(),
  /** The provider refused the call, so that no reply was made or charged for. */
  turnedDown: z.literal(true).optional(),
  servedModel: z.string().nullable(),
  usage: usageSchema,
  /** Of the calls that checked this one, such as a probe of the server's window. */
  checkUsage: z.array(usageSchema).optional(),
  attempts: z.int().min(0),
  /** The sampling and other parameters that were sent, if any. */
  parameters: parametersSchema.optional(),
});
export type Call = z.output<typeof callSchema>;

/** How a cell came about: the turns of each of its task's questions, in order. */
export const traceSchema = z.object({
  calls: z.array(callSchema),
  /** The earlier scan that got this answer to the same prompt. */
  reusedFrom: z.string().optional(),
  /** On a twin's closed-book cell: the original task, whose call this is, since the prompt is the same. */
  sharedWith: z.string().optional(),
  /** The provider's id of the batch that held the calls. */
  batch: z.string().optional(),
});
export type Trace = z.output<typeof traceSchema>;

/** The turns that one question took, and the last of them, whose reply is graded. */
export interface Transcript<C = Call> {
  turns: C[];
  last: C;
}

/** A trace's calls as one transcript for each question. */
export function transcriptsOf<C extends Pick<Call, "reply" | "turn">>(calls: readonly C[]): Transcript<C>[] {
  const transcripts: Transcript<C>[] = [];
  for (const call of calls) {
    const earlier = call.turn === undefined ? undefined : transcripts.pop();
    transcripts.push({ turns: [...(earlier?.turns ?? []), call], last: call });
  }
  return transcripts;
}
