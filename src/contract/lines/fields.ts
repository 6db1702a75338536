// What a command's form says of each flag and argument.

import type { Operation } from "../../records/contract.js";
import type { Flag, Form, Positional, Syntax } from "../../records/form.js";
import { isObject } from "../../util/objects.js";

export type CommandForm = Form & { syntax: Syntax };

export const isCommand = <F extends Form>(form: F): form is F & CommandForm => form.syntax !== undefined;

/** A command that only leads to others does nothing that a goal could ask for. */
export const isAskable = ({ forms }: Operation): boolean => forms.some(({ syntax }) => syntax && !syntax.group);

export interface Field {
  description: string;
  /** The only values that it takes; empty where any will do. */
  choices: string[];
  /** What stands for its value in the help. */
  placeholder: string;
  type: unknown;
  usual: unknown;
  required: boolean;
}

const recordOf = (value: unknown): Record<string, unknown> => (isObject(value) ? value : {});

export function fieldOf({ bodies }: Form, name: string): Field {
  const body = recordOf(bodies[0]?.schema);
  const properties = recordOf(body.properties);
  const schema = recordOf(Object.hasOwn(properties, name) && properties[name]);
  const item = schema.type === "array" ? recordOf(schema.items) : schema;
  return {
    description: typeof schema.description === "string" ? schema.description : "",
    choices: Array.isArray(item.enum) ? item.enum.map(String) : [],
    placeholder: typeof schema.title === "string" ? schema.title : "",
    type: item.type,
    usual: schema.default,
    required: Array.isArray(body.required) && body.required.includes(name),
  };
}

export const isLong = (spelling: string): boolean => spelling.length > 2;

/** The long spelling, where there is one. */
export const fullest = (spellings: readonly string[]): string | undefined => spellings.find(isLong) ?? spellings[0];

export const shownAs = ({ spellings, negations = [], name }: Flag): string =>
  fullest(spellings) ?? fullest(negations) ?? name;

/** The program and its subcommand's words. */
export const commandOf = ({ program, words }: Syntax): string => [program, ...words.map(([word]) => word)].join(" ");

/** With one of these, a program prints something about itself and does nothing else. */
export const isAside = ({ spellings, arity }: Flag): boolean =>
  spellings.some(
    (spelling) => /^--?help$/.test(spelling) || (arity !== "one" && /^--?(?:version|usage)$/.test(spelling)),
  );

/** The field that a person or a model means by `--dry-run`, `dry_run`, `<FILE>...` or `host:path`. */
export function inputNamed({ flags, positionals }: Syntax, given: string): string | undefined {
  const [bare = ""] = given.replace(/^[-<[]+/, "").split(/[\s=,>\]]|\.\.\./, 1);
  const loose = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "");
  const byFlag = flags.find(({ spellings, negations = [] }) =>
    [...spellings, ...negations].some((spelling) => spelling.replace(/^-+/, "") === bare.replaceAll("_", "-")),
  );
  const byPlace = (said: string): Positional | undefined => positionals.find(({ name }) => loose(name) === loose(said));
  // An argument's whole name outranks a flag that is spelled as its first word, or as what its brackets hold.
  const whole = given.startsWith("-") || (byFlag && given === bare) ? undefined : byPlace(given);
  const part = byPlace(bare) ?? byPlace(/[\p{L}_][\p{L}\p{N}_.-]*/u.exec(bare)?.[0] ?? "");
  return ([...flags, ...positionals].find(({ name }) => name === given) ?? whole ?? byFlag ?? part)?.name;
}
