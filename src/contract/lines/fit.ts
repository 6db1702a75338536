// Holds one reading of a command line against a form, and against a goal's values.
import type { Value } from "../../records/form.js";
import { excerpt } from "../../util/text.js";
import { isPlaceholder } from "../request/placeholder.js";
import { type CommandForm, fieldOf, isAside, shownAs } from "./fields.js";
import { dealt, type Parse, parsesOf } from "./parse.js";

const NUMBER = /^[-+]?(?:\d+\.?\d*|\.\d+)$/;

function valueFault(form: CommandForm, name: string, shown: string, value: string): string | undefined {
  const { choices, type } = fieldOf(form, name);
  if (isPlaceholder(value) || choices.includes(value)) return undefined;
  const given = JSON.stringify(excerpt(value, 60));
  if (choices.length > 0)
    return value.split(",").every((each) => choices.includes(each)) ? undefined : `${shown} does not take ${given}.`;
  const isNumber = type === "integer" || type === "number";
  return isNumber && !NUMBER.test(value) ? `${shown} takes a number, and is given ${given}.` : undefined;
}

/** The reading, with what it lacks, has too much of, or gives wrongly. */
function checked(form: CommandForm, parse: Parse): Parse {
  const { flags, positionals, complete } = form.syntax;
  const { given, surplus } = dealt(positionals, parse.operands);
  const [faults, doubts] = [[...parse.faults], [...parse.doubts]];
  for (const { flag, values } of parse.uses)
    faults.push(...values.flatMap((value) => valueFault(form, flag.name, shownAs(flag), value) ?? []));
  const isAsking = parse.uses.some(({ flag }) => isAside(flag));
  const lacking = flags.filter(
    (flag) => fieldOf(form, flag.name).required && !parse.uses.some((use) => use.flag === flag),
  );
  if (!isAsking) faults.push(...lacking.map((flag) => `The command needs ${shownAs(flag)}.`));
  const astray = [
    ...[...given].flatMap(([name, values]) => values.flatMap((value) => valueFault(form, name, name, value) ?? [])),
    ...positionals
      .filter(({ name, required }) => required && !isAsking && given.get(name)?.length === 0)
      .map(({ name }) => `The command needs the argument ${name}.`),
    ...surplus.map((word) => `The command has no place for ${JSON.stringify(excerpt(word, 60))}.`),
  ];
  if (complete.positionals) faults.push(...astray);
  else if (astray.length > 0) doubts.push("the help does not show its arguments surely");
  return { ...parse, faults, doubts };
}

/** The readings of the arguments as this command, the soundest first. */
export function fitsOf(form: CommandForm, words: readonly string[]): Parse[] {
  return parsesOf(form.syntax, words)
    .map((parse) => checked(form, parse))
    .sort((a, b) => a.faults.length - b.faults.length || a.doubts.length - b.doubts.length);
}

/** `./out/` and `out` are one place. */
const barePath = (text: string): string => text.replace(/^\.\/(?=.)|(?<=[^/])\/$/g, "");

const isSame = (wanted: unknown, given: string): boolean =>
  typeof wanted === "number"
    ? NUMBER.test(given) && Number(given) === wanted
    : barePath(String(wanted)) === barePath(given);

/** A list may be in any order, or joined by commas. */
function holds(wanted: unknown, given: readonly string[]): boolean {
  const items = [wanted].flat();
  const isAll = (words: readonly string[]): boolean =>
    words.length === items.length && items.every((item) => words.some((word) => isSame(item, word)));
  return isAll(given) || isAll(given.flatMap((word) => word.split(",")));
}

/** Whether a line that leaves the input out has this value all the same. */
export function isDefault(form: CommandForm, { name, value }: Value): boolean {
  const { usual } = fieldOf(form, name);
  const flag = form.syntax.flags.find((each) => each.name === name);
  // Where the value may be left out, a default may be what the bare flag means.
  const isPlain = flag ? flag.arity === "one" || flag.arity === "none" : form.syntax.complete.positionals;
  return isPlain && usual !== undefined && holds(value, [String(usual)]);
}

/** Why a reading does not carry a goal's value; undefined if it does. */
export function lackOf(form: CommandForm, { uses, operands }: Parse, wanted: Value): string | undefined {
  const [{ syntax }, { name, value }] = [form, wanted];
  const written = excerpt(JSON.stringify(value), 80);
  const flag = syntax.flags.find((each) => each.name === name);
  if (!flag) {
    const placed = dealt(syntax.positionals, operands).given.get(name) ?? [];
    if (placed.length === 0 && isDefault(form, wanted)) return undefined;
    const isThere = syntax.complete.positionals
      ? holds(value, placed)
      : [value].flat().every((item) => operands.some((word) => isSame(item, word)));
    return isThere ? undefined : `The line does not give ${written} as the argument ${name}.`;
  }
  const own = uses.filter((use) => use.flag === flag);
  // Of a flag that is given twice, the last counts.
  const last = own.at(-1);
  if (!last && isDefault(form, wanted)) return undefined;
  if (typeof value === "boolean") {
    const [said = "true"] = last?.values ?? [];
    const isOn = last?.on && !/^(?:false|no|off|never|none|0)$/i.test(said);
    return last && isOn === value ? undefined : `The line does not turn ${shownAs(flag)} ${value ? "on" : "off"}.`;
  }
  if (flag.arity === "none" && typeof value === "number")
    return own.length === value ? undefined : `The line does not give ${shownAs(flag)} ${value} times.`;
  const given = (flag.repeats || Array.isArray(value) ? own : own.slice(-1)).flatMap(({ values }) => values);
  return last?.on && holds(value, given) ? undefined : `The line does not give ${written} to ${shownAs(flag)}.`;
}
