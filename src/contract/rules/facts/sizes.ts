import { captures } from "./claim.js";

const OTHER_UNIT =
  "(?:ms|milliseconds?|seconds?|secs?|minutes?|hours?|days?|[kmg]i?b|bytes|char\\w*|pages|requests|calls|times|levels)\\b";
/** A whole number that is no date, version, duration or size in bytes. */
const COUNT = String.raw`(?<![\w.,-])["'{]?(\d{1,3}(?:,\d{3})+|\d{1,7})(?![\d%a-z]|[.,-]\d| ${OTHER_UNIT})`;
const RANGE_END = String.raw`(\d{1,3}(?:,\d{3})+|\d{1,7})(?![\d%a-z]|[.,-]\d| ${OTHER_UNIT})`;
const SIZE = String.raw`(?:page[ -]?size|size|limit|value|allowed|permitted|number|amount|count|of|items|results|records|entries|objects|per page|returned|for|the|a|this|parameter|[a-z]+_\w+)`;
const IS = `(?: (?:is set to|is|are|of|to|at|will be))?[ :=：(]{0,3}`;
export const ITEMS = "(?:items?|results?|records?|entries|objects?|rows?|resources?|elements?|documents?)";
/** What may follow a number that counts a page's items. */
const OF_A_PAGE = String.raw`(?= ${ITEMS}\b|(?: \w+){0,2} (?:per|a|each) page| at a time|\s*(?:[.,;)|]|$)| (?:with|using|by|and)\b)`;

const pattern = (source: string): RegExp => new RegExp(source, "giu");

const DEFAULTS = [
  pattern(String.raw`\bdefault(?:s|ing)?(?: ${SIZE}){0,6}${IS}${COUNT}`),
  pattern(String.raw`${COUNT}(?: (?!and|or|max|but)[a-z]+){0,5} (?:by default|\(default\)|is the default)`),
  pattern(
    String.raw`\b(?:by default|if (?:\w+ is |you )?(?:omitted|not \w+|do not|don't|omit)|if no|when omitted|unless \w+ \w+),?(?: (?!max|up to|most)[a-z_']+,?){0,9} ${COUNT}`,
  ),
  pattern(
    `(?:默认值?|缺省值?|預設值?|デフォルト値?|既定値|기본값?|standard(?:wert|mäßig)|par défaut|por defecto|predeterminado|padrão|по умолчанию)(?:每页|返回)?(?: (?:ist|est|es|é))?[为是は은 :：=]{0,3}${COUNT}`,
  ),
  pattern(String.raw`\breturns? ${COUNT} ${ITEMS} (?:at a time|per page)`),
];

const MAXIMA = [
  pattern(String.raw`\bmax(?:imum|\.)?(?: ${SIZE}){0,7}${IS}${COUNT}`),
  pattern(
    String.raw`(?:\b(?:up to|at most|no more than|capped at|cap of|limited to|upper limit (?:is|of)|as (?:high|many) as|less than or equal to)|(?:not|n't) (?:exceed|be (?:more|greater|larger|higher) than)|<=|≤) ?${COUNT}${OF_A_PAGE}`,
  ),
  pattern(String.raw`(?<![\w.,-])(?:between [01] and |[01] to |[01] ?(?:[-–~]|\.\.\.?) ?)${RANGE_END}`),
  pattern(String.raw`${COUNT}(?: ${ITEMS})? (?:\(max(?:imum)?\)|is the max|max(?:imum)?(?=[.,;)]|$))`),
  pattern(
    `(?:最大值?|最多|上限|不超过|최대|maximal|höchstens|máximo|максимум|не более)(?: (?:ist|est|es|é|de))?[为是は値 :：=]{0,3}${COUNT}`,
  ),
];

function countsIn(text: string, patterns: RegExp[]): number[] {
  const counts = captures(text, ...patterns).map((digits) => Number(digits.replaceAll(",", "")));
  return [...new Set(counts.filter((count) => count > 0))];
}

export const defaultsIn = (text: string): number[] => countsIn(text, DEFAULTS);

export const maximaIn = (text: string): number[] => countsIn(text, MAXIMA).filter((count) => count > 1);
