// A command's flags and positionals, and the form that they make.

import type { CitedForm, Provenance } from "../../records/contract.js";
import type { Flag, Positional, Syntax } from "../../records/form.js";
import type { Citation } from "../../records/task.js";
import { groupBy } from "../../util/collections.js";
import { spellingsOf } from "../lines/parse.js";

export interface Said {
  description: string;
  required: boolean;
  /** What stands for its value in the help. */
  placeholder?: string | undefined;
  choices?: string[] | undefined;
  default?: string | undefined;
  citation: Citation;
}

export type FlagInput = Said & Omit<Flag, "name">;
export type PositionalInput = Said & Positional;

/** One way to call a command, as one usage line gives it. */
export interface Way {
  positionals: PositionalInput[];
  /** A spelling of each flag that it requires. */
  required: string[];
}

/** What the help says of one command. */
export interface Inputs {
  flags: FlagInput[];
  ways: Way[];
  complete: Syntax["complete"];
  /** It does nothing without a subcommand. */
  isGroup: boolean;
}

const INTEGER = /^(?:integer|u?int\d*|n|num|count)$/i;
const NUMBER = /^(?:float\d*|number)$/i;

function valueSchemaOf({ placeholder = "", choices, default: preset }: Said): Record<string, unknown> {
  if (choices)
    return {
      type: "string",
      enum: choices,
      ...(preset !== undefined && choices.includes(preset) && { default: preset }),
    };
  const isNumeric = preset === undefined || /^-?\d+(?:\.\d+)?$/.test(preset);
  const isWhole = INTEGER.test(placeholder) && !preset?.includes(".");
  const type = !isNumeric ? "string" : isWhole ? "integer" : NUMBER.test(placeholder) ? "number" : "string";
  return { type, ...(preset !== undefined && { default: type === "string" ? preset : Number(preset) }) };
}

function schemaOf(said: Said, kind: "switch" | "value" | "list"): Record<string, unknown> {
  const { description, placeholder, default: preset } = said;
  const about = { ...(description && { description }), ...(placeholder && !said.choices && { title: placeholder }) };
  if (kind === "switch")
    return {
      type: "boolean",
      ...about,
      ...(/^(?:true|false)$/i.test(preset ?? "") && { default: /^t/i.test(preset ?? "") }),
    };
  if (kind === "value") return { ...valueSchemaOf(said), ...about };
  return { type: "array", items: valueSchemaOf({ ...said, default: undefined }), ...about };
}

const kindOf = ({ arity, repeats }: FlagInput): "switch" | "value" | "list" =>
  arity === "none" ? "switch" : arity === "many" || repeats ? "list" : "value";

/** What decides which lines a way takes. */
export const shapeOf = ({ positionals, required }: Way): string =>
  JSON.stringify([positionals.map((each) => [each.required, each.many, each.choices]), required.toSorted()]);

/** At least one. */
export function distinctWays(ways: readonly Way[]): Way[] {
  const distinct = [...groupBy(ways, shapeOf).values()].map(([way]) => way as Way);
  return distinct.length > 0 ? distinct : [{ positionals: [], required: [] }];
}

/** A spelling means what the first flag that has it says. */
function distinctFlags(flags: readonly FlagInput[]): FlagInput[] {
  const taken = new Set<string>();
  return flags.flatMap((flag) => {
    const [spellings = [], negations = []] = [flag.spellings, flag.negations].map((some) =>
      some?.filter((each) => !taken.has(each)),
    );
    const hadLong = flag.spellings.some((each) => each.startsWith("--") && taken.has(each));
    if (spellings.length === 0 || hadLong) return [];
    for (const each of spellingsOf(flag)) taken.add(each);
    return { ...flag, spellings, negations };
  });
}

/** `inputs` has the inherited flags after its own. */
export function formOf(
  path: string,
  call: Pick<Syntax, "program" | "words">,
  inputs: Omit<Inputs, "ways"> & Way,
  provenance: Provenance,
): CitedForm {
  const fields = new Map<string, { said: Said; schema: Record<string, unknown> }>();
  const field = (wanted: string, said: Said, kind: "switch" | "value" | "list"): string => {
    let name = wanted === "__proto__" ? "proto" : wanted;
    for (let n = 2; fields.has(name); n++) name = `${wanted}-${n}`;
    fields.set(name, { said, schema: schemaOf(said, kind) });
    return name;
  };
  // A dot in a value's name would mean a nested field.
  const plain = (name: string): string => name.replace(/^-+/, "").replace(/[\s.]+/g, "-");
  const flags = distinctFlags(inputs.flags).map((input): Flag => {
    const { spellings, negations, arity, repeats, joined, inherited, depth } = input;
    const required = input.required || spellings.some((each) => inputs.required.includes(each));
    const wanted = plain(spellings.find((each) => each.startsWith("--")) ?? (spellings[0] as string));
    return {
      name: field(wanted, { ...input, required }, kindOf(input)),
      spellings,
      ...(negations?.length && { negations }),
      arity,
      ...(repeats && { repeats }),
      ...(joined && { joined }),
      ...(inherited && { inherited }),
      ...(depth !== undefined && { depth }),
    };
  });
  const positionals = inputs.positionals.map((input): Positional => {
    const { name, required, many, remainder } = input;
    return {
      name: field(plain(name), input, many ? "list" : "value"),
      required,
      many,
      ...(remainder && { remainder }),
    };
  });
  const required = [...fields].filter(([, { said }]) => said.required).map(([name]) => name);
  const properties = Object.fromEntries([...fields].map(([name, { schema }]) => [name, schema]));
  const { complete } = inputs;
  return {
    method: "command",
    path,
    access: null,
    parameters: [],
    bodies: [
      {
        mediaType: "application/json",
        schema: { type: "object", properties, ...(required.length > 0 && { required }) },
      },
    ],
    bodyRequired: required.length > 0,
    complete: { query: false, body: complete.flags && complete.positionals },
    syntax: { ...call, flags, positionals, complete, ...(inputs.isGroup && { group: true }) },
    ...provenance,
    fields: Object.fromEntries([...fields].map(([name, { said }]) => [name, said.citation])),
  };
}
