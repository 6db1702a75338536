// What one command's help gives a newcomer: its purpose, and the meanings of its flags and arguments.
import { type Account, isConfirmed, type Operation } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { Flag } from "../../records/form.js";
import type { CommandNeed } from "../../records/surfaces/cli.js";
import type { Questionnaire } from "../author/parsed/dialect.js";
import { agreeList, agreeQuote, type Readings } from "../author/parsed/needs.js";
import { type Finding, homeOf, isMet, missing, shareOf, stated, undetermined } from "../needs/finding.js";
import { saysSomething } from "../needs/inputs.js";
import { contentWords, splitWords, stem } from "../words.js";
import { type CommandForm, fieldOf, inputNamed, isAside, isCommand, shownAs } from "./fields.js";
import { commandsOf, isBelow } from "./key.js";
import { otherLines, pagesOf, spelled } from "./layout.js";

export const COMMAND_QUESTIONS: Questionnaire = {
  quotes: { purpose: "tells a newcomer what the command does, on its own page or where it is listed" },
  lists: {
    unclear:
      "the command's own flags and arguments, as the help spells them, whose meaning a newcomer could not tell from their names and all that the pages say",
  },
};

const NO_PURPOSE = "The help does not say what the command does.";

/** An inherited flag counts for the command that lists it. */
const ownFlags = ({ syntax }: CommandForm): Flag[] => syntax.flags.filter((flag) => !flag.inherited && !isAside(flag));

function saysMore(text: string, name: string): boolean {
  const named = new Set(splitWords(name).map(stem));
  return saysSomething(text) && contentWords(text).some((word) => !named.has(stem(word)));
}

/** Whether an author could tell more than structure does. */
export function isOpen({ forms, summaries, description, path }: Operation): boolean {
  const form = forms.find(isCommand);
  if (!form) return false;
  const inputs = [...ownFlags(form), ...form.syntax.positionals];
  return (
    !saysMore(`${summaries.join(" ")} ${description}`, path) ||
    inputs.some(({ name }) => !saysMore(fieldOf(form, name).description, name))
  );
}

function purposeOf(operation: Operation, prose: string[], isSure: boolean): Finding {
  const { summaries, description, listing } = operation;
  const [said] = [...summaries, description].filter(saysSomething);
  const home = homeOf(operation);
  if (said !== undefined) {
    const isListed = splitWords(listing.quote).join(" ").includes(splitWords(said).join(" "));
    return stated("rules", "The help describes it.", isListed ? listing : home);
  }
  return prose.length === 0 && isSure
    ? missing("rules", NO_PURPOSE, home)
    : undetermined("rules", "No summary was found, but the help has other text that may give one.", home);
}

/** An argument is often explained in passing, or by its name, so only an author can find one unexplained. */
function meaningsOf(operation: Operation, form: CommandForm, prose: string[], unclear: string[] | undefined): Finding {
  const [flags, { positionals, complete }, home] = [ownFlags(form), form.syntax, homeOf(operation)];
  const isBare = ({ name }: { name: string }): boolean => !saysSomething(fieldOf(form, name).description);
  if (unclear) {
    const names = new Set(unclear.map((name) => inputNamed(form.syntax, name)));
    const lacking = [
      ...flags.filter(({ name }) => names.has(name)).map(shownAs),
      ...positionals.filter(({ name }) => names.has(name)).map(({ name }) => name),
    ];
    return shareOf("author", flags.length + positionals.length, lacking, "no clear meaning", home);
  }
  const elsewhere = [...prose, ...form.syntax.flags.map(({ name }) => fieldOf(form, name).description)].join("\n");
  const lacking = flags.filter((flag) => isBare(flag) && !spelled(flag).test(elsewhere));
  const all = [...flags, ...positionals].filter((input) => !isBare(input)).length + lacking.length;
  const isUnjudged = all === 0 && (flags.length + positionals.length > 0 || !complete.flags);
  return isUnjudged
    ? undetermined("rules", "Rules cannot tell whether the help explains its inputs.", home)
    : shareOf("rules", all, lacking.map(shownAs), "no description", home);
}

/** A usage line may repeat a flag that only the command above describes. */
const explainedAbove = (account: Account, form: CommandForm): string[] =>
  commandsOf(account)
    .filter((above) => isBelow(form, above))
    .flatMap((above) => above.syntax.flags.filter(({ name }) => saysSomething(fieldOf(above, name).description)))
    .map(shownAs);

/** Undefined for a command whose help was not read. */
export function commandFindings(
  account: Account,
  operation: Operation,
  docs: readonly Doc[],
  readings: Readings | undefined,
): Record<CommandNeed, Finding> | undefined {
  const form = operation.forms.find(isCommand);
  if (!form) return undefined;
  const prose = pagesOf(docs, form.citations.slice(0, 1))
    .flatMap(otherLines)
    .map(({ quote }) => quote)
    .filter((line) => !/^[[<]|^(?:\S+ ){0,2}\S+:$|cli:\/\//.test(line));
  const read = readings && agreeQuote(readings, "purpose", NO_PURPOSE, homeOf(operation));
  const unclear = readings && agreeList(readings, "unclear");
  const meanings = meaningsOf(operation, form, [...prose, ...explainedAbove(account, form)], unclear);
  const isFair = isConfirmed(form) || form.syntax.complete.flags || (meanings.state === "stated" && isMet(meanings));
  return {
    purpose: read && read.state !== "undetermined" ? read : purposeOf(operation, prose, isConfirmed(form)),
    meanings: isFair ? meanings : undetermined("rules", "Its flags were not read surely.", homeOf(operation)),
  };
}
