import { locate } from "../../contract/pages/locate.js";
import { graderOf } from "../../graders/registry.js";
import { rightAnswers } from "../../graders/specimens.js";
import { parseRecord } from "../../records/format.js";
import type { Citation, Question, Rejection, Task } from "../../records/task.js";
import { accepted, type Truth, truthSchema } from "../../records/truth.js";
import { didYouMean, InputError } from "../../util/errors.js";
import { numbersIn } from "../../util/numerals.js";
import { ratesIn } from "../../util/rates.js";
import { fill } from "../banks.js";
import type { Material } from "../material.js";
import { type FactTemplate, factTemplates, questionOf } from "../templates/fact.js";
import type { Asked, TruthFile, WrittenEntry } from "./file.js";

type Pages = Pick<Material, "api" | "docs" | "banks">;

/** A value as people type it: "1,000", "100 requests per minute", "no". */
function typedValue(grader: Truth["grader"], value: unknown): unknown {
  if (Array.isArray(value)) return value.map((each) => typedValue(grader, each));
  if (typeof value !== "string") return value;
  // As a spreadsheet may save it. Prose would read only the exponent.
  if (grader === "number" && /^-?\d+(?:\.\d+)?e[-+]?\d+$/i.test(value.trim())) return Number(value);
  const mentions = grader === "number" ? numbersIn(value) : grader === "rate" ? ratesIn(value) : [];
  if (mentions.length === 1) return mentions[0]?.value;
  if (grader === "support" && /^(?:yes|no|true|false)$/i.test(value)) return /^[yt]/i.test(value);
  return value.trim();
}

export function truthOf({ expected, ...asked }: Pick<Asked, "expected" | "grader" | "options">, where: string): Truth {
  const { grader, options } = asked;
  if (!grader) throw new InputError(`${where}: give a "grader".`);
  const read = truthSchema.safeParse({ grader, options, expected: typedValue(grader, expected) });
  if (!read.success) throw new InputError(`${where}: "expected" must be ${graderOf({ grader }).expectedForm}.`);
  const truth = read.data;
  if (["request", "graphql", "call"].includes(truth.grader)) refuseStrayKeys(expected, truth.expected, where);
  if (truth.grader !== "choice") return truth;
  const chosen = accepted(truth.expected).map((value) => {
    const option = truth.options.find((each) => each.toLowerCase() === value.toLowerCase());
    if (option) return option;
    throw new InputError(
      `${where}: "${value}" is no option.${didYouMean(value, truth.options)} The options are: ${truth.options.join(", ")}.`,
    );
  });
  return parseRecord(truthSchema, { ...truth, expected: Array.isArray(truth.expected) ? chosen : chosen[0] }, where);
}

/** A misspelt `required` would be dropped in silence, and the task would pass answers that it should fail. */
function refuseStrayKeys(given: unknown, read: unknown, where: string): void {
  if (typeof given !== "object" || given === null || typeof read !== "object" || read === null) return;
  for (const [key, value] of Object.entries(given)) {
    if (!(key in read))
      throw new InputError(`${where}: unknown key "${key}" in "expected".${didYouMean(key, Object.keys(read))}`);
    refuseStrayKeys(value, (read as Record<string, unknown>)[key], where);
  }
}

/** The question with its citations, or why a quote cannot be cited. */
function askedQuestion({ api, docs }: Pages, asked: Asked, where: string, template?: FactTemplate): Question | string {
  const truth = truthOf({ grader: template?.grader, options: template?.options, ...asked }, where);
  const question = asked.question ? fill(asked.question, { api }) : template && questionOf(api, template, truth);
  if (!question) throw new InputError(`${where}: give a "question".`);
  const located = [asked, ...(asked.also ?? [])].map((quoted) => locate(docs, quoted));
  const fault = located.find((each) => typeof each === "string");
  if (fault) return fault;
  const [citation, ...alsoCited] = located as [Citation, ...Citation[]];
  return {
    question,
    ...truth,
    reference: rightAnswers(truth)[0] as string,
    strict: true,
    citation,
    ...(alsoCited.length > 0 && { alsoCited }),
  };
}

function kindOf({ grader }: Truth, stated: WrittenEntry["kind"]): Task["kind"] {
  if (grader === "support") return "trap";
  if (grader === "request" || grader === "graphql" || grader === "call") return "request";
  return stated === "detail" ? "detail" : "fact";
}

function entryTask(material: Pages, entry: WrittenEntry, where: string): Task | Rejection {
  const templates = factTemplates(material.banks);
  const name = (entry.template ?? entry.id) as string;
  const template = templates.find(({ id }) => id === name);
  if (!template && !entry.question) {
    const ids = templates.map(({ id }) => id);
    const advice = didYouMean(name, ids) || ` The templates are: ${ids.join(", ")}.`;
    throw new InputError(
      `${where}: there is no fact template "${name}".${advice} A task of your own needs a "question" and a "grader".`,
    );
  }
  const { proposedBy, id = name } = entry;
  const source = proposedBy ? "model" : "researcher";
  const question = askedQuestion(material, entry, where, template);
  const pair = entry.pair && askedQuestion(material, { grader: "support", ...entry.pair }, `${where}, pair`);
  if (typeof question === "string") return { id, source, reason: question };
  if (typeof pair === "string") return { id, source, reason: pair };
  const kind = kindOf(question, entry.kind);
  if (kind === "trap" ? question.expected !== false || pair?.expected !== true : pair !== undefined) {
    throw new InputError(
      `${where}: a trap has the grader "support", expects false, and has a "pair" that expects true.`,
    );
  }
  return {
    id,
    kind,
    template: name,
    source,
    ...(proposedBy && { proposedBy }),
    confirmed: !proposedBy,
    parts: [],
    ...question,
    ...(pair && { pair }),
  };
}

/** The entries on this API as tasks, yet to be checked. A malformed entry is an error; a false quote, a rejection. */
export function writtenTasks(material: Pages, files: TruthFile[]): { tasks: Task[]; rejected: Rejection[] } {
  const results = files
    .filter(({ api }) => api.toLowerCase() === material.api.toLowerCase())
    .flatMap(({ file, tasks }) => tasks.map((entry, at) => entryTask(material, entry, `${file}, task ${at + 1}`)));
  return {
    tasks: results.filter((result) => "citation" in result),
    rejected: results.filter((result) => "reason" in result),
  };
}
