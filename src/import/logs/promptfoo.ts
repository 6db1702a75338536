import type { JsonItem } from "../../tables/json.js";
import { jsonText } from "../../tables/json-rows.js";
import { InputError } from "../../util/errors.js";
import { hashOf } from "../../util/hash.js";
import { isObject, type JsonObject } from "../../util/objects.js";
import { parseCondition } from "../cells.js";
import { at, type Log, type LogEntry, listAt, objectAt, oneOrList, stopFault } from "./entry.js";

const ERRORED = 2;

function isRow(value: unknown): value is JsonObject {
  return isObject(value) && "promptIdx" in value && "testIdx" in value && "success" in value;
}

export function isPromptfoo(first: unknown): boolean {
  return isRow(first) || (at(first, "results.version") !== undefined && Array.isArray(at(first, "results.results")));
}

/** `error` is also filled for wrong answers, and a rating can make an errored row a success, so neither tells. */
function isErrored(row: JsonObject): boolean {
  return row.failureReason === ERRORED || Boolean(at(row, "response.error"));
}

function faultOf(row: JsonObject): string | undefined {
  if (isErrored(row)) return jsonText(at(row, "response.error") ?? row.error) || "error";
  const stopped = stopFault(at(row, "response.finishReason"));
  if (stopped) return stopped;
  if (at(row, "response.isRefusal") || at(row, "response.guardrails.flagged"))
    return "filtered by the provider (refusal)";
  const output = at(row, "response.output");
  return typeof output === "string" && output.trim() === "" ? "empty reply" : undefined;
}

function labelsOf(row: JsonObject): JsonObject {
  const metadata = Object.entries(objectAt(row, "metadata")).filter(
    ([name]) => name !== "http" && !name.startsWith("_"),
  );
  const labels = { ...Object.fromEntries(metadata), ...objectAt(row, "testCase.metadata"), ...objectAt(row, "vars") };
  // A variable loaded from a file holds only its local address.
  return Object.fromEntries(Object.entries(labels).filter(([, value]) => !jsonText(value).startsWith("file://")));
}

function expectedOf(row: JsonObject): unknown {
  const assertions = listAt(row, "testCase.assert").map((assertion) => {
    const [type, value] = [jsonText(at(assertion, "type")), jsonText(at(assertion, "value"))];
    return /^(equals|i?contains)$/.test(type) ? value : `${type} ${value.startsWith("file://") ? "" : value}`.trim();
  });
  return oneOrList(assertions);
}

function entryOf(row: JsonObject, place: string, replicate: number): LogEntry {
  const prompt = jsonText(at(row, "prompt.raw"));
  const ungraded = at(row, "gradingResult.reason") === "No assertions";
  return {
    place,
    record: row,
    labels: labelsOf(row),
    fields: {
      model: at(row, "provider.label") || at(row, "provider.id"),
      condition: parseCondition(jsonText(at(row, "prompt.label"))),
      replicate,
      expected: expectedOf(row),
      // For a filtered answer the output is promptfoo's own sentence.
      answer: at(row, "response.finishReason") === "content_filter" ? undefined : at(row, "response.output"),
    },
    input: prompt,
    prompt,
    verdict: () => (ungraded ? undefined : row.success),
    invalid: faultOf(row),
    cached: at(row, "response.cached") === true,
  };
}

/** Older logs do not number repeats. There, each repeat of a test has the same test case under a new `testIdx`. */
function replicateCounter(): (row: JsonObject) => number {
  const seen = new Map<string, unknown[]>();
  return (row) => {
    if (typeof row.repeatIndex === "number") return row.repeatIndex + 1;
    const key = hashOf([row.promptIdx, row.testCase, row.vars]);
    const tests = seen.get(key) ?? [];
    if (!tests.includes(row.testIdx)) seen.set(key, [...tests, row.testIdx]);
    return tests.includes(row.testIdx) ? tests.indexOf(row.testIdx) + 1 : tests.length + 1;
  };
}

async function* entries(path: string, batches: AsyncIterable<JsonItem[]>): AsyncGenerator<LogEntry> {
  const replicateOf = replicateCounter();
  // A retried run can hold an errored row and its replacement, in either order.
  const errored = new Map<string, LogEntry>();
  const answered = new Set<string>();
  for await (const items of batches) {
    for (const { value, line } of items) {
      const whole = Array.isArray(at(value, "results.results"));
      for (const [nth, row] of (whole ? listAt(value, "results.results") : [value]).entries()) {
        const place = whole ? `result ${nth + 1}` : `line ${line}`;
        if (!isRow(row)) throw new InputError(`${path}, ${place}: this is no promptfoo result. Export the run again.`);
        const key = hashOf([row.testIdx, row.promptIdx, row.provider, row.vars]);
        const entry = entryOf(row, place, replicateOf(row));
        if (isErrored(row)) errored.set(key, entry);
        else {
          answered.add(key);
          yield entry;
        }
      }
    }
  }
  for (const [key, entry] of errored) if (!answered.has(key)) yield entry;
}

export function promptfooLog(path: string, batches: AsyncIterable<JsonItem[]>): Log {
  return { tool: "promptfoo", entries: entries(path, batches), paths: ["prompt.label", "testCase.description"] };
}
