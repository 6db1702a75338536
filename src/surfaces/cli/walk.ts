// Asks each listed subcommand for its help, the shallowest first and one at a time, and stops where that seems unsafe.
import type { Progress } from "../../util/progress.js";
import { count } from "../../util/text.js";
import type { Ask, Helped } from "./ask.js";
import type { Limits } from "./options.js";

export type Visit = { words: string[] } & (
  | ({ outcome: "page" } & Helped)
  /** It printed the help of the command with the words `of`. */
  | { outcome: "duplicate"; of: string[] }
  | { outcome: "failed"; detail: string; mayHaveRun: boolean }
  /** `isUnread` unless it is no command of the program's own. */
  | { outcome: "not-fetched"; detail: string; isUnread: boolean }
);
type Page = Extract<Visit, { outcome: "page" }>;

/** A program that ignores `--help` shows that on the first subcommand, so one that only reads goes first. */
const HARMLESS = /^(?:version|status|list|ls|info|show|whoami|get|search|check)$/;
const HELP_FLAG = /(?<![\w-])(?:--?help|-h)(?![\w-])/;
/** Once subcommands have given help, a few that do not are taken for exceptions. */
const MOST_EXCEPTIONS = 2;
const ADVICE = 'Where you know that one takes the flag, read it by itself with --cli "PROGRAM SUBCOMMAND"';

/** A program that does not know `--help` may print its usage all the same, and then run a subcommand that is given it. */
const knowsHelp = ({ text, help, exit }: Helped): boolean =>
  HELP_FLAG.test(
    exit === 0 ? text : [...help.usages.map((it) => it.text), ...help.flags.map((it) => it.term)].join(" "),
  );

/** What a command prints as it works may name flags, or a "Usage" of its own. */
const isSurelyHelp = ({ text, help, words }: Page): boolean =>
  /(?<![\w-])--help(?![\w-])/.test(text) ||
  help.flags.some(({ flag, lines }) => flag && lines.length > 0) ||
  help.usages.some((usage) => usage.text.split(/[\s|]+/).includes(words.at(-1) as string));

const listOf = ({ help }: Helped): string => help.commands.map(({ names }) => names[0]).join(" ");
const usageOf = ({ help }: Helped): string => help.usages.map(({ text }) => text).join("\n");

/** A command above may repeat its help after a line of complaint, or around the word that it was given. */
function originalOf(helped: Helped, words: readonly string[], pages: readonly Page[]): Page | undefined {
  const isAbove = (page: Page): boolean => page.words.every((word, at) => words[at] === word);
  const namesItself = usageOf(helped)
    .split(/[\s|]+/)
    .includes(words.at(-1) as string);
  const repeats = (page: Page): boolean =>
    listOf(page) === listOf(helped) && (!namesItself || usageOf(page) === usageOf(helped));
  return pages.find(
    (page) => page.text === helped.text || (isAbove(page) && (helped.text.includes(page.text) || repeats(page))),
  );
}

export async function walk(ask: Ask, limits: Limits, progress: Progress): Promise<Visit[]> {
  const deadline = performance.now() + limits.maxSeconds * 1000;
  const visits: Visit[] = [];
  const pages: Page[] = [];
  const queue: string[][] = [[]];
  let exceptions = 0;
  // Whether some subcommand was run, and whether one surely answered with help.
  let [hasTried, isHeeded] = [false, false];

  const barOf = (words: readonly string[]): string | undefined => {
    if (words.length === 0) return undefined;
    if (!knowsHelp(pages[0] as Page)) return `the program's help does not show that it knows --help. ${ADVICE}`;
    // One that failed may have refused the flag, or failed at its work.
    const isRisky = !isHeeded && hasTried && !HARMLESS.test(words.at(-1) as string);
    if (isRisky || exceptions > (isHeeded ? MOST_EXCEPTIONS : 0))
      return `an earlier subcommand seemed to ignore --help. ${ADVICE}`;
    if (words.length > limits.maxDepth) return `it lies past the limit of ${count(limits.maxDepth, "word")}`;
    if (visits.length >= 2 * limits.maxPages || pages.length >= limits.maxPages)
      return `the budget of ${count(limits.maxPages, "page")} was spent`;
    return performance.now() > deadline ? `the time limit of ${limits.maxSeconds} s was reached` : undefined;
  };

  const visit = async (words: string[]): Promise<Visit> => {
    // It may take `--help` for a topic, and open a manual or a browser.
    if (words.at(-1) === "help")
      return { words, outcome: "not-fetched", detail: "it only shows help", isUnread: false };
    const bar = barOf(words);
    if (bar) return { words, outcome: "not-fetched", detail: bar, isUnread: true };
    const answer = await ask(words);
    if ("fault" in answer) return { words, outcome: "failed", detail: answer.fault, mayHaveRun: answer.mayHaveRun };
    const original = originalOf(answer, words, pages);
    return original ? { words, outcome: "duplicate", of: original.words } : { words, outcome: "page", ...answer };
  };

  for (const words of queue) {
    progress.step("Reading help", visits.length, queue.length);
    const done = await visit(words);
    visits.push(done);
    if (done.outcome === "failed" && done.mayHaveRun) exceptions++;
    if (words.length > 0 && done.outcome !== "not-fetched") {
      hasTried = true;
      isHeeded ||= done.outcome === "page" ? isSurelyHelp(done) : done.outcome === "duplicate" && done.of.length === 0;
    }
    if (done.outcome !== "page") continue;
    pages.push(done);
    const listed = done.help.commands.map(({ names }) => names[0] as string);
    const ordered = listed.toSorted((a, b) => Number(HARMLESS.test(b)) - Number(HARMLESS.test(a)));
    for (const word of ordered) queue.push([...words, word]);
  }
  return visits;
}
