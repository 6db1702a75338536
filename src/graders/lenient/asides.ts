import type { Mention } from "../../util/numerals.js";

const EXAMPLE = /\b(?:e\.g\.|for example|for instance|examples?:|as in\b)/i;
const ROLE = /\b(default|max|min)(?:s|imum)?\b(?: [a-z]+){0,3}:? `?$/i;
const REACH = 80;

/** Where the first example after `from` starts; the end of the text if there is none. */
export function firstExample(text: string, from: number): number {
  const found = text.slice(from).search(EXAMPLE);
  return found < 0 ? text.length : from + found;
}

/**
 * The claims less those that only comment on the first: a parameter in an example request, or a number that is given
 * another role ("the default is 20") in brackets or after a bare answer. Graders do not see the question, so two
 * roles that are stated alike both stay.
 */
export function withoutAsides<T>(text: string, claims: Mention<T>[]): Mention<T>[] {
  const [first, ...others] = claims;
  if (!first) return [];
  const leadOf = (at: number): string => text.slice(Math.max(0, at - REACH), at);
  const roleAt = (at: number): string | undefined => ROLE.exec(leadOf(at))?.[1]?.toLowerCase();
  const isBare = /^[`"]?$/.test(leadOf(first.at)) && /^[`"]?(?:\.\s|\n)/.test(text.slice(first.at + first.text.length));
  const example = firstExample(text, first.at);
  const isAside = ({ at, value }: Mention<T>): boolean => {
    const lead = leadOf(at);
    if (/\b(?:or|but|however|actually)\b/i.test(text.slice(Math.max(first.at, at - REACH), at))) return false;
    if (at > example && /[?&](?:[\w.[\]-]+=)?$/.test(lead)) return true;
    const role = roleAt(at);
    const hasOtherRole = typeof value === "number" && role !== undefined && role !== roleAt(first.at);
    return hasOtherRole && (isBare || /\([^()]*$/.test(lead));
  };
  return [first, ...others.filter((claim) => !isAside(claim))];
}
