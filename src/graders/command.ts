import { commandOf, isCommand, shownAs } from "../contract/lines/fields.js";
import { isDefault } from "../contract/lines/fit.js";
import { judgeLineKey } from "../contract/lines/key.js";
import { writeLine } from "../contract/lines/write.js";
import type { Key } from "../records/form.js";
import type { Grader, TruthOf } from "./grader.js";
import { unwrapped } from "./strict/unwrap.js";
import { fail, pass, type Verdict } from "./verdict.js";

function byKey(key: Key, answer: string): Verdict {
  const { passed, extracted, reason } = judgeLineKey(key, answer);
  return passed && extracted !== null ? pass(extracted, reason) : fail(extracted, reason);
}

/** The line less one of the goal's values, or else with another command's name. */
function nearMiss(key: Key): string {
  const forms = key.forms.filter(isCommand);
  const lines = key.values
    .filter((value) => !forms.some((form) => isDefault(form, value)))
    .map((left) => writeLine({ ...key, values: key.values.filter((each) => each !== left) }));
  const named = forms.map(({ syntax }) => `${commandOf(syntax)}-other`);
  return [...lines, ...named].find((line) => line !== writeLine(key)) ?? "unknown";
}

/** The subcommand and the flags of a goal that the help does not show. `--[no-]tag` shows both of its forms. */
function unshown(help: string, { forms: [form], values }: Key): string[] {
  const flags = form?.syntax?.flags.filter(({ name }) => values.some((value) => value.name === name)) ?? [];
  const text = `${help.replaceAll("[no-]", "")}\n${help.replaceAll("[no-]", "no-")}`;
  return [...(form?.syntax?.words.at(-1)?.slice(0, 1) ?? []), ...flags.map(shownAs)].filter(
    (word) => !text.includes(word),
  );
}

export const commandGrader: Grader<TruthOf<"command">, string> = {
  name: "command",
  expectedForm: "{command, key}",
  unquoted: ({ expected }, quotes) => unshown(quotes.join("\n"), expected.key),
  form: () => "one command line",
  isCode: true,
  extract: (answer) => answer,
  match: ({ value }, { expected }) => byKey(expected.key, value),
  lenient(text, { expected }) {
    const verdicts = unwrapped(text, true).map((layer) => byKey(expected.key, layer));
    return verdicts.find(({ outcome }) => outcome === "pass") ?? (verdicts[0] as Verdict);
  },
  rightAnswers: ({ expected }) => [writeLine(expected.key)],
  nearMiss: ({ expected }) => nearMiss(expected.key),
};
