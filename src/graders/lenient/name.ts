import type { Mention } from "../../util/numerals.js";
import { identifiersIn } from "./identifiers.js";

export function namesNamed(text: string, expected: string[]): Mention<string>[] {
  const distinctive = expected.filter((name) => !/^[a-z]+$/i.test(name));
  const looksLikeName = (token: string): boolean => /[_[.$]|^[a-z]+[A-Z]/.test(token) || distinctive.includes(token);
  return identifiersIn(text, looksLikeName);
}
