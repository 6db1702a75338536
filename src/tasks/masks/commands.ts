// Masks for a command-line tool. A short flag has no room for a tag and stays, so memory may still supply it: a twin
// that a model passes so, closed-book, is known like any other task.
import { type CommandForm, commandOf, fieldOf, isAside, isCommand } from "../../contract/lines/fields.js";
import { commandsOf } from "../../contract/lines/key.js";
import { spellingsOf } from "../../contract/lines/parse.js";
import { writeLine } from "../../contract/lines/write.js";
import type { Account } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { Key, Syntax } from "../../records/form.js";
import type { Task } from "../../records/task.js";
import { distinct } from "../../util/collections.js";
import { type Mask, Masker } from "./apply.js";
import { flagMaskName } from "./command-names.js";
import { Tags, withTag } from "./tags.js";

const choicesOf = (form: CommandForm): string[] =>
  [...form.syntax.flags, ...form.syntax.positionals].flatMap(({ name }) => fieldOf(form, name).choices);

/** The words that some command's own help, or the list that leads to it, would still show bare. */
function unshown({ operations }: Account, docs: readonly Doc[], masks: Mask[]): Set<string> {
  const masker = new Masker(masks);
  const namesIn = (text = ""): string[] => masker.insertions(text).map(({ name }) => name);
  const bare = operations.flatMap(({ forms, listing }) =>
    forms.filter(isCommand).flatMap(({ syntax, citations }) => {
      const names = syntax.words.map(([word]) => `${syntax.program} ${word}`);
      const own = namesIn(docs.find(({ url }) => url === citations[0]?.url)?.text);
      const line = namesIn(commandOf(syntax));
      const page = docs.find(({ url }) => url === listing.url)?.text ?? "";
      const listed = namesIn(page.slice(page.lastIndexOf("\n", listing.start) + 1, listing.end));
      return [
        ...names.filter((name) => !line.includes(name)),
        ...names.slice(-1).filter((name) => !own.includes(name) || !listed.includes(name)),
      ];
    }),
  );
  return new Set(bare);
}

/** Masks for every long flag, and for the subcommands that can be told from prose wherever a reader looks them up. */
export function commandMasks(account: Account, docs: readonly Doc[], seed: string, otherText: string): Mask[] {
  const forms = commandsOf(account);
  const tags = new Tags(seed, [...docs.map(({ text }) => text), otherText]);
  const flags = forms
    .flatMap(({ syntax }) => syntax.flags.filter((flag) => !isAside(flag)).flatMap(spellingsOf))
    .flatMap((spelling) => flagMaskName(spelling) ?? []);
  // An allowed value is listed just as a command is.
  const staying = new Set(["help", ...forms.flatMap(choicesOf)]);
  const words = forms.flatMap(({ syntax }) => syntax.words.flatMap(([word = ""]) => (staying.has(word) ? [] : word)));
  const program = forms[0]?.syntax.program;
  let masks = distinct(words).map((word): Mask => [`${program} ${word}`, `${program} ${withTag(word, tags.of(word))}`]);
  // A word that stays bare hides those that follow it.
  for (let before = Infinity; masks.length < before; ) {
    const bare = unshown(account, docs, masks);
    before = masks.length;
    masks = masks.filter(([name]) => !bare.has(name));
  }
  return [...distinct(flags).map((name): Mask => [name, withTag(name, tags.of(name))]), ...masks];
}

function maskSyntax(syntax: Syntax, { mask }: Masker): Syntax {
  const maskWord = (word: string): string => mask(`${syntax.program} ${word}`).slice(syntax.program.length + 1);
  return {
    ...syntax,
    // The help may show an alias either way.
    words: syntax.words.map(([word = "", ...aliases]) => [
      ...new Set([maskWord(word), ...aliases.flatMap((alias) => [alias, maskWord(alias)])]),
    ]),
    flags: syntax.flags.map((flag) => ({
      ...flag,
      spellings: flag.spellings.map(mask),
      ...(flag.negations && { negations: flag.negations.map(mask) }),
    })),
  };
}

/** The names of fields stay, since no answer holds them. */
function maskKey(key: Key, masker: Masker): Key {
  const forms = key.forms.filter(isCommand).map((form) => ({ ...form, syntax: maskSyntax(form.syntax, masker) }));
  const program = `${forms[0]?.syntax.program} `;
  const rivals = key.rivals.map((rival) => ({
    ...rival,
    path: masker.mask(program + rival.path).slice(program.length),
  }));
  return { ...key, forms, rivals };
}

/** As `maskAsked`, for a task whose answer is a command line. */
export function maskCommand(
  task: Extract<Task, { grader: "command" }>,
  masker: Masker,
): { task: Task; unknown: string[] } | undefined {
  const { key: plain, command } = task.expected;
  const values = plain.values.flatMap(({ value }) => [value].flat().map(String));
  if (values.some((value) => masker.mask(value) !== value)) return undefined;
  const key = maskKey(plain, masker);
  const namesIn = (text: string): string[] => masker.insertions(text).map(({ name }) => name);
  const given = new Set(namesIn(task.question));
  return {
    task: {
      ...task,
      expected: { command: masker.mask(command), key },
      question: masker.mask(task.question),
      reference: writeLine(key),
    },
    unknown: [...new Set(namesIn(writeLine(plain)))].filter((name) => !given.has(name)),
  };
}
