import type { Mention } from "../../util/numerals.js";

// A full stop or comma inside a number, name or URL ends no clause.
const BREAK =
  /[.!?;,](?=\s|$)|(?<!\bnot):\s|[\n()。]|\s[-–]\s|—|\b(?:(?<!anything )but|however|although|because|whereas|so)\b/gi;
const BOUND =
  /\b(?:no|not|never|cannot|\w+n't) (?:\w+ ){0,2}(?:more than|higher than|greater than|larger than|exceeds?|above|over|beyond)\b/gi;
const CONDITION = /\b(?:if|when|unless|where)\b[^,]{0,40}?(?:\bnot\b|n't\b|\bno\b)/gi;
const NEGATION =
  /\b(?:not|no|never|nothing|neither|nor|cannot|without|except|unlike|rather than|instead of|other than|used to be|the old|previously|formerly|doubt|wrong|incorrect|false that|avoid|anything but)\b|n't\b|≠|!=|\bnon-$/i;
const FOREIGN_NEGATION =
  /(?<![\p{L}-])(?:nicht|keine?[nr]?|pas|jamais|non|não|nunca|niet|nie|не)(?![\p{L}-])|不是|并非/iu;
const DISOWNED =
  /^["'`\s]*(?:[\w-]+ ){0,2}(?:(?:is|are|was|would be|does|will|has been) (?:not|no longer|never|wrong|incorrect|deprecated|unsupported|outdated|false|a mistake|removed|(?:just|only) an example|the old)\b|(?:is|are|was|does|wo)n't\b|\((?:deprecated|wrong|incorrect|outdated)\)|ist (?:nicht|falsch)|ではな|ではありません)/i;
/** Words that take back all that came before them. */
const RETRACTION =
  /\b(?:(?:wait|actually|sorry),? no(?=[.,;:!]| ?[-–—])|no,? wait\b|correction:|scratch that\b|(?:that|this|which)(?:'s| is| was) (?:wrong|incorrect|not (?:right|correct|true))\b|I was wrong\b)|\? no(?:pe)?(?=[.,;!]|$)/gi;

const DOCS = `(?:docs?|documentation|text|passages?|context|excerpts?|pages?|reference|spec)`;
const TELL = "(?:say|state|specify|mention|list|give|provide|document|describe|indicate|include|contain|cover|show)";
const CANNOT_SAY = new RegExp(
  [
    String.raw`(?:\bdo not|don't) (?:know|have (?:\w+ ){0,2}(?:information|access|details|knowledge|docs|documentation))`,
    String.raw`\bI (?:have no|(?:do not|don't) (?:recall|remember))\b`,
    String.raw`\b(?:no idea|no clue|not sure|not certain|unsure|uncertain|unclear|not clear|hard to say)\b`,
    String.raw`(?<!\bfor |\ban |\bon )\bunknown\b(?! (?:param|field|key|value|header|id|error|propert))`,
    String.raw`(?:\bcannot|can't|\bcan not|\bunable to|could not|couldn't|won't|not able to) (?:be )?(?:determine|tell|say|find|answer|help|assist|confirm|verify|comply|know)`,
    String.raw`\bI(?: am|'m)? (?:cannot|can't|unable|not able|won't|refuse|sorry)\b`,
    String.raw`\b(?:not enough|insufficient|no) (?:information|mention|details?|indication|evidence|way to (?:know|tell))\b`,
  ].join("|"),
  "i",
);
const SILENT_DOCS = new RegExp(
  String.raw`\b${DOCS} (?:\w+ ){0,2}(?:(?:do|does) not|don't|doesn't|never) (?:\w+ )?${TELL}|(?:\bnot|n't) (?:\w+ )?(?:stated|mentioned|documented|described|listed)\b|\bno (?:docs|documentation)\b|\b${DOCS} (?:is|are) silent|(?:\bnot|n't) \w+ in the (?:\w+ )?${DOCS}\b`,
  "i",
);
const GUESS =
  /\b(?:maybe|perhaps|possibly|probably|likely|typically|usually|common(?:ly)?|often|guess|might|could be|may be|assum\w+|APIs)\b/i;

/** The answer says that it does not know, or will not say. */
export const cannotSay = (text: string): boolean => CANNOT_SAY.test(text);
/** For an answer in code, whose values may hold any words: the prose before the code does not know, or guesses. */
export function opensInDoubt(text: string): boolean {
  const opening = text.split(/[`{\n]|\bcurl |(?<!\S)\S*\//, 1)[0] as string;
  return cannotSay(opening) || hedges(opening, opening.length);
}
/** The answer says that the docs are silent. */
export const findsNothing = (text: string): boolean => SILENT_DOCS.test(text);

/** An answer that speaks of its speaker gives an opinion, where the question asked for a fact. */
const SPEAKER = /(?<![\w/`.-])(?:I(?=[ '’])|[Mm]y )|\bguess/;

/** Whether the answer speaks of its speaker, or guesses before the sentence that holds `at` has ended. */
export function hedges(text: string, at: number): boolean {
  const end = text.slice(at).search(/[.!?]\s|\n|$/);
  return SPEAKER.test(text) || GUESS.test(text.slice(0, at + end));
}

export interface Clause {
  start: number;
  end: number;
  isQuestion: boolean;
}

export function clausesOf(text: string): Clause[] {
  const clauses: Clause[] = [];
  let start = 0;
  for (const found of text.matchAll(BREAK)) {
    const next = found.index + found[0].length;
    // "Not this, nor that" is one denial.
    if (found[0] === "," && /^\s*n?or\b/i.test(text.slice(next, next + 8))) continue;
    clauses.push({ start, end: found.index, isQuestion: found[0] === "?" });
    start = next;
  }
  return [...clauses, { start, end: text.length, isQuestion: false }];
}

/** Whether the words that lead up to a value deny it. "No more than" and "if you give no limit" do not. */
export function negates(lead: string): boolean {
  return NEGATION.test(lead.replace(BOUND, "").replace(CONDITION, "")) || FOREIGN_NEGATION.test(lead);
}

/** Where the answer starts anew after its last self-correction; 0 if it has none. */
export function lastRetraction(text: string): number {
  const last = [...text.matchAll(RETRACTION)].at(-1);
  return last ? last.index + last[0].length : 0;
}

const REACH = 200;

/** The mentions that the answer stands behind: not denied, disowned, taken back or merely asked about. */
export function asserted<T>(text: string, mentions: Mention<T>[]): Mention<T>[] {
  const clauses = clausesOf(text);
  const anew = lastRetraction(text);
  let index = 0;
  const standing = mentions.filter(({ at }) => at >= anew).sort((a, b) => a.at - b.at);
  return standing.filter(({ at, text: words }) => {
    while ((clauses[index + 1]?.start ?? Infinity) <= at) index++;
    const clause = clauses[index] as Clause;
    const end = at + words.length;
    const lead = text.slice(Math.max(clause.start, at - REACH), at);
    // "100, or maybe 250?" offers both.
    const onlyAsked = clause.isQuestion && /^\s*(?:is|are|was|does|do|could|would|should|can|what|which)\b/i.test(lead);
    return !onlyAsked && !negates(lead) && !DISOWNED.test(text.slice(end, end + REACH));
  });
}
