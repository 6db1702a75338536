import type { Prompt } from "./model.js";
import { wordsOf } from "./words.js";

/** A clause or a line of the docs, with the section that holds it. */
interface Unit {
  text: string;
  words: Set<string>;
  section: string;
}

interface Reading {
  docs: string;
  units: Unit[];
  /** Rare words weigh more. */
  weightOf(word: string): number;
}

/** The reader never looks further down its ranking than this. */
const MOST_UNITS = 5;
const OPERATION = /\b(GET|POST|PUT|PATCH|DELETE)\b[ \t`*|]{1,8}(\/[^\s`|"')]*|https?:[^\s`|"')]+)/;
const HEADER = /\b(?!Content-|Accept-)(?:Authorization|[A-Z][A-Za-z]*(?:-[A-Z][A-Za-z]*)+)\b/;
const DENIAL = /\b(?:no|not|cannot|never|unsupported)\b|n't\b/i;

let lastReading: Reading | undefined;

function read(docs: string): Reading {
  if (lastReading?.docs === docs) return lastReading;
  const body = docs.slice(docs.indexOf("\n"), docs.lastIndexOf("\n"));
  const units = body
    .split(/^(?=#{1,6} )/m)
    .flatMap((section) =>
      section.split(/\n|(?<=[.;]) |, and /).map((text) => ({ text, words: new Set(wordsOf(text)), section })),
    )
    .filter(({ words }) => words.size > 0);
  const holders = new Map<string, number>();
  for (const { words } of units) for (const word of words) holders.set(word, (holders.get(word) ?? 0) + 1);
  lastReading = { docs, units, weightOf: (word) => Math.log(1 + units.length / (holders.get(word) ?? 0.5)) };
  return lastReading;
}

/** The units that share most with the question, each with the share of the question's weight that it holds. */
function ranked({ units, weightOf }: Reading, question: string): (Unit & { share: number })[] {
  const asked = [...new Set(wordsOf(question))];
  const weigh = (words: string[]): number => words.reduce((sum, word) => sum + weightOf(word), 0);
  return units
    .map((unit) => ({ ...unit, share: weigh(asked.filter((word) => unit.words.has(word))) / weigh(asked) }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share)
    .slice(0, MOST_UNITS);
}

/** The first match in the best units: its first group, or all of it. */
function find(reading: Reading, question: string, pattern: RegExp): string | undefined {
  const [match] = ranked(reading, question).flatMap(({ text }) => {
    const found = pattern.exec(text);
    return found ? [found] : [];
  });
  return match && (match[1] ?? match[0]);
}

const findUrl = (reading: Reading, question: string): string | undefined =>
  find(reading, question, /https?:\/\/[^\s`|"')>]*[^\s`|"')>.,]/);

function choose(reading: Reading, question: string, options: string[]): string | undefined {
  const named = options.map((option) => ({ option, words: wordsOf(option) }));
  for (const unit of ranked(reading, `${question} ${options.join(" ")}`)) {
    const found = named.find(({ words }) => words.length > 0 && words.every((word) => unit.words.has(word)));
    if (found) return found.option;
  }
  return undefined;
}

function support(reading: Reading, question: string): string {
  const [best] = ranked(reading, question.replace(/^.*\bAPI\b/, "") || question);
  return best && best.share >= 0.75 && !DENIAL.test(best.text) ? "yes" : "no";
}

/** What a request's question asks for, less the words that every such question has. */
const goalOf = (question: string): string => /goal: (.*?)\.(?: |$)/.exec(question)?.[1] ?? question;

/** Docs write a path with or without the base URL's own. */
function address(base: string | undefined, path: string): string {
  const [, origin, prefix = ""] = /^(https?:\/\/[^/]+)(.*?)\/?$/.exec(base ?? "") ?? [];
  if (origin === undefined || !path.startsWith("/")) return path;
  return origin + (path.startsWith(`${prefix}/`) ? "" : prefix) + path;
}

function request(reading: Reading, question: string): string | undefined {
  const units = ranked(reading, goalOf(question));
  const operation = units.map(({ text, section }) => OPERATION.exec(text) ?? OPERATION.exec(section)).find(Boolean);
  if (!operation) return undefined;
  const [, method = "", path = ""] = operation;
  const own = reading.units.filter(({ section }) => OPERATION.exec(section)?.[0] === operation[0]);
  const required = own.filter(({ text }) => /\brequired\b/i.test(text) && !/\b(?:path|header)\b/.test(text));
  const fields = required.flatMap(({ text }) => /`(\w+)`/.exec(text)?.[1] ?? []).map((name) => `${name}=VALUE`);
  const header = find(reading, "API key token header authorization", HEADER);
  const credential = header && `-H "${header}: ${header === "Authorization" ? "Bearer " : ""}KEY"`;
  const data = fields.map((field) => `-d ${field}`);
  const inQuery = fields.length > 0 && (method === "GET" || method === "DELETE");
  const url = `"${address(findUrl(reading, "base URL server"), path)}${inQuery ? `?${fields.join("&")}` : ""}"`;
  return ["curl -X", method, url, credential, ...(inQuery ? [] : data)].filter(Boolean).join(" ");
}

/** A field of a schema follows its description. */
function graphql(reading: Reading, question: string): string | undefined {
  const [best] = ranked(reading, goalOf(question));
  if (!best) return undefined;
  const at = best.section.indexOf(best.text);
  const [, field, parameters = ""] = /^\s*(\w+)(?:\(([^)]*)\))?:/m.exec(best.section.slice(at)) ?? [];
  const operation = [...best.section.slice(0, at).matchAll(/\btype (Query|Mutation)\b/g)].at(-1)?.[1] ?? "query";
  const given = [...parameters.matchAll(/(\w+): *[\w[\]]+!/g)].map(([, name]) => `${name}: "VALUE"`).join(", ");
  return field && `${operation.toLowerCase()} { ${field}${given && `(${given})`} }`;
}

function answer(reading: Reading, question: string, form: string): string | undefined {
  const options = /these options \((.*)\)/.exec(form)?.[1];
  if (options !== undefined) return choose(reading, question, options.split(", "));
  if (form.includes("yes or no")) return support(reading, question);
  if (form.includes("curl")) return request(reading, question);
  if (form.includes("GraphQL")) return graphql(reading, question);
  if (form.includes("URL")) return findUrl(reading, question);
  if (form.includes("period")) return find(reading, question, /\d[\d,]* \D{0,40}\d* ?(?:second|minute|hour|day)s?/);
  if (form.includes("number")) return find(reading, question, /(?<![\w./])\d+(?:,\d{3})*\b/);
  return find(reading, question, /header/i.test(question) ? HEADER : /`([\w.[\]-]+)`/);
}

/**
 * The offline lexical reader, which is not a language model. It finds the lines of the docs that share most words
 * with the question, and copies out a value of the form that the prompt's last line asks for.
 */
export function readLexically({ docs, question }: Prompt): string {
  const end = question.lastIndexOf("\n");
  const asked = question.slice(0, end < 0 ? undefined : end).replace(/^Question: /, "");
  const form = question.slice(end + 1);
  const found = (docs !== null && answer(read(docs), asked, form)) || "unknown";
  return form.includes("ANSWER:") ? `ANSWER: ${found}` : found;
}
