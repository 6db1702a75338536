import { quote } from "shlex";
import type { Flag, Key } from "../../records/form.js";
import { type CommandForm, fieldOf, fullest, isCommand, shownAs } from "./fields.js";

/** For what is required, and the goal leaves open. */
function anyValue(form: CommandForm, name: string): string {
  const { choices, type } = fieldOf(form, name);
  return choices[0] ?? (type === "integer" || type === "number" ? "1" : "VALUE");
}

function flagWords(flag: Flag, value: unknown): string[] {
  const spelling = shownAs(flag);
  if (value === false) {
    const negation = fullest(flag.negations ?? []);
    return negation ? [negation] : flag.arity === "one" ? [spelling, "false"] : [`${spelling}=false`];
  }
  if (value === true && flag.arity !== "one") return [spelling];
  if (flag.arity === "none") return Array.from({ length: Math.min(Number(value) || 1, 9) }, () => spelling);
  const items = [value].flat().map(String);
  if (flag.arity === "many") return [spelling, ...items];
  return (flag.repeats ? items : [items.join(",")]).flatMap((item) => {
    if (!flag.joined && flag.arity !== "optional" && !item.startsWith("-")) return [spelling, item];
    return spelling.length > 2 ? `${spelling}=${item}` : spelling + item;
  });
}

/** A command line that passes a key. */
export function writeLine(key: Key): string {
  const forms = key.forms.filter(isCommand);
  const isPlaced = ({ syntax }: CommandForm): boolean =>
    key.values.every(({ name }) => [...syntax.flags, ...syntax.positionals].some((each) => each.name === name));
  // A value may belong to a later usage line.
  const form = forms.find(isPlaced) ?? forms[0];
  if (!form) return "unknown";
  const { program, words, flags, positionals } = form.syntax;
  const values = new Map<string, unknown>(key.values.map(({ name, value }) => [name, value]));
  const sent = flags.filter(({ name }) => values.has(name) || fieldOf(form, name).required);
  const written = (some: Flag[]): string[] =>
    some.flatMap((flag) =>
      flagWords(flag, values.get(flag.name) ?? (flag.arity === "none" || anyValue(form, flag.name))),
    );
  const depthOf = ({ inherited, depth = 0 }: Flag): number => (inherited === "parent" ? depth : words.length);
  const at = (depth: number): Flag[] => sent.filter((flag) => depthOf(flag) === depth);
  // An optional argument cannot be left out before one that is given.
  const last = positionals.findLastIndex(({ name, required }) => values.has(name) && !required);
  const operands = positionals.flatMap(({ name, required }, place) =>
    values.has(name) ? [values.get(name)].flat().map(String) : required || place < last ? anyValue(form, name) : [],
  );
  const own = at(words.length);
  const isOpen = own.some(({ arity }) => arity !== "none" && arity !== "one");
  const takesRest = operands.length > 0 && positionals.some(({ remainder }) => remainder);
  const ending =
    (isOpen && takesRest) || operands.some((word) => /^-./.test(word))
      ? [...written(own), "--", ...operands]
      : isOpen
        ? [...operands, ...written(own)]
        : [...written(own), ...operands];
  const leading = words.flatMap(([word], depth) => [...written(at(depth)), word as string]);
  return [program, ...[...leading, ...ending].map(quote)].join(" ");
}
