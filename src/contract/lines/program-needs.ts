// What a program's help gives a newcomer as a whole. Rules find what is plainly stated; the rest is for an author.
import { type Account, isConfirmed, type Operation } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { ProgramNeed } from "../../records/surfaces/cli.js";
import type { Citation } from "../../records/task.js";
import { escapeRegExp } from "../../util/text.js";
import type { GeneralQuestionnaire } from "../author/parsed/dialect.js";
import { agreeQuote, type Readings } from "../author/parsed/needs.js";
import { type Finding, missing, notApplicable, stated, undetermined } from "../needs/finding.js";
import { EXIT_WORDS, exitScope, listedExits } from "./exit-codes.js";
import { fieldOf, isAside, isCommand } from "./fields.js";
import { judgeLine } from "./judge.js";
import { commandsOf } from "./key.js";
import { otherLines } from "./layout.js";

const programPattern = (account: Account): string =>
  escapeRegExp(commandsOf(account)[0]?.syntax.program ?? account.api);
const ASKING =
  /prompt|interactiv|confirm|\bask|\byes\b|\binput\b|question|\btty\b|unattended|\bbatch|password|wizard|\bforce/i;

export const programQuestions = (account: Account): GeneralQuestionnaire => ({
  quotes: {
    example:
      "is one whole command line of this program, with real values where it takes any. A pattern of usage is none, nor is a line that asks for help",
    "exit-codes":
      "says what the program's exit statuses mean, in general or for most of its commands, so that a script can act on them. A remark on one flag is none, nor is one on a few of many commands",
    "machine-output":
      "shows how to get output that a program can read: JSON, CSV, a template, bare ids or a stable format, or that the output is such by default",
    reports: "shows that the purpose of some command is to list, show or report data",
    "no-prompts":
      "shows how to run without being asked anything, such as a flag that confirms in advance, or that questions come only on request",
    asks: "shows that some command stops to ask the user for something, unless told otherwise",
  },
  words: {
    example: new RegExp(String.raw`example|(?<![\w-])${programPattern(account)} \S`, "i"),
    "exit-codes": EXIT_WORDS,
    "machine-output": /json|csv|tsv|ya?ml|xml|machine|porcelain|pars[ae]|template|format|script|\bids?\b/i,
    reports: /\b(?:list|show|display|print|report|view|get)/i,
    "no-prompts": ASKING,
    asks: ASKING,
  },
});

const LACKS: Record<ProgramNeed, string> = {
  example: "The help shows no whole command line.",
  "exit-codes": "The help does not say what the exit codes mean, in general or for most commands.",
  "machine-output": "The program reports data, and its help names no output that a program can read.",
  "no-prompts": "The program may stop to ask, and its help names no way around that.",
};
/** The question that tells whether a need applies, and why it does not. */
const CONDITIONS: Partial<Record<ProgramNeed, [key: string, reason: string]>> = {
  "machine-output": ["reports", "By its help, no command reports data."],
  "no-prompts": ["asks", "By its help, no command stops to ask."],
};

const TOPICS = /^(?:topics|(?:\w+ )?help topics):?$/im;
const MACHINE_OUTPUT =
  /\bmachine[- ](?:read|pars)\w+|\b(?:output|print|emit)\w*\b[^.]{0,60}\b(?:json|csv)\b|\b(?:json|csv) output\b/i;
