import { jsonText } from "../../tables/json-rows.js";
import { TableRow } from "../../tables/row.js";
import { keyword, parseNumber } from "../../tables/values.js";
import { InputError, listSome } from "../../util/errors.js";
import { isObject } from "../../util/objects.js";
import { count } from "../../util/text.js";
import { parseCondition } from "../cells.js";
import { FIELDS, type Mapping, mappingAdvice } from "../fields.js";
import { at, type Log, type LogEntry } from "./entry.js";

/** The fields that a variable or metadata key of the same name supplies. The others come from the log's format. */
const LABELLED = ["api", "task", "condition", "kind", "template", "question", "doc"];
const LETTERS: Record<string, number> = { C: 1, P: 0.5, I: 0, N: 0 };

const fieldOf = (label: string): string => (keyword(label) === "docs" ? "doc" : keyword(label));

/** A score as a verdict. Only full marks pass. Anything else is left for the reader of `passed` to accept or refuse. */
function verdictFrom(score: unknown): { text: string; partial: boolean } {
  const text = jsonText(isObject(score) && "value" in score ? score.value : score);
  const share = Object.hasOwn(LETTERS, text) ? LETTERS[text] : parseNumber(text);
  if (share === undefined || share < 0 || share > 1) return { text, partial: false };
  return { text: String(share === 1), partial: share > 0 && share < 1 };
}

/** What the entry says where the user maps nothing: its labels, then its format. */
function defaultsOf(entry: LogEntry): Map<string, string> {
  const values = new Map(Object.entries(entry.fields).map(([field, value]) => [field, jsonText(value)]));
  for (const [label, value] of Object.entries(entry.labels)) {
    const field = fieldOf(label);
    values.set(LABELLED.includes(field) ? field : FIELDS.includes(field) ? `source_${field}` : label, jsonText(value));
  }
  if (!values.get("question")) values.set("question", entry.input);
  if (!values.get("doc")) values.set("doc", entry.prompt);
  return values;
}

/** An entry's values under the names of the fields, with the mapping applied. `found` collects the paths that exist. */
function valuesOf(
  entry: LogEntry,
  mapping: Mapping,
  found: Set<string>,
): { values: Map<string, string>; partial: boolean } {
  const defaults = defaultsOf(entry);
  const values = new Map(defaults);
  let verdict = mapping.columns.has("passed") || mapping.constants.has("passed") ? undefined : entry.verdict();
  for (const [field, path] of mapping.columns) {
    const dotted = path.replace(/\[(\d+)\]/g, ".$1");
    const value = at(entry.labels, dotted) ?? at(entry.record, dotted) ?? defaults.get(path);
    if (value !== undefined) found.add(path);
    if (field === "passed") verdict = value;
    // promptfoo's `prompt` and `provider` are objects, which go by their labels.
    else values.set(field, jsonText(at(value, "label") || at(value, "id") || value));
  }
  for (const [field, value] of mapping.constants) values.set(field, value);
  const { text, partial } = verdictFrom(mapping.constants.get("passed") ?? verdict);
  values.set("passed", text);
  if (entry.invalid) values.set("error", entry.invalid);
  // A test's variables hold the docs under both prompts.
  if (parseCondition(values.get("condition") ?? "") === "closed") values.delete("doc");
  for (const [name, value] of values) if (value === "") values.delete(name);
  return { values, partial: partial && !entry.invalid };
}

/** The rows of a log, already mapped. `needed` are the fields that no side table will supply. */
export async function* logRows(
  path: string,
  log: Log,
  mapping: Mapping,
  needed: readonly string[],
  warn: (message: string) => void,
): AsyncGenerator<TableRow[]> {
  const found = new Set<string>();
  const tally = { rows: 0, replayed: 0, repeated: 0, partial: 0, unscored: 0 };
  let offered = "";
  for await (const entry of log.entries) {
    const { values, partial } = valuesOf(entry, mapping, found);
    const row = new TableRow(path, ++tally.rows, entry.place, values);
    offered = `It offers: ${listSome([...Object.keys(entry.labels), ...log.paths], 20)}.`;
    const missing = needed.find((field) => field !== "passed" && !values.has(field));
    if (missing) {
      const mapped = mapping.columns.get(missing);
      const cause = mapped ? `has no "${mapped}"` : `does not give the ${missing}`;
      throw row.error(`the ${log.tool} log ${cause}. ${offered} ${mappingAdvice([missing])}`);
    }
    if (entry.cached && (row.numeric("replicate") ?? 1) > 1) {
      tally.repeated++;
      continue;
    }
    tally.replayed += Number(entry.cached);
    tally.partial += Number(partial);
    if (needed.includes("passed") && !values.has("passed") && !values.has("error")) {
      values.set("error", "not scored");
      tally.unscored++;
    }
    yield [row];
  }
  const absent = [...mapping.columns.values()].find((column) => !found.has(column));
  if (absent && tally.rows > 0)
    throw new InputError(`${path}: no record has "${absent}", which --map names. ${offered}`);
  const notes: [number, string][] = [
    [tally.repeated, "replayed from a cache as further replicates, and left out: a replay is no new observation"],
    [tally.replayed, "replayed from a cache, and kept as the first replicate only"],
    [tally.partial, "with partial credit, counted as failed"],
    [tally.unscored, "not scored, counted as invalid"],
  ];
  for (const [number, what] of notes) if (number > 0) warn(`${path}: ${count(number, "answer")} ${what}.`);
}
