import type { Key } from "../../records/form.js";
import type { CallTruth } from "../../records/truth.js";
import { excerpt } from "../../util/text.js";
import { requiredInputs } from "../review/required.js";

const LONGEST_VALUE = 120;

type Rows = [label: string, items: string[]][];

const shown = (name: string, value: unknown): string => excerpt(`${name} = ${JSON.stringify(value)}`, LONGEST_VALUE);
const filled = (rows: Rows): Rows => rows.filter(([, items]) => items.length > 0);

export function describeToolKey({ forms, values, definitions }: Key): Rows {
  const required = forms.slice(0, 1).flatMap((form) => requiredInputs(form, definitions));
  return filled([
    ["Tools", forms.map(({ path }) => path)],
    ["Required arguments", required.map(({ name }) => name)],
    ["Values to send", values.map(({ name, value }) => shown(name, value))],
  ]);
}

/** What a call must be, in words. */
export function describeCall({ tool, arguments: given = {}, key }: CallTruth): Rows {
  if (key) return describeToolKey(key);
  return filled([
    ["Tools", [tool ?? "none"]],
    ["Values to send", Object.entries(given).map(([name, value]) => shown(name, value))],
  ]);
}
