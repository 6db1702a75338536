import { locate } from "../../contract/pages/locate.js";
import { supportFault } from "../../graders/registry.js";
import type { Doc } from "../../records/corpus.js";
import type { Value } from "../../records/form.js";
import type { Correction } from "../../records/review.js";
import type { Citation } from "../../records/task.js";
import { accepted, type Truth } from "../../records/truth.js";
import { InputError } from "../../util/errors.js";
import { truthOf } from "../written/entries.js";
import type { KeyItem } from "./item.js";
import { parseArguments, parseCredentials, parseInputs, parseServer } from "./notation.js";
import { isSameInput } from "./required.js";

/** A correction as it was typed. */
export interface Typed {
  correction?: string | undefined;
  goal?: string | undefined;
  quote?: string | undefined;
  url?: string | undefined;
}

/** A correction, with all that its quote must give. */
type Claimed = [Correction, Truth[]];

const naming = (grader: "name" | "header", names: (string | undefined)[]): Truth[] =>
  names.flatMap((name) => (name ? [{ grader, expected: name }] : []));

function ofValues(truth: Truth, text: string): Claimed {
  if (truth.grader === "command" || truth.grader === "call")
    throw new InputError("this task has no value to correct. Accept it or drop it.");
  const options = truth.grader === "choice" ? truth.options : undefined;
  const expected = text.split(/\s*\n\s*|\s+\|\s+/);
  const read = truthOf({ grader: truth.grader, options, expected }, "the correction");
  return [{ values: accepted<unknown>(read.expected) as Correction["values"] }, [read]];
}

const scalarsOf = (value: Value["value"]): string[] =>
  typeof value === "object" && value !== null ? Object.values(value).flatMap(scalarsOf) : [String(value)];

function ofRequest({ request, question }: KeyItem, text: string, goal: string): Claimed {
  const { required: before = [], values = [] } = request ?? {};
  const required = text === "" ? undefined : (request?.isCall ? parseArguments : parseInputs)(text);
  const given = values.flatMap(({ value }) => scalarsOf(value)).filter((value) => question.includes(value));
  const lost = goal === "" ? undefined : given.find((value) => !goal.includes(value));
  if (lost !== undefined)
    throw new InputError(`the goal no longer gives "${lost}", which an answer must send. Put it back.`);
  const added = (required ?? []).filter((input) => !before.some((each) => isSameInput(each, input)));
  return [
    { ...(required && { required }), ...(goal !== "" && { goal: { text: goal, values } }) },
    added.flatMap((input) => naming(input.in === "header" ? "header" : "name", [input.name])),
  ];
}

function claimOf(item: KeyItem, text: string, goal: string): Claimed {
  if (item.request && (text !== "" || goal !== "")) return ofRequest(item, text, goal);
  if (goal !== "") throw new InputError('only a request has a "goal". Put new values under "correction".');
  if (!item.request && !item.truth && item.kind !== "server" && item.kind !== "way") {
    throw new InputError("this task has no value to correct. Accept it or drop it.");
  }
  if (text === "") throw new InputError('give the right answer under "correction".');
  if (item.truth) return ofValues(item.truth, text);
  if (item.kind === "server") return [{ server: parseServer(text) }, [{ grader: "url", expected: text }]];
  const credentials = parseCredentials(text);
  const claims = credentials.flatMap((each) =>
    naming(each.in === "header" ? "header" : "name", [each.name, each.scheme]),
  );
  return [{ credentials }, claims];
}

/** Reads a correction, and puts its quote through the citation check. */
export function parseCorrection(
  docs: Doc[],
  item: KeyItem,
  typed: Typed,
): { correction: Correction; citation: Citation } {
  const [correction, claims] = claimOf(item, typed.correction?.trim() ?? "", typed.goal?.trim() ?? "");
  const quote = typed.quote?.trim();
  if (!quote) throw new InputError('a correction needs a "quote" from the docs that gives it.');
  const citation = locate(docs, { quote, url: typed.url?.trim() || undefined });
  if (typeof citation === "string") throw new InputError(citation);
  const fault = claims.map((claim) => supportFault(claim, [citation.quote])).find(Boolean);
  if (fault) throw new InputError(`${fault} Quote a passage that does.`);
  return { correction, citation };
}
