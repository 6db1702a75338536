import type { Help } from "./read.js";
import { leadingWords } from "./usage.js";

/**
 * The program's name as its own help calls it. Further words belong to it, as in `python -m kiln` or `kiln jobs`, only
 * where flags or subcommands follow them: a last plain word may as well be an argument.
 */
export function programOf({ usages, commands }: Help): string | undefined {
  const [first] = usages;
  const words = first ? leadingWords(first) : [];
  if (!first || words.length === 0 || words[0] === "command") return undefined;
  const listed = new Set(commands.flatMap(({ names }) => names));
  const isShared = (word: string, at: number): boolean =>
    !listed.has(word) && !/^(?:sub)?command$/.test(word) && usages.every((usage) => leadingWords(usage)[at] === word);
  const unshared = words.findIndex((word, at) => at > 0 && !isShared(word, at));
  const next = first.text.split(/\s+/)[words.length] ?? "";
  const isFollowed = /^\[-|option|flag|command/i.test(next) || words[1] === "-m";
  const length = unshared > 0 ? unshared : isFollowed ? words.length : 1;
  return words
    .slice(0, length)
    .join(" ")
    .replace(/^\S*[\\/]/, "");
}
