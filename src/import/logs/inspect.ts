import { jsonText } from "../../tables/json-rows.js";
import { InputError } from "../../util/errors.js";
import { isObject, type JsonObject } from "../../util/objects.js";
import { excerpt } from "../../util/text.js";
import { parseCondition } from "../cells.js";
import { at, type Log, type LogEntry, listAt, objectAt, oneOrList, stopFault } from "./entry.js";

export function isInspect(first: unknown): boolean {
  return (
    at(first, "eval.task") !== undefined && at(first, "eval.model") !== undefined && at(first, "version") !== undefined
  );
}

/** The text of a message's content, less its reasoning, and with long text fetched back from the attachments. */
function textOf(content: unknown, sample: JsonObject): string {
  if (Array.isArray(content)) {
    const parts = content.filter((part) => at(part, "type") === "text");
    return parts.map((part) => textOf(at(part, "text"), sample)).join("\n");
  }
  const text = jsonText(content);
  const key = /^attachment:\/\/(\w+)$/.exec(text)?.[1];
  return key === undefined ? text : jsonText(at(sample.attachments, key) ?? text);
}

function shownIn(messages: unknown, sample: JsonObject): string {
  if (!Array.isArray(messages)) return textOf(messages, sample);
  const shown = messages.filter((message) => at(message, "role") !== "assistant");
  return shown.map((message) => textOf(at(message, "content"), sample).trim()).join("\n\n");
}

function faultOf(sample: JsonObject, answer: string): string | undefined {
  const error = at(sample, "error.message") ?? sample.error ?? at(sample, "output.error");
  if (error) return excerpt(jsonText(error), 500);
  if (sample.limit) return `stopped at the ${jsonText(at(sample, "limit.type"))} limit`;
  if (sample.invalidation) return "invalidated in Inspect";
  if (listAt(sample, "model_fallbacks").length > 0 || at(sample, "output.fallback")) return "another model answered";
  const calledTool = listAt(sample, "output.choices.0.message.tool_calls").length > 0;
  return (
    stopFault(at(sample, "output.choices.0.stop_reason")) ??
    (answer.trim() === "" && !calledTool ? "empty reply" : undefined)
  );
}

function verdictOf(sample: JsonObject, where: string): unknown {
  const scorers = Object.keys(objectAt(sample, "scores"));
  if (scorers.length <= 1) return Object.values(objectAt(sample, "scores"))[0];
  throw new InputError(
    `${where} has several scores (${scorers.join(", ")}). Choose the verdict with --map passed=scores.${scorers[0]}.`,
  );
}

function entryOf(path: string, header: unknown, sample: JsonObject): LogEntry {
  const place = `sample ${jsonText(sample.id)}, epoch ${jsonText(sample.epoch ?? 1)}`;
  const answer = textOf(at(sample, "output.completion") || at(sample, "output.choices.0.message.content"), sample);
  const replies = listAt(sample, "events").filter((event) => at(event, "event") === "model");
  const run = { ...objectAt(header, "eval.task_args"), ...objectAt(header, "eval.metadata") };
  return {
    place,
    record: { ...sample, eval: at(header, "eval") },
    labels: { ...run, ...objectAt(sample, "metadata") },
    fields: {
      task: sample.id,
      model: at(header, "eval.model"),
      condition: parseCondition(jsonText(at(header, "eval.task"))),
      replicate: sample.epoch,
      expected: oneOrList([sample.target].flat().map((target) => jsonText(target).trim())),
      answer,
    },
    input: shownIn(sample.input, sample),
    prompt: shownIn(sample.messages, sample),
    verdict: () => verdictOf(sample, `${path}, ${place}`),
    invalid: faultOf(sample, answer),
    cached: at(replies[0], "cache") === "read",
  };
}

export function inspectLog(
  path: string,
  header: unknown,
  samples: Iterable<unknown>,
  warn: (message: string) => void,
): Log {
  const status = jsonText(at(header, "status") ?? "started");
  function* entries(): Generator<LogEntry> {
    let found = 0;
    for (const sample of samples) {
      found++;
      if (!isObject(sample)) throw new InputError(`${path}: sample ${found} is no object. Export the log again.`);
      yield entryOf(path, header, sample);
    }
    if (found === 0) {
      throw new InputError(
        `${path} is an Inspect log with no samples (status: ${status}). Run the task again, with samples logged.`,
      );
    }
    const planned = at(header, "results.total_samples");
    if (status !== "success")
      warn(`${path} is from a run that did not finish (status: ${status}), so it may lack samples.`);
    else if (typeof planned === "number" && found < planned)
      warn(`${path} holds ${found} of its run's ${planned} samples.`);
  }
  return { tool: "Inspect", entries: entries(), paths: ["id", "eval.task"] };
}
