import { unquotedHeaders } from "../contract/pages/support.js";
import { accepted } from "../records/truth.js";
import type { TruthOf } from "./grader.js";
import { headersNamed } from "./lenient/header.js";
import { valueGrader } from "./value.js";

const PLACEHOLDER = String.raw`(?:<[^<>]+>|\{+[^{}]+\}+|\$\{?\w+\}?|[A-Z][A-Z\d_]+|token|key|\.{3})`;
/** A header may be shown as it is sent, with its scheme and a placeholder. */
const HEADER = new RegExp(
  `^([\\w.-]+)(?: [Hh]eader|:(?: (?:Bearer|Basic|Token))?(?: (?:[A-Z]\\w+ )?${PLACEHOLDER})?)?$`,
);

const accepts = (name: string, { expected }: TruthOf<"header">): boolean =>
  accepted(expected).some((right) => right.toLowerCase() === name.toLowerCase());

export const headerGrader = valueGrader<TruthOf<"header">, string>({
  name: "header",
  expectedForm: "a header's name",
  unquoted: ({ expected }, quotes) => unquotedHeaders(accepted(expected), quotes),
  noun: "header",
  form: () => "the name only",
  extract: (answer) => HEADER.exec(answer)?.[1],
  accepts,
  mentions: (text, truth) => headersNamed(text, (name) => accepts(name, truth)),
  rightAnswers: ({ expected }) => accepted(expected),
  nearMiss: ({ expected }) => `${accepted(expected)[0]}x`,
});
