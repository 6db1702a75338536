import { z } from "zod";
import { formatSchema, parseRecord } from "../../records/format.js";
import { SURFACES } from "../../records/surface.js";
import { TASK_KINDS } from "../../records/task.js";
import { graderSchema } from "../../records/truth.js";

const text = z.string().trim().min(1);
const quoteShape = { url: text.optional(), quote: text };

const askedShape = {
  question: text.optional(),
  grader: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(graderSchema.exclude(["command"]))
    .optional(),
  options: z.array(text).optional(),
  expected: z.unknown().refine((value) => value !== undefined && value !== null, "Give the right value"),
  ...quoteShape,
  /** Quotes for further accepted values. */
  also: z.array(z.strictObject(quoteShape)).optional(),
};

/** What building adds to a task. */
const DERIVED = ["reference", "source", "strict", "confirmed", "parts", "topic", "twinOf"];

/** An entry may be pasted from the output of `doclift tasks --json`, where the quote lies under `citation`. */
function flattened(value: unknown): unknown {
  if (typeof value !== "object" || value === null || !("citation" in value)) return value;
  const { citation, alsoCited, ...all } = value as Record<string, unknown>;
  const rest = Object.fromEntries(Object.entries(all).filter(([key]) => !DERIVED.includes(key)));
  const quoteOf = (cited: unknown): object => {
    const { url, quote } = (cited ?? {}) as Record<string, unknown>;
    return { url, quote };
  };
  return { ...rest, ...quoteOf(citation), ...(Array.isArray(alsoCited) && { also: alsoCited.map(quoteOf) }) };
}

const askedSchema = z.strictObject(askedShape);
export type Asked = z.output<typeof askedSchema>;

const entrySchema = z
  .strictObject({
    template: text.optional(),
    id: text.optional(),
    kind: z.enum(TASK_KINDS).optional(),
    ...askedShape,
    pair: z.preprocess(flattened, askedSchema).optional(),
    proposedBy: text.optional(),
  })
  .refine(({ template, id }) => template ?? id, "Give a template, or an id with a question and a grader");
export type WrittenEntry = z.output<typeof entrySchema>;

const truthFileSchema = z.strictObject({
  format: formatSchema.default(1),
  api: z.union([text, z.number().transform(String)], { error: "Name the API that this file is about" }),
  /** By default, docs. */
  surface: z.enum(SURFACES).optional(),
  tasks: z.array(z.preprocess(flattened, entrySchema)),
});

/** Ground truth that a researcher wrote or a model proposed, as yet unchecked. */
export interface TruthFile extends z.output<typeof truthFileSchema> {
  file: string;
}

export function parseTruthFile(value: unknown, file: string): TruthFile {
  return { ...parseRecord(truthFileSchema, value, file), file };
}
