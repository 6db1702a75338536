import type { Verdict } from "../verdict.js";
import { identifiersIn } from "./identifiers.js";
import { gradeValue } from "./value.js";

/** `errors[0].message`, `errors[].message` and `errors.message` are one field. */
const withoutIndexes = (name: string): string => name.replace(/\[(?:\d*|i|n)\]/g, "");

/** Parameter and field names keep their case. */
export function gradeName(text: string, expected: string[]): Verdict {
  const rights = expected.map(withoutIndexes);
  const distinctive = expected.filter((name) => !/^[a-z]+$/i.test(name));
  const looksLikeName = (token: string): boolean => /[_[.$]|^[a-z]+[A-Z]/.test(token) || distinctive.includes(token);
  return gradeValue(text, {
    noun: "name",
    wanted: expected,
    mentions: identifiersIn(text, looksLikeName),
    accepts: (name) => rights.includes(withoutIndexes(name)),
  });
}
