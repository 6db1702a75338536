// A program need not be typed, and no parser of flags has seen its arguments.

import { InputError } from "./errors.js";

export function requireChoice(name: string, value: string | undefined, choices: readonly string[]): void {
  if (value !== undefined && !choices.includes(value))
    throw new InputError(`There is no ${name} "${value}". Give one of: ${choices.join(", ")}.`);
}

/** Each is absent, or a whole number from 1 up. */
export function requireCounts(counts: Record<string, number | undefined>): void {
  for (const [name, value] of Object.entries(counts)) {
    if (value !== undefined && !(Number.isSafeInteger(value) && value >= 1))
      throw new InputError(`${name} is ${value}. Give a whole number from 1 up.`);
  }
}
