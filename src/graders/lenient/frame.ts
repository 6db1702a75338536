// The few frames in which prose gives a value. Whatever else stands beside a value may change it ("twice 100"), judge
// it ("100 is too low") or use the word in another sense ("their docs page"), so nothing else is read.
import type { Mention } from "../../util/numerals.js";
import { isReasonPhrase, QUALIFIER } from "../quantity.js";
import { type Clause, clausesOf, negates } from "./stance.js";

/** What the value is, said beside it: "the `limit` query parameter", "HTTP status 429", "cursor-based pagination". */
const KIND =
  "(?:https?|status|code|error|query|string|request|response|body|json|url|header|param(?:eter)?|field|property|key|token|name|value|auth\\w*|scheme|pagination|based|style|default|max(?:imum)?|min(?:imum)?|limit|size|number|integer|percent|total|base|rate|window|period)s?";
const LINK =
  "(?:is|are|(?:must|will) be|'s|has|have|(?:use|return|allow|hold|expect|send|accept|support|require|take|give|get|receive|contain|make|set|exceed)s?|using|pass|call(?:ed|s it)|named|with|via|through|by|in|under|as|at(?: most)?|than|(?:up|defaults?|set|limited) to|but|and|or|-H|ist|heißt|est|es)";
const LEAD = new RegExp(
  String.raw`(?:^[^a-z]*|(?:^|\W)${LINK}\W+|\w's\W+)(?:(?:an?|the|its|your|now|only|exactly)\W+)?(?:${KIND}\W+(?:of\W+)?){0,4}$`,
  "i",
);
const ARITHMETIC = /[~≈≤≥±×÷^+<>]\s*$|\d ?[x/-] ?$/;

const NOUNS = String.raw`(?:\W*(?:${KIND}|[kmg]i?b|(?!${QUALIFIER}\b)[a-z]+[^\Wsu]s)\b){0,4}`;
const PREPOSITION = String.raw`(?:per|each|every|for|with|in|on|at|to|as|by|from|when|if|unless|until|e\.g|instead|rather|and|or)\b(?!.{0,20}\b(?:least|best|theory|docs|documentation)\b)|according\b`;
const COPULA = String.raw`(?:is|are) (?:(?:the|your) (?:page )?${KIND}|how|what|used|required|returned|allowed|sent)\b`;
/** A name does things ("`limit` sets the page size"). A number that does is being compared. */
const ACTION = String.raw`[a-z]+[^\Wsu]s (?:the|your|how|which|what)\b`;
const tail = (predicate: string): RegExp =>
  new RegExp(`^${NOUNS}[^a-z~≈±×÷^]*(?:$|(?:(?:which|that) )?(?:${PREPOSITION}|${predicate}))`, "i");
const NUMBER_TAIL = tail(COPULA);
const NAME_TAIL = tail(`${COPULA}|${ACTION}`);

/** One word and a comma before the value are about it: "Roughly, 100". */
const ADVERB = /(?:^|[.!\n] ?)(?!yes|no|sure)[a-z]+, ?\W?$/i;
/** "Not offset" names a rival, where "not specified" speaks of the value itself. */
const rulesOutAnother = (fragment: string): boolean => negates(fragment) && !/(?:ed|en|wn)\s*$/.test(fragment);
/** So are a few words after it, unless they are a title: "100, roughly", "100, which is too low". */
const comments = (fragment: string): boolean =>
  /^\s*which\b/i.test(fragment) || (/^\s*[A-Za-z]+(?: [a-z]+){0,2}\s*$/.test(fragment) && !rulesOutAnother(fragment));

const REACH = 120;

function leadsPlainly(before: string): boolean {
  const lead = before.slice((clausesOf(before).at(-1) as Clause).start);
  return LEAD.test(lead) && !ARITHMETIC.test(lead.replace(/<$/, "")) && !ADVERB.test(before);
}

function endsPlainly(after: string, value: unknown): boolean {
  const fits = ({ start, end }: Clause): boolean => {
    const words = after.slice(start, end);
    const phrase = words.replace(/^\W+|\W+$/g, "").replace(/ (?:status|error|response)\b.*/, "");
    return typeof value === "number" ? NUMBER_TAIL.test(words) || isReasonPhrase(value, phrase) : NAME_TAIL.test(words);
  };
  const [own, ...later] = clausesOf(after) as [Clause, ...Clause[]];
  const next = later.find(({ start, end }) => after.slice(start, end).trim() !== "");
  const isComment =
    next && comments(after.slice(next.start, next.end)) && !/[\n:]/.test(after.slice(own.end, next.start));
  return !own.isQuestion && fits(own) && (!isComment || fits(next));
}

/** Whether the answer plainly gives this mention as its value. */
export function isStated(text: string, { at, text: words, value }: Mention<unknown>): boolean {
  const end = at + words.length;
  return leadsPlainly(text.slice(Math.max(0, at - REACH), at)) && endsPlainly(text.slice(end, end + REACH), value);
}
