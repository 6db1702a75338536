import { withoutLatex, withoutTypography } from "../markup.js";

/** Small models run on, posing themselves a next question. What follows it answers nothing that was asked. */
function withoutRunOn(text: string): string {
  const next = text.search(/\n\s{0,4}\**Question:/);
  return next < 0 ? text : text.slice(0, next);
}

const INSTRUCTION = /(?:\bReply with [^\n]{0,200}?)?(?:,? ?\bor )?["“]?\bunknown["”]? if you do not know\.?/gi;

/** Small models copy the prompt's instruction, whose "unknown" and options are not their answer. */
function withoutEcho(text: string): string {
  return text.replace(INSTRUCTION, "").trim();
}

const MARKER = /(?:^[ \t>#*_-]{0,8}|(?<=[.!] ))(final )?answer[*_]{0,2} ?[:：](?:\*\*|__)?[ \t]*/gim;
const RETRACTION = /\b(?:actually|wait|correction|on second thought|or (?:maybe|perhaps|possibly))\b|^\s*or\b/im;

/**
 * What the reply marks as its answer, else all of it. Several marked answers all count, so that a list of guesses
 * cannot pass, unless one is called final. With `line`, an answer ends with its line unless the rest takes it back.
 */
function markedAnswer(text: string, extent: "line" | "rest"): string {
  const markers = [...text.matchAll(MARKER)];
  const answers = markers.map((marker, at) => {
    const rest = text.slice(marker.index + marker[0].length, markers[at + 1]?.index).trim();
    const isBlock = /^(?:```|[-*] |\d[.)] )/.test(rest);
    const answer = extent === "rest" || isBlock || RETRACTION.test(rest) ? rest : (rest.split("\n")[0] as string);
    return { final: marker[1] !== undefined, answer };
  });
  const chosen = answers.some(({ final }) => final) ? answers.filter(({ final }) => final) : answers;
  return chosen.length === 0 ? text : chosen.map(({ answer }) => answer).join("\n");
}

const WRAPPED = /^(?:```json)?\s*\{\s*"(?:answer|header|parameter|field)": ?("[^"\n]*")\s*\}\s*(?:```)?$/;

/** Undoes what Markdown, typography and a JSON wrapper do to a value. */
export function plainText(text: string): string {
  return withoutTypography(withoutLatex(text.replace(WRAPPED, "$1")))
    .replace(/~~[^~\n]*~~/g, " ")
    .replace(/\*+|^```\w*$/gm, "")
    .replace(/(?<![\w])_{1,2}([^_\s](?:[^_\n]*[^_\s])?)_{1,2}(?![\w])/g, "$1");
}

/** The part of a reply that the lenient reading grades. */
export function proseAnswer(reply: string, isCode: boolean): string {
  return markedAnswer(withoutEcho(withoutRunOn(reply)), isCode ? "rest" : "line");
}
