// The need `recovery`: whether the error that met an invalid call says how to mend it.
import type { Doc } from "../../records/corpus.js";
import type { InvalidCall } from "../../records/mcp.js";
import { type Finding, missing, stated, undetermined } from "../needs/finding.js";
import { cite } from "../pages/citation.js";

/** An error of these words alone says only that the call failed. */
const STOCK = new Set(
  `a an the mcp error errors exception internal server unknown unexpected invalid bad request call calling tool input
  inputs argument arguments params parameters validation failed failure execution executing occurred something went wrong
  oops sorry please try again later for in of with while code message status`.split(/\s+/),
);
const REMEDY: Record<InvalidCall["fault"], RegExp> = {
  missing: / (required|missing|mandatory|must|expected|needs?|provide|specify) /,
  type: / (string|number|integer|int|float|str) /,
};
/** A runtime's own complaint may name the input by chance. */
const CRASH = /\b(TypeError|KeyError|AttributeError|Traceback|panic|Cannot (read|destructure))\b/;
/** The call was stopped before its inputs mattered, as where the server was given no credential or no network. */
const BARRED =
  /\b(?:40[137]|429|50[234]|unauthori[sz]ed|(?:un)?authenticat\w+|forbidden|credentials?|(?:api|access)[ _](?:key|token)|rate limit\w*|fetch failed|ECONN\w+|ENOTFOUND|ENETUNREACH|ETIMEDOUT|EAI_AGAIN)\b/i;

export const isBarred = ({ call, text }: Doc): boolean =>
  Boolean(call?.error && BARRED.test(text.slice(call.error.start, call.error.end)));

/** `postcardId`, `postcard_id` and "postcard ID" are the same words. */
const wordsOf = (text: string): string[] =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];
const phraseOf = (text: string): string => ` ${wordsOf(text).join(" ")} `;

const callOf = (docs: readonly Doc[], tool: string): Doc | undefined => docs.find(({ call }) => call?.tool === tool);

/** Nothing for a tool that was not called. Structure settles only the plain cases, and leaves the rest to an author. */
export function recoveryOf(docs: readonly Doc[], tool: string): Finding | undefined {
  const doc = callOf(docs, tool);
  if (!doc?.call) return undefined;
  const { error, fault, inputs } = doc.call;
  const whole = cite(doc, { start: 0, end: doc.text.trimEnd().length });
  if (!error) return undetermined("rules", "The invalid call was not answered as an error.", whole);
  const said = cite(doc, error);
  const rest = phraseOf(said.quote.replaceAll(tool, " "));
  // "Invalid input" does not name an input that is called `input`.
  const isNamed = (name: string): boolean =>
    wordsOf(name).every((word) => STOCK.has(word))
      ? ['"', "'", "`"].some((mark) => said.quote.includes(mark + name + mark) && !said.quote.includes(`"${name}":`))
      : phraseOf(said.quote.replaceAll(tool, " ").replace(/"\w+":/g, " ")).includes(phraseOf(name));
  if (inputs.some(isNamed) && REMEDY[fault].test(rest) && !CRASH.test(said.quote)) {
    return stated("rules", "The error names the input at fault, and what is wrong with it.", said);
  }
  if (isBarred(doc)) return undetermined("rules", "The error may be about access, and not about the call.", whole);
  const isMute = wordsOf(rest).every((word) => STOCK.has(word) || /^\d+$/.test(word));
  const mayName = inputs.some((name) => rest.includes(phraseOf(name)));
  if (isMute && !mayName) return missing("rules", "The error says only that the call failed.", whole);
  return undetermined("rules", "Only a reader can tell whether the error says how to mend the call.", whole);
}
