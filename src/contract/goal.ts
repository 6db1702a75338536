import { type Action, actionOf, contentWords, HARMLESS, singular, splitWords, UNDOING } from "./words.js";

/** What an operation is for, as an order: "cancel a firing". */
export interface Goal {
  text: string;
  /** Empty where the goal is the docs' own title, which is no order or not in English. */
  verb: string;
  /** All that follows the verb. */
  object: string;
  action: Action;
  /** It is about several things. */
  isMany: boolean;
}

const MOST_WORDS = 28;
const NUMBERING = /^(?:step )?\d[\d.]{0,8}[.:)、]? ?(?:[-–—] )?/i;
const LEAD_IN =
  /^(?:(?:use |call )?(?:this|the) (?:api |http )?(?:api|endpoint|method|call|route|operation|request) (?:(?:allows|enables|lets|helps) (?:you |users )?(?:to )?|(?:is|can be) used to |will |to )?|(?:allows|lets) (?:you )?(?:to )?|(?:how |used )?to |you can )/i;
/** Code, links, paths and markup would give the answer away or read badly. */
const UNFIT =
  /[`/\\<>{}[\]|=*#@]|\w[_.]\w|:|\b(?:following|below|above|example|endpoints?|curl|request body|status code|it|this)\b/i;
/** Go's comments start with the name of what they describe. */
const IDENTIFIER = /^[A-Z][a-z]+(?:[A-Z][A-Za-z\d]*){1,8} (?=[a-z]+s )/;
/** "A given `site_id`" reads as well without the code. */
const NAMED_VALUE = /(?<=\b(?:given|specified|by|its|the) )`([a-z]\w{0,30})`/g;
/** The sentence goes on elsewhere, as in a list below it. */
const UNFINISHED = /\b(?:an?|the|of|with|and|or|that|which|as|your|its|is|are)$/i;
/** A full stop ends a sentence only before a capital, so that "incl. tax" stays whole. */
const SENTENCE_END = /[.!?](?: (?!\p{Ll}|\d)|$)|[。！]/u;
/** A heading that starts like a verb, and names a topic. */
const TOPIC =
  /\b(?:properties|attributes|parameters|params|fields|objects?|options|schema|reference|overview|api|started)$/i;
const NOT_LATIN = /[^\p{Script=Latin}\P{L}]{2}/u;
/** A goal must not name the method. */
const PLAINER: Record<string, string> = {
  get: "retrieve",
  return: "retrieve",
  delete: "remove",
  post: "publish",
  put: "store",
  patch: "change",
};

const BY_METHOD: Record<string, Action> = {
  GET: "read",
  POST: "act",
  PUT: "change",
  PATCH: "change",
  DELETE: "remove",
};

export const actionOfMethod = (method: string): Action => BY_METHOD[method] ?? "act";

function suits(method: string, verb: string, action: Action): boolean {
  const reads = action === "list" || action === "read";
  if (method === "GET" || method === "query") return reads || HARMLESS.has(verb);
  if (method === "DELETE") return action === "remove" || UNDOING.test(verb);
  return method === "POST" || !reads;
}

/** Undoes Title Case, and keeps acronyms and the capitals of a sentence's names. */
function lowered(words: string[]): string[] {
  const isTitle = words.every((word) => word.length <= 4 || !/^[a-z]/.test(word));
  return words.map((word) => (isTitle && /^[A-Z][a-z'’-]*(?:-[A-Z][a-z]+)?$/.test(word) ? word.toLowerCase() : word));
}

/** The noun that a goal is about: "notes" in "a list of open notes for an order". */
export function headNounOf(object: string): string {
  const [phrase = ""] = object
    .replace(/^(?:up )?(?:an? |the )?(?:list|details) of /, "")
    .split(/ (?:of|for|in|by|from|with|on|to|that|and) /, 1);
  return splitWords(phrase).at(-1) ?? "";
}

function secondVerb(word: string, isThirdPerson: boolean): string {
  const verb = isThirdPerson ? singular(word.toLowerCase()) : word.toLowerCase();
  return actionOf(verb) ? verb : word;
}

/** The verbs that a title such as "Creating an order" may come from. "Booking details" comes from none. */
function gerundStems(word: string, next = ""): string[] {
  const stem = /^(\w{2,})ing$/.exec(word)?.[1];
  const isVerb =
    /^(?:an?|the|all|your)$/i.test(next) || /^(?:list|creat|updat|delet|gett|retriev|fetch)ing$/.test(word);
  return stem && isVerb ? [stem, `${stem}e`, stem.slice(0, -1)] : [];
}

/** A phrase's first word, the verb that it is a form of, and the words that follow. */
function opening(phrase: string): { word: string; given: string | undefined; rest: string[] } {
  const isShouted = !/[a-z]/.test(phrase);
  const [first = "", ...rest] = (isShouted ? phrase.toLowerCase() : phrase).replace(LEAD_IN, "").split(" ");
  const word = first.toLowerCase();
  const given = [word, singular(word), word.replace(/es$/, ""), ...gerundStems(word, rest[0])].find(actionOf);
  return { word, given, rest };
}

function english(phrase: string, method: string): Goal | undefined {
  const { word, given, rest } = opening(phrase);
  const action = given && actionOf(given);
  if (!given || !action || !suits(method, given, action)) return undefined;
  // "Creates or updates a thing" has a second verb to bring into line.
  const joinsVerbs = (at: number): boolean =>
    /^(?:and|or)$/.test(rest[at - 1] ?? "") && at <= 2 && at < rest.length - 1;
  const object = lowered(rest)
    .map((each, at) => (joinsVerbs(at) ? secondVerb(each, given !== word) : each))
    .join(" ");
  if (
    contentWords(object).length === 0 ||
    TOPIC.test(object) ||
    / (?:and|or) (?:returns|\w+s (?:an?|the|its))\b/.test(object)
  )
    return undefined;
  const verb = PLAINER[given] ?? given;
  const noun = headNounOf(object);
  const isMany = /^(?:all|a list of) /.test(object) || (singular(noun) !== noun && noun !== "details");
  return { text: `${verb} ${object}`, verb, object, action: action === "read" && isMany ? "list" : action, isMany };
}

/** A text's first sentence, if it is whole, short, and free of code. */
function phraseOf(text: string): string | undefined {
  const line = text.slice(0, 600).replace(/\s+/g, " ").trim().replace(NUMBERING, "").replace(IDENTIFIER, "");
  const [sentence = ""] = line.split(SENTENCE_END, 1);
  const phrase = sentence
    .replace(/ \([^()]*\)(?=$|[.:])|:$/, "")
    .replace(/ \([^()]{12,}\)/g, "")
    .replace(NAMED_VALUE, (_all, name: string) => splitWords(name).join(" "))
    .replace(/\((e?s)\)/g, "$1")
    .replace(/(?:,? and returns?|, (?:accepts|returns|supports|requires|uses)) .*/, "")
    .trim();
  const isWhole = phrase !== "" && sentence.length < 400 && !UNFINISHED.test(phrase) && !/[.…,]$/.test(phrase);
  const isFit = !UNFIT.test(phrase.replace(LEAD_IN, "")) && !/\b(?:GET|POST|PUT|PATCH|DELETE)\b/.test(phrase);
  return isWhole && isFit && phrase.split(" ").length <= MOST_WORDS ? phrase : undefined;
}

function titleOf(phrase: string, method: string): Goal | undefined {
  const isShort = phrase.length >= 4 && phrase.length <= 120 && (NOT_LATIN.test(phrase) || phrase.includes(" "));
  return isShort && !phrase.includes('"')
    ? { text: phrase, verb: "", object: phrase, action: actionOfMethod(method), isMany: false }
    : undefined;
}

/** The goal that a title or a description's first sentence states, if it states one that suits the method. */
export function goalOf(text: string, method: string, isForeign = false): Goal | undefined {
  const phrase = phraseOf(text);
  if (phrase === undefined) return undefined;
  return NOT_LATIN.test(phrase) || isForeign ? titleOf(phrase, method) : english(phrase, method);
}

/** A summary that is no order, such as "Games by date", as a goal to quote. An order that goes against the method is none. */
export function describedAs(text: string, method: string): Goal | undefined {
  const phrase = phraseOf(text);
  return phrase === undefined || opening(phrase).given ? undefined : titleOf(phrase, method);
}

export function goalsOf(texts: string[], method: string, isForeign = false): Goal[] {
  const goals = texts.flatMap((text) => goalOf(text, method, isForeign) ?? []);
  return goals.filter((goal, at) => goals.findIndex(({ text }) => text === goal.text) === at);
}

const ENGLISH = /\b(?:the|and|of|to|with|is)\b/gi;
const OTHER = /\b(?:der|die|und|mit|ein|eine|le|les|des|une|pour|el|los|que|para|uma|una|di|il|het|een|się|yang)\b/gi;

/** Whether a text is in another language that is written in Latin letters. */
export function isForeignText(text: string): boolean {
  const sample = text.slice(0, 20_000);
  return (sample.match(OTHER)?.length ?? 0) > 2 * (sample.match(ENGLISH)?.length ?? 0) + 2;
}
