import { type Mention, NUMERAL, numeralValue } from "./numerals.js";

export interface Rate {
  requests: number;
  seconds: number;
}

const WINDOWS: [RegExp, number, string][] = [
  [/^(?:s|secs?|seconds?)$/i, 1, "second"],
  [/^(?:m|mins?|minutes?)$/i, 60, "minute"],
  [/^(?:h|hrs?|hours?|hourly)$/i, 3600, "hour"],
  [/^(?:d|days?|daily)$/i, 86_400, "day"],
  [/^(?:weeks?|weekly)$/i, 604_800, "week"],
  [/^(?:months?|monthly)$/i, 2_592_000, "month"],
];

export const UNIT = String.raw`(?:seconds?|secs?|minutes?|mins?|hours?|hrs?|days?|weeks?|months?|[smhd])\b`;
// Words may stand between the count and its window, but no other quantity: "100 MB per minute" is no request rate.
const FILLER = String.raw`(?:[ /](?!(?:[kmg]b|bytes|tokens|or|and)\b)[a-z]+,?){0,5}?`;
const PER = `(?: ?/ ?| (?:per|every|each|an?|(?:in|within|over)(?: an?y?| each)?) )(?:rolling |sliding )?`;
const RATE = new RegExp(
  String.raw`(?<![\w.,-])(${NUMERAL})(?: ?(?:[rq]p)([smhd])\b|(?: ?reqs?)?${FILLER}(?:${PER}(?:(${NUMERAL})[ -]?)?(${UNIT})| (hourly|daily|weekly|monthly)\b))`,
  "gi",
);

export function ratesIn(text: string): Mention<Rate>[] {
  return [...text.matchAll(RATE)].map((found) => {
    const [words, requests = "", abbreviated, times, unit, adverb] = found;
    const window = WINDOWS.find(([pattern]) => pattern.test(abbreviated ?? unit ?? adverb ?? ""))?.[1] ?? Number.NaN;
    const seconds = window * (times ? numeralValue(times) : 1);
    return { value: { requests: numeralValue(requests), seconds }, text: words, at: found.index };
  });
}

const PERIOD = String.raw`(?:(?:\d{1,4}|one|five|ten|sixty)[ -])?(?:second|minute|hour|day|month)s?`;
const COUNT = String.raw`\d[\d,]{0,9}k? (?:API )?(?:requests|calls)`;
/** "Each minute, you may make 120 requests", and a limit with its window stated after it. */
const APART = [
  String.raw`\b(?:per|each|every|within(?: any| an?| each)?|(?:in|for|over) (?:any|each|every|an?)) (?:(?:given|rolling|sliding|single) )?(?<window>${PERIOD})\b[^\d.;]{0,50}?\b(?:make|send|gets?|allow\w*|limit\w*|up to|at most|no more than)\b[^\d.;]{0,20}?(?<count>${COUNT})`,
  String.raw`(?<![\w.,])(?<count>${COUNT})[\s.,;|*-]{1,8}(?:and )?(?:the )?(?:time )?(?:window|period)(?: is|:| \|) (?<window>${PERIOD})\b`,
].map((source) => new RegExp(source, "gi"));

export function ratesApart(text: string): Mention<Rate>[] {
  return APART.flatMap((pattern) => [...text.matchAll(pattern)]).flatMap(({ 0: words, index, groups = {} }) => {
    const { count = "", window } = groups;
    // The mention stands at its count, so that a denial anywhere before it is seen.
    return ratesIn(`${count} per ${window}`).map(({ value }) => ({
      value,
      text: count,
      at: index + words.indexOf(count),
    }));
  });
}

export function describeRate({ requests, seconds }: Rate): string {
  const [, length = 1, unit = "second"] = WINDOWS.findLast(([, each]) => seconds % each === 0) ?? [];
  const window = seconds === length ? unit : `${seconds / length} ${unit}s`;
  return `${requests} ${requests === 1 ? "request" : "requests"} per ${window}`;
}