const NO_PROMPTS =
  /\b(?:do not|don't|never|without|disable|skip)\b[\w ]{0,20}\b(?:prompt|confirmation|ask)|\bnon-?interactive|\bassume\W+yes\b/i;

function flagSaying(account: Account, pattern: RegExp): Citation | undefined {
  for (const form of account.operations.flatMap(({ forms }) => forms.filter(isCommand))) {
    for (const flag of form.syntax.flags.filter(({ inherited }) => !inherited)) {
      const { description, choices } = fieldOf(form, flag.name);
      const said = `${flag.name} ${choices.join(" ")} ${description.replace(/\s+/g, " ")}`;
      const entry = pattern.test(said) && form.fields?.[flag.name];
      if (entry) return entry;
    }
  }
  return undefined;
}

const asStated = (citation: Citation | undefined): Finding =>
  citation
    ? stated("rules", "The help gives it.", citation)
    : undetermined("rules", "Rules found nothing on it, and only an author can tell that it is missing.");

/** Any example names the program with something after it, so help that never does so has none. */
function exampleOf(account: Account, docs: readonly Doc[]): Finding {
  const program = programPattern(account);
  const opens = new RegExp(`^(?:[$%>] )?${program} [^[<]+$`);
  const isHint = (text: string): boolean => /\bhelp\b|cli:\/\//.test(text);
  for (const lines of docs.map(otherLines)) {
    const heading = lines.findIndex(({ quote }) => /^examples?\b.{0,30}$/i.test(quote));
    const found = lines.find(({ quote }, at) => {
      const isShown = (heading >= 0 && at > heading) || quote.startsWith("$ ");
      return (
        isShown &&
        opens.test(quote) &&
        !isHint(quote) &&
        judgeLine(account, quote.split("  ")[0] as string).outcome !== "fail"
      );
    });
    if (found) return asStated(found);
  }
  const mention = new RegExp(String.raw`(?<![\w-])${program}\s+\S|example`, "i");
  const isPattern = (line: string): boolean => /^\s*(?:usage|or):.*[[<]/i.test(line);
  const mayHave = docs.some(({ text }) =>
    text.split("\n").some((line) => mention.test(line) && !isPattern(line) && !isHint(line)),
  );
  return mayHave ? asStated(undefined) : missing("rules", LACKS.example);
}

/** A quote on one flag or one command does not meet the need, and does not show that nothing else does. */
function withinScope(readings: Readings, isInScope: (passage: Citation) => boolean): Readings {
  return readings.map((answers) => {
    const { "exit-codes": quote, ...quotes } = answers?.quotes ?? {};
    return answers && quote && !isInScope(quote) ? { ...answers, quotes } : answers;
  }) as Readings;
}

/** Two readings that agree outrank a rule. A need with a condition is missing only where both show that it holds. */
function judged(need: ProgramNeed, ruled: Finding, readings: Readings | undefined): Finding {
  const read = readings && agreeQuote(readings, need, LACKS[need]);
  if (!readings || !read || read.state === "undetermined") return ruled;
  const [key, reason] = CONDITIONS[need] ?? [];
  if (read.state === "stated" || key === undefined || reason === undefined) return read;
  const signs = readings.map((answers) => answers?.quotes[key]);
  if (signs.every(Boolean)) return missing("author", LACKS[need], signs[0] as Citation);
  return signs.every((sign) => sign === null)
    ? notApplicable("author", reason)
    : undetermined("author", "Two readings did not settle whether it applies.");
}

export function programFindings(
  account: Account,
  docs: readonly Doc[],
  readings: Readings | undefined,
): Record<ProgramNeed, Finding> {
  // Help that lists topics, or a `--help` that takes one, has more to show than was read.
  const hasTopics =
    docs.some(({ text }) => TOPICS.test(text)) ||
    commandsOf(account).some(({ syntax }) => syntax.flags.some((flag) => isAside(flag) && flag.arity !== "none"));
  const isRead = ({ forms, path }: Operation): boolean =>
    forms.length > 0 || docs.some(({ title }) => title.endsWith(` ${path}`));
  // Where the program's own page could not be read, it may name subcommands that were never asked for help.
  const root = account.operations.flatMap(({ forms }) => forms).find(({ syntax }) => syntax?.words.length === 0);
  const isWalked = !root || isConfirmed(root) || root.syntax?.group === true;
  const isWhole = isWalked && !hasTopics && account.operations.every(isRead);
  const isInScope = exitScope(account, docs);
  const scoped = readings && withinScope(readings, isInScope);
  const settled = (need: ProgramNeed, ruled: Finding): Finding => {
    const finding = judged(need, ruled, scoped);
    return finding.state === "stated" || finding.state === "undetermined" || isWhole
      ? finding
      : undetermined(finding.source, "It may stand in help that was not read.");
  };
  return {
    example: settled("example", exampleOf(account, docs)),
    "exit-codes": settled("exit-codes", asStated(listedExits(docs).find(isInScope))),
    "machine-output": settled("machine-output", asStated(flagSaying(account, MACHINE_OUTPUT))),
    "no-prompts": settled("no-prompts", asStated(flagSaying(account, NO_PROMPTS))),
  };
}
