import { isObject, type JsonObject } from "../../util/objects.js";

/** One answer in another tool's log. */
export interface LogEntry {
  place: string;
  /** The log's own record, which `--map` reaches into by dotted paths. */
  record: JsonObject;
  /** The names that the user gave it: variables and metadata. */
  labels: JsonObject;
  /** What the log's format says of the fields. */
  fields: Partial<Record<"task" | "model" | "condition" | "replicate" | "expected" | "answer", unknown>>;
  /** The question as the log has it, and all that the model was shown. */
  input: string;
  prompt: string;
  /** The verdict, asked for only if no `--map` or `--set` supplies one. */
  verdict(): unknown;
  invalid: string | undefined;
  cached: boolean;
}

export interface Log {
  tool: string;
  entries: AsyncIterable<LogEntry> | Iterable<LogEntry>;
  /** Paths worth suggesting for `--map`, beside the labels. */
  paths: string[];
}

/** The value at a dotted path such as `output.choices.0.stop_reason`. A key may itself hold dots. */
export function at(value: unknown, path: string): unknown {
  if (typeof value !== "object" || value === null) return undefined;
  if (Object.hasOwn(value, path)) return (value as JsonObject)[path];
  for (let dot = path.indexOf("."); dot >= 0; dot = path.indexOf(".", dot + 1)) {
    const key = path.slice(0, dot);
    if (Object.hasOwn(value, key)) return at((value as JsonObject)[key], path.slice(dot + 1));
  }
  return undefined;
}

export function objectAt(value: unknown, path: string): JsonObject {
  const found = at(value, path);
  return isObject(found) ? found : {};
}

export function listAt(value: unknown, path: string): unknown[] {
  const found = at(value, path);
  return Array.isArray(found) ? found : [];
}

/** One value as it is, and several as a list. */
export function oneOrList(values: unknown[]): unknown {
  return values.length > 1 ? values : values[0];
}

/** Why a reply that ended for this reason is no answer. Both tools have had several words for each. */
export function stopFault(reason: unknown): string | undefined {
  if (reason === "content_filter" || reason === "refusal") return `filtered by the provider (${reason})`;
  return ["length", "max_tokens", "model_length"].includes(reason as string) ? `truncated (${reason})` : undefined;
}
