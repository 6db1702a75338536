import { accepted } from "../records/truth.js";
import type { TruthOf } from "./grader.js";
import { optionsNamed } from "./lenient/choice.js";
import { valueGrader } from "./value.js";

const allOptions = ({ options, expected }: TruthOf<"choice">): string[] => [
  ...new Set([...options, ...accepted(expected)]),
];

const spelling = (option: string): string => option.toLowerCase().replace(/[ -]based$|(?<=\w)[ _-](?=\w)/g, "");

function extract(answer: string, truth: TruthOf<"choice">): string | undefined {
  const options = allOptions(truth);
  const alike = options.filter((option) => spelling(option) === spelling(answer));
  return options.includes(answer) ? answer : alike.length === 1 ? alike[0] : undefined;
}

export const choiceGrader = valueGrader<TruthOf<"choice">, string>({
  name: "choice",
  noun: "option",
  form: ({ options }) => `exactly one of these options (${options.join(", ")})`,
  extract,
  accepts: (option, { expected }) => accepted(expected).includes(option),
  mentions: (text, truth) => optionsNamed(text, allOptions(truth)),
  rightAnswers: ({ expected }) => accepted(expected),
  nearMiss: ({ options, expected }) =>
    options.find((option) => !accepted(expected).includes(option)) ?? (options[0] as string),
});
