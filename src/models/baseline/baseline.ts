import type { Asked } from "../model.js";
import { wordsOf } from "../words.js";
import { writeCall } from "./calls.js";
import { findFlagDetail, writeCommand } from "./commands.js";
import { findDetail } from "./details.js";
import { writeCurl, writeGraphql } from "./requests.js";
import { find, findUrl, HEADER, ranked, read, type Text } from "./units.js";

const DENIAL = /\b(?:no|not|cannot|never|unsupported)\b|n't\b/i;
const NUMBER = /(?<![\w./])\d+(?:,\d{3})*\b/;
const RATE = /\d[\d,]* \D{0,40}\d* ?(?:second|minute|hour|day)s?/;
const NAME = /`([\w.[\]-]+)`/;
/** In a line of JSON Schema: the parameter that it is about, or a word that it gives as a value. */
const IN_SCHEMA = /(?<!"type": )"([\w-]+)"(?=: \{|[,\]}])/;

function choose(text: Text, topic: string, { options = [] }: Asked): string | undefined {
  const named = options.map((option) => ({ option, words: wordsOf(option) }));
  for (const unit of ranked(text, `${topic} ${options.join(" ")}`)) {
    const found = named.find(({ words }) => words.length > 0 && words.every((word) => unit.words.has(word)));
    if (found) return found.option;
  }
  return undefined;
}

function support(text: Text, topic: string): string {
  const [best] = ranked(text, topic);
  return best && best.share >= 0.75 && !DENIAL.test(best.text) ? "yes" : "no";
}

const ANSWERS: Record<Asked["grader"], (text: Text, topic: string, asked: Asked) => string | undefined> = {
  choice: choose,
  support,
  request: writeCurl,
  graphql: writeGraphql,
  call: writeCall,
  command: (text, topic, asked) => writeCommand(text, topic, asked.text),
  url: (text, topic) => findUrl(text, topic),
  rate: (text, topic) => find(text, topic, RATE),
  header: (text, topic) => find(text, topic, HEADER),
  number: (text, topic, asked) =>
    findFlagDetail(text, asked.text) ?? findDetail(text, asked.text, NUMBER) ?? find(text, topic, NUMBER),
  name: (text, topic, asked) =>
    findFlagDetail(text, asked.text) ??
    findDetail(text, asked.text, text.docs.includes("\n## Input schema\n") ? IN_SCHEMA : NAME) ??
    find(text, topic, NAME),
};

/**
 * The offline lexical reader, which is not a language model. It finds the lines of the docs that share most words
 * with the question, and copies out a value of the form that is asked for.
 */
export function readLexically(docs: string | null, asked: Asked | undefined): string {
  const found = docs !== null && asked && ANSWERS[asked.grader](read(docs), asked.topic ?? asked.text, asked);
  return `${asked?.strict ? "ANSWER: " : ""}${found || "unknown"}`;
}
