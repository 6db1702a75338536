// The tree of commands that a corpus of help gives, each with what its page says.
import type { Corpus, Doc } from "../../records/corpus.js";
import type { Citation } from "../../records/task.js";
import { wordsAt } from "../../surfaces/cli/address.js";
import type { Listed } from "../../surfaces/cli/help/commands.js";
import { type Help, readHelp } from "../../surfaces/cli/help/read.js";
import { cite } from "../pages/citation.js";

export interface Command {
  /** For each subcommand word, the listed spelling and then its aliases. */
  words: string[][];
  parent: Command | undefined;
  /** Its line in its parent's list. */
  listed: Listed | undefined;
  listing: Citation;
  /** Undefined where it has no help of its own, or that was not read. */
  page: { doc: Doc; help: Help } | undefined;
  /** It printed the help of a command above it, so its line in the list is all that there is. */
  isListedOnly: boolean;
  /** Other words that call it, as its help gives them: `["jobs", "ls"]`. */
  synonyms: string[][];
}

export const wordsOf = ({ words }: Pick<Command, "words">): string[] => words.map(([word]) => word as string);

/** From a section or a line headed "aliases". Each is a word, or a whole command. */
function aliasesOn({ sections }: Help): string[][] {
  const lists = sections.flatMap(({ heading, lines }) =>
    /^alias(?:es)?$/i.test(heading)
      ? lines.filter(({ indent }) => indent > 0).map(({ text }) => text)
      : lines.flatMap(({ text, indent }) => (indent === 0 && /^alias(?:es)?: (.+)$/i.exec(text)?.[1]) || []),
  );
  return lists
    .flatMap((list) => list.split(/,\s*/))
    .filter((alias) => /^[\w.:-]+(?: [\w.:-]+)*$/.test(alias))
    .map((alias) => alias.split(" "));
}

/** The program first, and each command before those under it. */
export function commandsOf({ receipts }: Pick<Corpus, "receipts">, docs: readonly Doc[]): Command[] {
  const pages = new Map(docs.filter(({ kind }) => kind === "help").map((doc) => [wordsAt(doc.url).join(" "), doc]));
  const copies = new Map(
    receipts
      .filter(({ outcome }) => outcome === "duplicate")
      .map(({ url, detail }) => [wordsAt(url).join(" "), wordsAt(detail?.split(" ").at(-1) ?? "")]),
  );
  const root = pages.get("");
  if (!root) return [];
  const listing = cite(root, { start: 0, end: root.text.length });
  const page = { doc: root, help: readHelp(root.text, []) };
  const commands: Command[] = [
    { words: [], parent: undefined, listed: undefined, listing, page, isListedOnly: false, synonyms: [] },
  ];
  const byPath = new Map<string, Command>();
  for (const parent of commands) {
    const taken = new Set(parent.page?.help.commands.flatMap(({ names }) => names));
    for (const listed of parent.page?.help.commands ?? []) {
      const [above, word] = [wordsOf(parent), listed.names[0] as string];
      if (word === "help") continue;
      const words = [...above, word];
      const path = words.join(" ");
      const original = copies.get(path);
      const isListedOnly = original?.every((each, at) => words[at] === each) ?? false;
      const twin = original && !isListedOnly ? byPath.get(original.join(" ")) : undefined;
      const doc = pages.get(path);
      const help = doc && readHelp(doc.text, words);
      const aliases = help ? aliasesOn(help) : [];
      const own = aliases.flatMap(([alias = "", ...rest]) => (rest.length === 0 && !taken.has(alias) ? alias : []));
      const programWords = root.title.split(" ").length;
      const command: Command = {
        words: [...parent.words, [...new Set([...listed.names, ...own])]],
        parent,
        listed,
        listing: cite(parent.page?.doc as Doc, listed),
        page: doc && help && { doc, help },
        isListedOnly,
        synonyms: aliases.flatMap((alias) => {
          if (alias.length === 1) return taken.has(alias[0] as string) ? [[...above, ...alias]] : [];
          return alias.slice(0, programWords).join(" ") === root.title ? [alias.slice(programWords)] : [];
        }),
      };
      if (twin) command.synonyms.push(wordsOf(twin));
      byPath.set(path, command);
      commands.push(command);
    }
  }
  return commands;
}
