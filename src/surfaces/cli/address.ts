import { slug } from "../../records/ids.js";

/** The made-up address of a command's help: `cli://kiln/` for the program, and `cli://kiln/jobs/add` below it. */
export const addressOf = (api: string, words: readonly string[]): string =>
  `cli://${encodeURIComponent(slug(api))}/${words.join("/")}`;

export const wordsAt = (url: string): string[] => url.split("/").slice(3).filter(Boolean);
