import type { Task } from "../../records/task.js";
import { type Masker, withInsertions } from "./apply.js";
import { maskCommand } from "./commands.js";
import { keysOf } from "./names.js";
import { isMarked } from "./position.js";
import { rewriteForm, rewriteTruth } from "./rewrite.js";
import { rewriteData, rewriteSchema } from "./schema.js";
import { type Insertion, isDistinctive, wordsOf } from "./tokens.js";

/** Those of a goal's values that masking would change: its `own`, and those that are the docs' `names`. */
function valuesOf(task: Task, masker: Masker): { own: string[]; names: string[] } {
  const [values, choices] = [new Set<string>(), new Set<string>()];
  rewriteTruth(task, (text, role) => {
    if (role === "value") values.add(text);
    if (role === "choice") choices.add(text);
    return text;
  });
  const changed = [...values].filter((value) => masker.mask(value) !== value);
  const isName = (value: string): boolean =>
    choices.has(value) || (isDistinctive(value) && masker.insertions(value)[0]?.name === value);
  return { own: changed.filter((value) => !isName(value)), names: changed.filter(isName) };
}

/** The fields of a goal's values that no schema declares, such as the keys of a free map. */
function undeclaredFields(task: Task): string[] {
  const [declared, given] = [new Set<string>(), new Set<string>()];
  const noting =
    (names: Set<string>) =>
    (text: string): string => {
      names.add(text);
      return text;
    };
  for (const { forms, definitions, values } of keysOf(task)) {
    for (const form of forms) rewriteForm(form, noting(declared));
    for (const schema of Object.values(definitions)) rewriteSchema(schema, noting(declared));
    for (const { name, value } of values) {
      if (!declared.has(name)) name.split(".").forEach(noting(given));
      rewriteData(value, (text) => text, noting(given));
    }
  }
  return [...given].filter((name) => !declared.has(name));
}

/** The docs never use a masked word as prose, but a question may. */
function namesIn(question: string, masker: Masker, values: string[]): Insertion[] {
  return masker
    .insertions(question)
    .filter(
      ({ name, ...span }) =>
        name.startsWith("/") || isDistinctive(name) || values.includes(name) || isMarked(question, span),
    );
}

/** Leaves out the tags that would fall within a value, as it stands in a sentence, in JSON or in a URL. */
function sparing(values: string[], text: string, insertions: Insertion[]): Insertion[] {
  const spellings = values.flatMap((value) => [
    value,
    JSON.stringify(value).slice(1, -1),
    encodeURIComponent(value.toWellFormed()),
  ]);
  return insertions.filter(({ start, end }) =>
    spellings.every((spelling) => {
      const at = text.lastIndexOf(spelling, start);
      return at < 0 || at + spelling.length < end;
    }),
  );
}

/**
 * The task with its question, truth and reference masked, and the masked names that only its answer holds.
 * Undefined where a value such as `created_at,asc` holds a name, which a reader might copy or might mask.
 */
export function maskAsked(task: Task, masker: Masker): { task: Task; unknown: string[] } | undefined {
  if (task.grader === "command") return maskCommand(task, masker);
  const { own, names } = valuesOf(task, masker);
  if (own.some((value) => masker.insertions(value).some(({ name }) => isDistinctive(name)))) return undefined;
  const inQuestion = sparing(own, task.question, namesIn(task.question, masker, names));
  const inReference = sparing(own, task.reference, masker.insertions(task.reference));
  const given = new Set(inQuestion.map(({ name }) => name.toLowerCase()));
  // A field that the goal names in plain words is the user's own, and a reader copies it untagged.
  const plain = wordsOf(task.question).filter((word) => masker.mask(word) !== word && !given.has(word.toLowerCase()));
  if (plain.length > 0 && undeclaredFields(task).some((field) => plain.includes(field))) return undefined;
  return {
    task: {
      ...rewriteTruth(task, (text, role) => (role === "value" && own.includes(text) ? text : masker.mask(text))),
      question: withInsertions(task.question, inQuestion),
      reference: withInsertions(task.reference, inReference),
    },
    unknown: [...new Set(inReference.map(({ name }) => name))].filter((name) => !given.has(name.toLowerCase())),
  };
}
