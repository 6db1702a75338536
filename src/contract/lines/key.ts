// The part of a contract that judges command lines for one goal.

import type { Account, Operation } from "../../records/contract.js";
import type { Flag, Key, Value } from "../../records/form.js";
import { isObject } from "../../util/objects.js";
import { excerpt } from "../../util/text.js";
import { bareForm } from "../validity/slice.js";
import { type CommandForm, commandOf, fieldOf, inputNamed, isAside, isCommand, shownAs } from "./fields.js";
import { fitsOf, lackOf } from "./fit.js";
import { readLine } from "./words.js";

/** Whether one command is reached through the other. */
export function isBelow({ syntax }: CommandForm, above: CommandForm): boolean {
  return commandOf(syntax).startsWith(`${commandOf(above.syntax)} `);
}

export const commandsOf = ({ operations }: Account): CommandForm[] =>
  operations.flatMap(({ forms }) => forms.filter(isCommand));

/** A form as lines are judged by it: a flag that a command above lists too may stand before the subcommand. */
export function judgedForm(form: CommandForm, all: readonly CommandForm[]): CommandForm {
  const above = all.filter((other) => isBelow(form, other)).flatMap(({ syntax }) => syntax.flags);
  const isShared = (flag: Flag): boolean => !flag.inherited && above.some((other) => shownAs(other) === shownAs(flag));
  const flags = form.syntax.flags.map((flag) => (isShared(flag) ? { ...flag, inherited: "global" as const } : flag));
  return { ...bareForm(form), syntax: { ...form.syntax, flags } };
}

/** Every task stores its key, so that leaves out the fields that take any word and have no default. */
function slim(form: CommandForm): CommandForm {
  const isTelling = ([name]: [string, unknown]): boolean => {
    const { choices, type, usual } = fieldOf(form, name);
    return choices.length > 0 || type === "integer" || type === "number" || usual !== undefined;
  };
  const bodies = form.bodies.map(({ mediaType, schema }) => {
    if (!isObject(schema) || !isObject(schema.properties)) return { mediaType, schema };
    const properties = Object.fromEntries(Object.entries(schema.properties).filter(isTelling));
    return { mediaType, schema: { ...schema, properties } };
  });
  return { ...form, bodies };
}

/** A value under its field's name. One that turns a negation on turns the field off. */
function named({ syntax }: CommandForm, given: Value): Value {
  const name = inputNamed(syntax, given.name) ?? given.name;
  const negations = syntax.flags.find((flag) => flag.name === name)?.negations ?? [];
  const isNegated =
    given.value === true && negations.some((each) => each.replace(/^-+/, "") === given.name.replace(/^-+/, ""));
  return { ...given, name, value: isNegated && name !== given.name ? false : given.value };
}

/** `others` are commands that meet the goal as well. The rivals are the commands below, whose words are no arguments. */
export function lineKeyOf(account: Account, operation: Operation, values: Value[], others: Operation[] = []): Key {
  const all = commandsOf(account);
  const own = [operation, ...others].flatMap(({ forms }) => forms.filter(isCommand));
  const below = all.filter((other) => own.some((form) => isBelow(other, form)) && !own.some((form) => form === other));
  const next = below.filter(({ syntax }) => own.some((form) => form.syntax.words.length + 1 === syntax.words.length));
  return {
    servers: [],
    ways: [],
    forms: own.map((form) => slim(judgedForm(form, all))),
    rivals: next.map(({ method, path }) => ({ method, path })),
    definitions: {},
    values: values.map((value) => (own[0] ? named(own[0], value) : value)),
  };
}

function faultsIn({ rivals, values }: Key, form: CommandForm, words: string[]): string[][] {
  const leading = form.syntax.words.map(([word]) => word);
  return fitsOf(form, words)
    .filter(({ operands: [first] }) => !rivals.some(({ path }) => path === [...leading, first].join(" ")))
    .map((parse) => [
      ...parse.faults,
      ...values.flatMap((value) => lackOf(form, parse, value) ?? []),
      ...parse.uses
        .filter(({ flag }) => isAside(flag) && !values.some(({ name }) => name === flag.name))
        .map(({ flag }) => `With ${shownAs(flag)}, the command does nothing else.`),
    ]);
}

/** Whether an answer is a valid line for the key's command, with each of the goal's values in its place. */
export function judgeLineKey(key: Key, text: string): { passed: boolean; extracted: string | null; reason: string } {
  const forms = key.forms.filter(isCommand);
  const [first] = forms;
  if (!first) return { passed: false, extracted: null, reason: "The key holds no command." };
  const words = readLine(text, first.syntax.program);
  if (typeof words === "string") return { passed: false, extracted: null, reason: words };
  const extracted = excerpt([first.syntax.program, ...words].join(" "), 200);
  const [closest] = forms.flatMap((form) => faultsIn(key, form, words)).sort((a, b) => a.length - b.length);
  if (!closest)
    return { passed: false, extracted, reason: `The line is another command than ${commandOf(first.syntax)}.` };
  const reason = closest[0] ?? `The line is valid${key.values.length > 0 ? " and carries the goal's values" : ""}.`;
  return { passed: closest.length === 0, extracted, reason };
}
