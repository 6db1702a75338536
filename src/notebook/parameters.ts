import { basename, resolve } from "node:path";
import { didYouMean, InputError } from "../util/errors.js";
import { readBytes } from "../util/files.js";
import { sha256 } from "../util/hash.js";
import type { Parameter, ParameterSet, ParameterValue } from "./notebook.js";

export type ParameterValues = Record<string, ParameterValue | undefined>;

function numberValue(name: string, text: string, { min = -Infinity, max = Infinity, whole }: Parameter): number {
  const value = text.trim() === "" ? Number.NaN : Number(text);
  if (Number.isFinite(value) && value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
  const bounds = [min > -Infinity && ` from ${min}`, max < Infinity && ` up to ${max}`].filter(Boolean).join("");
  throw new InputError(`The parameter ${name} is "${text}". Give a ${whole ? "whole " : ""}number${bounds}.`);
}

function parsedValue(name: string, text: string, parameter: Parameter, folder: string): ParameterValue {
  if (typeof parameter.default === "number") return numberValue(name, text, parameter);
  const isSwitch = typeof parameter.default === "boolean";
  const choices = isSwitch ? ["true", "false"] : parameter.choices;
  if (choices && !choices.includes(text)) {
    throw new InputError(`The parameter ${name} is "${text}". Give one of: ${choices.join(", ")}.`);
  }
  if (isSwitch) return text === "true";
  return parameter.file ? resolve(folder, text) : text;
}

/** The given values, checked against their declarations. Files are found from `folder`. */
export function parseParameters(declared: ParameterSet, given: ParameterValues, folder: string): ParameterValues {
  const names = Object.keys(declared);
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const known = names.length > 0 ? `Its parameters are: ${names.join(", ")}.` : "It takes none.";
    throw new InputError(`This study has no parameter "${unknown}".${didYouMean(unknown, names)} ${known}`);
  }
  return Object.fromEntries(
    Object.entries(given).map(([name, value]) => {
      return [
        name,
        value === undefined ? undefined : parsedValue(name, String(value), declared[name] as Parameter, folder),
      ];
    }),
  );
}

/** The values as a page records them. A file's path means nothing on another machine, but its hash does. */
export function recordParameters(
  declared: ParameterSet,
  values: ParameterValues,
): Record<string, ParameterValue | null> {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => {
      if (typeof value !== "string" || !declared[name]?.file) return [name, value ?? null];
      return [name, `${basename(value)} (SHA-256 ${sha256(readBytes(value))})`];
    }),
  );
}
