import { commandOf, fieldOf, isCommand, shownAs } from "../../contract/lines/fields.js";
import type { Key } from "../../records/form.js";

/** A command's key in words, as labels with their lines. */
export function describeLineKey({ forms, values }: Key): [string, string[]][] {
  const commands = forms.filter(isCommand);
  const [form] = commands;
  if (!form) return [];
  const { flags, positionals, complete } = form.syntax;
  const given = values.map(({ name, value }) => {
    const flag = flags.find((each) => each.name === name);
    const spellings = value === false && flag?.negations ? flag.negations : flag?.spellings;
    const place = spellings?.join(" or ") ?? `argument ${name}`;
    return value === true || (value === false && flag?.negations) ? place : `${place} = ${JSON.stringify(value)}`;
  });
  const required = [
    ...flags.filter(({ name }) => fieldOf(form, name).required).map(shownAs),
    ...positionals.filter((each) => each.required && complete.positionals).map(({ name }) => `argument ${name}`),
  ];
  const rows: [string, string[]][] = [
    ["Command", commands.map(({ syntax }) => commandOf(syntax))],
    ["Required", required],
    ["Values", given],
    ["Other flags", [complete.flags ? "any that the help lists" : "any, since the help may not list all"]],
  ];
  return rows.filter(([, lines]) => lines.length > 0);
}
