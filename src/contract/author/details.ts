import { z } from "zod";
import type { Detail } from "../../records/contract.js";
import type { Truth } from "../../records/truth.js";
import { excerpt } from "../../util/text.js";
import { unquotedFault, unquotedHeaders, unquotedNames, unquotedNumbers } from "../pages/support.js";
import { byAuthor, citeAll } from "./access.js";
import { type Excerpt, holds } from "./excerpt.js";

export const writtenDetailSchema = z.object({
  asks: z.enum(["name", "value", "default", "bound", "status"]),
  subject: z.string().trim().min(1),
  question: z.string().trim().min(10).max(600),
  answers: z.array(z.union([z.number().transform(String), z.string().trim().min(1)])).min(1),
  quote: z.string(),
});

export const DETAIL_INSTRUCTIONS = `A DETAIL is a question on this operation with one short answer that the passages state:
{"asks": "name", "value", "default", "bound" or "status", "subject": the input or outcome that it concerns, "question": …, "answers": [every right answer: numbers, or single names or values without spaces; a nested field with and without its parents], "quote": the line that gives them}.
It asks for the name of the input that serves a stated purpose, the allowed value for a stated purpose, a default, a bound, or the status of a stated outcome. The question is one whole English sentence that stands alone: it calls the API "the {api} API", braces and all, says which operation in plain words, gives any unit, and does not hold its answer. Ask nothing that could be guessed, or that the passages answer in two ways. Make one of them a "name", of an input with a name of several words, where there is one.`;

/** The truth that the answers make, and those of them that the quotes do not give. */
function truthOf(names: string[], quotes: string[]): [Truth, (string | number)[]] {
  if (names.every((name) => /^-?\d+(?:\.\d+)?$/.test(name))) {
    const expected = names.map(Number);
    return [{ grader: "number", expected }, unquotedNumbers(expected, quotes)];
  }
  // A header's name has no case.
  return names.every((name) => /^[A-Z]\w*-[A-Z]/.test(name))
    ? [{ grader: "header", expected: names }, unquotedHeaders(names, quotes)]
    : [{ grader: "name", expected: names }, unquotedNames(names, quotes)];
}

/** A nested field may be named with its parents, which its own line seldom shows. */
const parentsOf = (answers: readonly string[]): string[] => [
  ...new Set(
    answers.filter((answer) => /^[a-z_]/i.test(answer)).flatMap((answer) => answer.split(/\[\]\.|\./).slice(0, -1)),
  ),
];

export function checkDetail(written: z.output<typeof writtenDetailSchema>, passages: Excerpt): Detail | string {
  const { asks, subject, question, answers, quote } = written;
  const fault = (reason: string): string => `The detail "${excerpt(subject, 40)}": ${reason}`;
  const citations = citeAll(passages, [quote, ...parentsOf(answers).filter((parent) => !holds(quote, parent))]);
  if (typeof citations === "string") return fault(citations);
  const [truth, unquoted] = truthOf(
    answers,
    citations.map((citation) => citation.quote),
  );
  const unsupported = unquotedFault(unquoted);
  if (unsupported) return fault(unsupported);
  if (answers.some((answer) => holds(question, answer))) return fault("its question holds its answer.");
  return { asks, subject, question, ...truth, ...byAuthor(citations) };
}
