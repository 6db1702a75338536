import { plain } from "../contract/pages/blocks.js";
import { hasNumber } from "../contract/pages/support.js";
import { requestRatesIn } from "../contract/rules/facts/request-rates.js";
import { accepted } from "../records/truth.js";
import { describeRate, type Rate, ratesIn, UNIT } from "../util/rates.js";
import type { TruthOf } from "./grader.js";
import { ratesNamed } from "./lenient/rate.js";
import { AMOUNT, amountOf } from "./quantity.js";
import { valueGrader } from "./value.js";

const COUNTED = "(?: ?(?:API |HTTP )?(?:requests?|reqs?|calls?|quer(?:y|ies)|operations?|times))?";
/** Whose requests are counted. */
const SCOPE = `(?: ?(?:per |/ ?)(?!${UNIT})(?:API |access )?[a-z]+(?: address)?)?`;
const PER = String.raw`(?: ?/ ?|,? (?:per|every|each|an?|(?:in|within)(?: an?y?)?) |[,;]?\s(?:(?:period|window): )?)`;
const WINDOW = `(?:rolling |sliding )?(?:(?<times>${AMOUNT})[ -]?)?(?<unit>${UNIT})(?: window| period)?`;
const SHORT = "(?<short>[rq]p[smhd]|hourly|daily|weekly|monthly)";
const RATE = new RegExp(
  `^(?:requests: )?(?<count>${AMOUNT})${COUNTED}${SCOPE}(?:${PER}${WINDOW}| ?${SHORT}),?${SCOPE}$`,
  "i",
);

function extract(answer: string): Rate | undefined {
  const { count, times, unit, short } = RATE.exec(answer)?.groups ?? {};
  // "100 minutes" is a time.
  if (count === undefined || answer === `${count} ${unit}`) return undefined;
  const [one] = ratesIn(short ? `1 ${short}` : `1 per ${unit}`);
  return one && { requests: amountOf(count), seconds: one.value.seconds * (times ? amountOf(times) : 1) };
}

/** A table may hold the count and the window apart. Where the text spells rates out, this must be one of them. */
function hasRate(quote: string, { requests, seconds }: Rate): boolean {
  const rates = requestRatesIn(plain(quote));
  if (rates.some((rate) => rate.requests === requests && rate.seconds === seconds)) return true;
  if (!hasNumber(quote, requests)) return false;
  if (quote.includes("|")) return true;
  const unit = describeRate({ requests, seconds }).replace(/^.* |s$/g, "");
  return rates.length === 0 && quote.toLowerCase().includes(unit === "day" ? "da" : unit.slice(0, 3));
}

export const rateGrader = valueGrader<TruthOf<"rate">, Rate>({
  name: "rate",
  expectedForm: 'a rate such as "100 requests per minute"',
  unquoted: ({ expected }, quotes) =>
    accepted(expected)
      .filter((rate) => !quotes.some((quote) => hasRate(quote, rate)))
      .map(describeRate),
  noun: "rate",
  form: () => "the number of requests and the period only",
  extract,
  // The count and the window must both match: 60 a minute allows bursts that 1 a second does not.
  accepts: ({ requests, seconds }, { expected }) =>
    accepted(expected).some((right) => right.requests === requests && right.seconds === seconds),
  mentions: ratesNamed,
  rightAnswers: ({ expected }) => accepted(expected).map(describeRate),
  nearMiss: ({ expected }) =>
    describeRate({ requests: Math.max(...accepted(expected).map(({ requests }) => requests)) + 1, seconds: 60 }),
});
