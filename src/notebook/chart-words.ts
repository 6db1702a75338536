// Vega-Lite draws an empty chart, or fails deep inside, where a word is misspelt. So the words are checked first.
import { createRequire } from "node:module";
import { distinct } from "../util/collections.js";
import { didYouMean, InputError } from "../util/errors.js";
import type { ChartSpec } from "./cells.js";
import { checkWord } from "./misspelling.js";

type Part = Record<string, unknown>;
type Definitions = Record<string, { enum?: string[]; properties?: object }>;
type Vocabulary = Record<
  "marks" | "types" | "scales" | "aggregates" | "channels" | "viewKeys" | "channelKeys",
  string[]
>;

const isPart = (value: unknown): value is Part => typeof value === "object" && value !== null;
const partsOf = (...values: unknown[]): Part[] => values.flat().filter(isPart);

let vocabulary: Vocabulary | undefined;

function readVocabulary(): Vocabulary {
  const schema = createRequire(import.meta.url)("vega-lite/vega-lite-schema.json") as { definitions: Definitions };
  const wordsOf = (names: RegExp): string[] =>
    distinct(
      Object.entries(schema.definitions).flatMap(([name, each]) =>
        names.test(name) ? (each.enum ?? Object.keys(each.properties ?? {})) : [],
      ),
    );
  return {
    marks: [...wordsOf(/^Mark$/), "boxplot", "errorbar", "errorband"],
    types: wordsOf(/^Type$/),
    scales: wordsOf(/^ScaleType$/),
    aggregates: [...wordsOf(/^NonArgAggregateOp$/), "argmax", "argmin"],
    channels: wordsOf(/^FacetedEncoding$/),
    viewKeys: wordsOf(/^TopLevel\w+Spec$/),
    channelKeys: wordsOf(/(Field|Datum|Value)Def/),
  };
}

/** A filter's tests, however they are combined. */
const testsOf = (filter: unknown): unknown[] =>
  isPart(filter) ? [filter, ...[filter.and, filter.or, filter.not].flat().flatMap(testsOf)] : [filter];

function checkStep(step: Part, fields: string[]): void {
  const tests = testsOf(step.filter);
  const reads = partsOf(step, tests, step.aggregate, step.joinaggregate, step.window).map(({ field }) => field);
  for (const field of [reads, step.groupby, step.fold].flat()) checkField(field, fields);
  // An expression may ask after a field that no row has, so only a likely slip is refused.
  for (const expression of [...tests, step.calculate].filter((each) => typeof each === "string"))
    for (const [, name] of expression.matchAll(/\bdatum\.(\w+)/g)) checkSlip("field", name as string, fields);
}

/** Other transforms add fields that they do not name, as a bin adds its end. */
function fieldsAfter(step: Part, fields: string[]): string[] | undefined {
  const named = partsOf(step, step.aggregate, step.joinaggregate, step.window).flatMap(
    ({ as }) => as ?? [],
  ) as string[];
  if ("fold" in step) return [...fields, named[0] ?? "key", named[1] ?? "value"];
  if ("filter" in step) return fields;
  if (partsOf(step.aggregate ?? step.joinaggregate ?? step.window ?? step).some(({ as }) => !as)) return undefined;
  if ("aggregate" in step) {
    const groups = [step.groupby ?? []].flat() as string[];
    return groups.every((group) => fields.includes(group)) ? [...groups, ...named] : undefined;
  }
  return ["calculate", "joinaggregate", "window"].some((kind) => kind in step) ? [...fields, ...named] : undefined;
}

/** The fields that a view may name; undefined where only running its transforms would tell. */
function fieldsOf({ data, transform }: Part, inherited: string[] | undefined): string[] | undefined {
  let fields = inherited;
  if (data !== undefined) {
    if (isPart(data) && data.values instanceof Promise)
      throw new TypeError("A chart needs rows, and got a promise. Put await before it.");
    const rows = isPart(data) && Array.isArray(data.values) ? partsOf(data.values) : [];
    fields = rows.length > 0 ? [...new Set(rows.flatMap(Object.keys))] : undefined;
  }
  for (const step of partsOf(transform)) {
    if (!fields) return undefined;
    checkStep(step, fields);
    fields = fieldsAfter(step, fields);
  }
  return fields;
}

function checkField(field: unknown, fields: string[] | undefined): void {
  if (typeof field !== "string" || !fields || field === "*") return;
  // A dot or a bracket leads into a nested field, unless it is escaped.
  const outer = /^(?:\\.|[^.[])*/.exec(field)?.[0].replace(/\\(.)/g, "$1");
  if (!outer || fields.includes(outer)) return;
  if (fields.includes(field)) {
    throw new InputError(
      `The field "${field}" needs a backslash before each dot or bracket, or Vega-Lite takes it for a path.`,
    );
  }
  checkWord("field", outer, fields);
}

function checkSlip(what: string, word: string, words: string[]): void {
  if (!words.includes(word) && didYouMean(word, words)) checkWord(what, word, words);
}

/** Vega-Lite ignores keys that it does not know, so only those that look like a slip are refused. */
function checkKeys(part: Part, keys: string[]): void {
  for (const key of Object.keys(part)) checkSlip("property", key, keys);
}

function checkView(view: Part, words: Vocabulary, inherited?: string[], shared: Part = {}): void {
  checkKeys(view, words.viewKeys);
  checkWord("mark", isPart(view.mark) ? view.mark.type : view.mark, words.marks);
  const fields = fieldsOf(view, inherited);
  const encoding = { ...shared, ...(view.encoding as Part | undefined) };
  for (const channel of Object.keys(encoding)) checkWord("channel", channel, words.channels);
  const facets = partsOf(view.facet).flatMap((facet) => partsOf(facet, facet.row, facet.column));
  for (const definition of partsOf(...Object.values(encoding))) {
    checkKeys(definition, words.channelKeys);
    checkWord("type", definition.type, words.types);
    if (isPart(definition.scale)) checkWord("scale type", definition.scale.type, words.scales);
    checkWord("aggregate", definition.aggregate, words.aggregates);
    // A shared encoding is read with each layer's own rows.
    if (view.mark !== undefined)
      for (const { field } of partsOf(definition, definition.sort, definition.condition)) checkField(field, fields);
  }
  for (const { field } of facets) checkField(field, fields);
  for (const layer of partsOf(view.layer)) checkView(layer, words, fields, encoding);
  for (const inner of partsOf(view.concat, view.hconcat, view.vconcat, view.spec)) checkView(inner, words, fields);
}

/** Throws at the first mark, channel, type, aggregate, property or field that does not exist. */
export function checkChartWords(spec: ChartSpec): void {
  vocabulary ??= readVocabulary();
  checkView(spec as unknown as Part, vocabulary);
}
