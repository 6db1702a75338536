import { z } from "zod";
import { didYouMean, InputError } from "../util/errors.js";

/** The format version of every stored record. */
export const FORMAT = 1;
export const formatSchema = z.literal(FORMAT);

function newerFormatError(where: string, format: unknown): InputError {
  return new InputError(
    `${where} has format version ${format}, and this doclift reads up to ${FORMAT}. Upgrade doclift to open it.`,
  );
}

/** The keys that a schema allows at a path, so that a misspelt one can get a suggestion. */
function keysAt(schema: z.core.$ZodType, path: readonly PropertyKey[]): string[] {
  const [step, ...rest] = path;
  if (schema instanceof z.ZodPipe) return [...keysAt(schema.in, path), ...keysAt(schema.out, path)];
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => keysAt(option, path));
  if (schema instanceof z.ZodArray) return keysAt(schema.element, rest);
  if (schema instanceof z.ZodRecord) return keysAt(schema.valueType, rest);
  if (schema instanceof z.ZodObject) {
    if (step === undefined) return Object.keys(schema.shape);
    const inner = schema.shape[String(step)];
    return inner ? keysAt(inner, rest) : [];
  }
  const { innerType } = schema._zod.def as { innerType?: z.core.$ZodType };
  return innerType ? keysAt(innerType, path) : [];
}

function describeIssue(schema: z.ZodType, issue: z.core.$ZodIssue): string {
  const place = issue.path.length > 0 ? `${z.core.toDotPath(issue.path)}: ` : "";
  if (issue.code !== "unrecognized_keys") return `${place}${issue.message}.`;
  const known = keysAt(schema, issue.path);
  const advice = (key: string): string => didYouMean(key, known) || ` The keys are: ${known.join(", ")}.`;
  return issue.keys.map((key) => `${place}unknown key "${key}".${advice(key)}`).join(" ");
}

/** Validates a value that came from `where` (a file, or a file and line), or says what is wrong with it. */
export function parseRecord<S extends z.ZodType>(schema: S, value: unknown, where: string): z.output<S> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const format = (value as { format?: unknown } | null)?.format;
  if (typeof format === "number" && format > FORMAT) throw newerFormatError(where, format);
  const issues = result.error.issues.slice(0, 3).map((issue) => describeIssue(schema, issue));
  throw new InputError(`${where}: ${issues.join(" ")}`);
}
