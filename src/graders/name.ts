import { unquotedNames } from "../contract/pages/support.js";
import { accepted } from "../records/truth.js";
import type { TruthOf } from "./grader.js";
import { namesNamed } from "./lenient/name.js";
import { valueGrader } from "./value.js";

/** `$.errors[0].message`, `errors[].message` and `errors.message` are one field. */
const fieldOf = (name: string): string => name.replace(/^\$\.|\[(?:\d*|i|n|\*)\]/g, "");

/** Names keep their case. A Boolean's depends on the language that it is written in. */
const spelling = (name: string): string => (/^(?:true|false)$/i.test(name) ? name.toLowerCase() : fieldOf(name));

const accepts = (name: string, { expected }: TruthOf<"name">): boolean =>
  accepted(expected).some((right) => spelling(right) === spelling(name));

export const nameGrader = valueGrader<TruthOf<"name">, string>({
  name: "name",
  expectedForm: "a name",
  unquoted: ({ expected }, quotes) => unquotedNames(accepted(expected), quotes),
  noun: "name",
  form: () => "the name only",
  // An allowed value is asked for as a name too, and may hold any character.
  extract: (answer, truth) => (/^[^\s,|?]+$/.test(answer) || accepts(answer, truth) ? answer : undefined),
  accepts,
  mentions: (text, { expected }) => namesNamed(text, accepted(expected)),
  rightAnswers: ({ expected }) => accepted(expected),
  nearMiss: ({ expected }) => `${accepted(expected)[0]}x`,
});
