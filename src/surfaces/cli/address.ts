import type { Corpus } from "../../records/corpus.js";

/** The made-up address of a command's help: `cli://program/`, and `cli://program/jobs/add` below it. */
export const addressOf = (words: readonly string[]): string => `cli://program/${words.join("/")}`;

export const wordsAt = (url: string): string[] => url.split("/").slice(3).filter(Boolean);

/** Help holds no links, so a reader is given one to each subcommand that it lists. */
export function subcommandLinks({ receipts }: Corpus, page: string): { url: string; text: string }[] {
  const above = wordsAt(page).join(" ");
  return receipts.flatMap(({ url }) => {
    const words = wordsAt(url);
    const isUnder = words.length > 0 && words.slice(0, -1).join(" ") === above && words.at(-1) !== "help";
    return isUnder ? { url, text: `${words.at(-1)} --help` } : [];
  });
}
