import { unquotedNumbers } from "../contract/pages/support.js";
import { accepted } from "../records/truth.js";
import type { TruthOf } from "./grader.js";
import { numbersNamed } from "./lenient/number.js";
import { AMOUNT, amountOf, isReasonPhrase, isUnit } from "./quantity.js";
import { valueGrader } from "./value.js";

const LABEL = String.raw`(?:HTTP(?:/[\d.]+)? )?(?:status )?(?:code )?`;
const QUANTITY = new RegExp(`^${LABEL}([-+]?)[$€£]?(${AMOUNT})(?![\\d.,]) ?(.*)$`, "i");

function extract(answer: string): number | undefined {
  const [, sign, amount, rest = ""] = QUANTITY.exec(answer) ?? [];
  if (amount === undefined) return undefined;
  const value = (sign === "-" ? -1 : 1) * amountOf(amount);
  const words = rest.replace(/^[-–—:] ?|^\((.*)\)$/, "$1");
  return rest === "" || isUnit(words) || isReasonPhrase(value, words) ? value : undefined;
}

export const numberGrader = valueGrader<TruthOf<"number">, number>({
  name: "number",
  expectedForm: "a number",
  unquoted: ({ expected }, quotes) => unquotedNumbers(accepted(expected), quotes),
  noun: "number",
  form: () => "the number only",
  extract,
  accepts: (value, { expected }) =>
    accepted(expected).some((right) => Math.abs(value - right) <= 1e-12 * Math.abs(right)),
  mentions: numbersNamed,
  rightAnswers: ({ expected }) => accepted(expected).map(String),
  nearMiss: ({ expected }) => String(Math.max(...accepted(expected)) + 1),
});
