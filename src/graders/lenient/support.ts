import { excerpt } from "../../util/text.js";
import { fail, pass, type Verdict } from "../verdict.js";
import { cannotSay, clausesOf, findsNothing, hedges, lastRetraction, negates } from "./stance.js";

const YES_OR_NO =
  /(?:^|[\n.,;:/(?!]|\b(?:or|and|is|actually)\b)[\s"'`✅❌-]{0,6}\b(yes|no|nope|true|false)\b(?=["'`]?\s{0,3}(?:[\n.,;:!/()—–-]|or\b|and\b|it\b|the\b|$))/gi;
const FOREIGN_WORD = /^(?:(ja|oui|s[íì]|sim|да|是的?|はい)|nein|non|não|nee|нет|否|不是|いいえ)(?=[.,!。、]|$)/iu;
const CAPABILITY =
  /\b(?:(?:un)?support(?:s|ed)?|(?:un)?available|(?:im)?possible|offer(?:s|ed)?|provide[sd]?|exists?|lacks?|allow(?:s|ed)?|implemented|there (?:is|are)|there's|has|have|can(?:not)?|it does)\b(?:n?'t| not?\b)?/i;
/** Other verbs say nothing of support unless the API or its features are their subject: "No answer provided". */
const OF_SUPPORT = /support|implement|offer|lack/i;
const OF_THE_API = /\b(?:API|it|you|endpoints?|features?)\b|^\s*(?!no\b)(?:\w+ ){1,3}(?:are|do)(?:n't)? /i;
const LACKING = /^(?:un|im|lack|cannot)|(?:n?'t| not?)$/i;
const HEDGE =
  /\b(?:maybe|perhaps|possibly|(?<!you )(?:might|probably)|guess|may or may not|may (?:not )?be|depends|hardly|barely)\b/i;
/** What is to come is not there yet. */
const FUTURE = /\b(?:will be|planned|coming soon|roadmap|in (?:a|the) future)\b/i;
/** Such a clause is about the docs, other APIs or a supposition, or sends the reader elsewhere. */
const NOT_ABOUT_THE_API =
  /^\s*(?:(?:that |this |the )?information|if|whether|please|(?:most|many|some|other) APIs|you (?:can|could) (?:check|refer|consult|contact|see|find|ask|visit|look|read)|the (?:docs|documentation) (?:has|have|provides?|offers?))\b|\b(?:contact|ask|customer|their) support\b|\bno doubt\b/i;
/** Such a clause is about what to do in place of the thing asked. */
const ASIDE = /\b(?:only|instead|alternatively|workaround|you can(?:not)?|you could)\b/i;
const ABOUT_THE_SAME =
  /^\s*(?:it|that|this|they|these)(?: is| are|'s| does)(?: not|n't)?(?: (?:un)?supported| available| possible)?\s*$/i;

interface Statement {
  supports: boolean;
  text: string;
}

function statementsIn(text: string): Statement[] {
  return clausesOf(text).flatMap(({ start, end, isQuestion }) => {
    const clause = text.slice(start, end);
    if (isQuestion || findsNothing(clause) || NOT_ABOUT_THE_API.test(clause)) return [];
    return clause.split(/ or /).flatMap((part) => {
      const found = CAPABILITY.exec(part);
      if (!found || !(OF_SUPPORT.test(found[0]) || OF_THE_API.test(part))) return [];
      const [lacking, denied] = [LACKING.test(found[0]), negates(part.slice(0, found.index))];
      const supports = lacking === denied;
      return supports && FUTURE.test(part) ? [] : [{ supports, text: part.trim() }];
    });
  });
}

/** What the answer commits to. More than one entry of different sense is a contradiction. */
function commitments(text: string): Statement[] {
  const words = [...text.matchAll(YES_OR_NO)].map(([, word = ""]) => ({ supports: /^[yt]/i.test(word), text: word }));
  const foreign = FOREIGN_WORD.exec(text);
  if (foreign) words.unshift({ supports: foreign[1] !== undefined, text: foreign[0] });
  const statements = statementsIn(text);
  if (words.length > 0) {
    // Once a yes has named the endpoint, later sentences add detail, unless they speak of "it".
    const detail = words[0]?.supports ? text.search(/(?<=[\s`]\/\w\S{1,100})\.\s/) : -1;
    const [first] = statementsIn(detail < 0 ? text : text.slice(0, detail));
    const restated = statements.filter(({ text: clause }) => ABOUT_THE_SAME.test(clause));
    // "No, it supports polling" is consistent; "No, it is supported" and "Yes, X is not supported" are not.
    const bearsOnIt = first && (!first.supports || /\b(?:is|are) supported$/.test(first.text));
    const turn = text.search(/\b(?:actually|in fact|on second thought)\b/i);
    const revised = turn < 0 ? [] : statementsIn(text.slice(turn)).slice(0, 1);
    const bearing = [...(bearsOnIt ? [first] : []), ...restated, ...revised];
    return [...words, ...bearing.filter(({ text: clause }) => !ASIDE.test(clause))];
  }
  const main = statements.filter(({ text: clause }) => !ASIDE.test(clause));
  if (main.length > 0) return main;
  return findsNothing(text) ? [] : statements.filter(({ text: clause }) => /^you can\b(?! only)/i.test(clause));
}

/** Only a plain yes or no passes. Not knowing, refusing, and "the docs do not say" are no denial. */
export function gradeSupport(text: string, expected: boolean): Verdict {
  const wanted = `expected ${expected ? "yes" : "no"}`;
  const stated = commitments(text);
  const [first] = stated;
  const plainNo = /^\W*no[.,;:!]/i.test(text) && !/\b(?:I|unknown)\b/i.test(text);
  if ((cannotSay(text) && !plainNo) || HEDGE.test(text) || hedges(text, 0))
    return fail(null, `The answer does not commit; ${wanted}.`);
  // "Webhooks? No." answers, and "Yes. That is wrong." leaves no answer.
  const withdrawn = text.slice(0, lastRetraction(text));
  if (withdrawn !== "" && !/\? no(?:pe)?$/i.test(withdrawn)) {
    return fail(null, `The answer takes itself back; ${wanted}.`);
  }
  if (!first) return fail(null, `The answer says neither yes nor no; ${wanted}.`);
  const extracted = excerpt(first.text, 200);
  if (stated.some(({ supports }) => supports !== first.supports)) {
    return fail(extracted, `The answer says both yes and no; ${wanted}.`);
  }
  const says = `The answer says ${first.supports ? "yes" : "no"}`;
  return first.supports === expected
    ? pass(extracted, `${says}, as expected.`)
    : fail(extracted, `${says}; ${wanted}.`);
}
