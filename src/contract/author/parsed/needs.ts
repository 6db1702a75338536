// Two readings of the needs that structure cannot settle. The docs are blamed only where both agree.
import { z } from "zod";
import { type Operation, partId } from "../../../records/contract.js";
import type { Citation } from "../../../records/task.js";
import { type Finding, missing, stated, undetermined } from "../../needs/finding.js";
import { own } from "../../validity/schema.js";
import { type Consulted, consult, type Role } from "../consult.js";
import { Excerpt } from "../excerpt.js";
import { type Brief, introduction } from "./brief.js";
import type { GeneralQuestionnaire, Questionnaire } from "./dialect.js";

/** One reading's answers to a questionnaire. A quote is null where it found none. What it could not tell is absent. */
export interface Answers {
  quotes: Record<string, Citation | null>;
  lists: Record<string, string[]>;
}

/** The author's answers and the confirmer's. Either is undefined while it is awaited, or where it could not be read. */
export type Readings = [Answers | undefined, Answers | undefined];

const fields = z.record(z.string(), z.unknown());
const names = z.array(z.string());

const keysOf = ({ quotes, lists = {} }: Questionnaire): string =>
  [
    ...Object.entries(quotes).map(([key, what]) => `- "${key}": a quote that ${what}. Null if there is none.`),
    ...Object.entries(lists).map(([key, what]) => `- "${key}": a list of ${what}.`),
  ].join("\n");

/** A quote is looked for in each of `places` in turn. Without `seesAll`, finding none shows nothing. */
function answersOf(
  written: Record<string, unknown>,
  { quotes, lists = {} }: Questionnaire,
  places: Excerpt[],
  seesAll: (key: string) => boolean,
  faults: string[],
): Answers {
  const cited = Object.keys(quotes).flatMap((key): [string, Citation | null][] => {
    const quote = own(written, key);
    if (typeof quote !== "string") return quote === null && seesAll(key) ? [[key, null]] : [];
    const citation = places.map((place) => place.cite(quote)).find(Boolean);
    if (!citation) faults.push(`The quote for "${key}" is not in the passages: ${quote}`);
    return citation ? [[key, citation]] : [];
  });
  const listed = Object.keys(lists).flatMap((key): [string, string[]][] => {
    const { data } = names.safeParse(own(written, key));
    return data ? [[key, data]] : [];
  });
  return { quotes: Object.fromEntries(cited), lists: Object.fromEntries(listed) };
}

export function readOperationNeeds(
  brief: Brief,
  role: Role,
  operations: readonly Operation[],
): Promise<Consulted<Map<string, Answers>> | undefined> {
  const { dialect, shelf } = brief;
  const { noun, operationNeeds } = dialect;
  const shown = shelf.around(operations);
  return consult(brief.ask, {
    id: partId.operation(operations[0] as Operation),
    role,
    docs: shown.shown,
    question: `${introduction(brief)}

Say what these pages give a newcomer for each ${noun} named below. Reply with {"needs": [{"for": the ${noun}'s name, …}, …]}, each with these keys:
${keysOf(operationNeeds)}

The ${noun}s, as data:
${JSON.stringify(operations.map(({ path }) => path))}`,
    schema: z.object({ needs: z.array(fields) }),
    check({ needs }) {
      const faults: string[] = [];
      const read = operations.flatMap((operation): [string, Answers][] => {
        const written = needs.find((each) => each.for === operation.path);
        const pages = shelf.pagesOf(operation);
        const seesAll = (): boolean => pages.every((page) => shown.has(page));
        const places = [new Excerpt(pages, Infinity), shown];
        return written ? [[operation.id, answersOf(written, operationNeeds, places, seesAll, faults)]] : [];
      });
      return { value: new Map(read), faults };
    },
  });
}

export function readGeneralNeeds(
  brief: Brief,
  role: Role,
  questionnaire: GeneralQuestionnaire,
): Promise<Consulted<Answers> | undefined> {
  const { shown, isExhausted } = brief.shelf.search(questionnaire.words);
  const searched =
    brief.shelf.isWhole || !questionnaire.words
      ? ""
      : "\n\nThe passages are what a search of every page found on the keys below. What several pages repeat is shown once.";
  return consult(brief.ask, {
    id: "needs",
    role,
    docs: shown.shown,
    question: `${introduction(brief)}${searched}

Say what these pages give a newcomer, anywhere. Reply with one object that has these keys:
${keysOf(questionnaire)}`,
    schema: fields,
    check(written) {
      const faults: string[] = [];
      return { value: answersOf(written, questionnaire, [shown], isExhausted, faults), faults };
    },
  });
}

/** Stated where either reading has a quote, and missing where both searched in vain. `home` is where it is lacking. */
export function agreeQuote(readings: Readings, key: string, lack: string, ...home: Citation[]): Finding {
  const quotes = readings.map((answers) => answers?.quotes[key]);
  const quote = quotes.find(Boolean);
  if (quote) return stated("author", "The docs give it.", quote);
  return quotes.every((each) => each === null)
    ? missing("author", lack, ...home)
    : undetermined("author", "Two readings did not settle it.");
}

/** The names that both readings list; undefined unless both gave a list. */
export function agreeList([first, second]: Readings, key: string): string[] | undefined {
  const [one, other] = [first?.lists[key], second?.lists[key]];
  return one && other && one.filter((name) => other.includes(name));
}
