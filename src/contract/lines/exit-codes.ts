// A script's writer needs to know what the exit statuses mean, in general or for most commands.
import type { Account } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { Citation } from "../../records/task.js";
import { overlaps } from "../../util/span.js";
import { cite } from "../pages/citation.js";
import { isCommand } from "./fields.js";
import { otherLines } from "./layout.js";

export const EXIT_WORDS = /\bexit|\b(?:return|status|error)[ -](?:code|status|value)|\bnon-? ?zero|\$\?|errorlevel/i;
const LISTED = /^[ \t]*exit (?:codes?|status(?:es)?)\b[^\n\d]{0,40}\s*\d+\b.*/gim;

const coincide = (one: Citation, other: Citation): boolean => one.url === other.url && overlaps(one, other);

/** Tells whether a passage stands outside every flag's entry, and on the program's page or on one of most commands'. */
export function exitScope({ operations }: Account, docs: readonly Doc[]): (passage: Citation) => boolean {
  const forms = operations.flatMap(({ forms }) => forms.filter(isCommand).slice(0, 1));
  const entries = forms.flatMap(({ syntax, fields }) =>
    syntax.flags.flatMap(({ name, inherited }) => (!inherited && fields?.[name]) || []),
  );
  const isProse = (passage: Citation): boolean => !entries.some((entry) => coincide(entry, passage));
  const lines = new Map(docs.map((doc) => [doc.url, otherLines(doc)]));
  const root = forms.find(({ syntax }) => syntax.words.length === 0)?.citations[0]?.url ?? docs[0]?.url;
  const commands = forms.filter(({ syntax }) => !syntax.group);
  const telling = commands.filter(({ citations }) =>
    lines.get(citations[0]?.url ?? "")?.some((line) => EXIT_WORDS.test(line.quote) && isProse(line)),
  );
  const isCommon = 2 * telling.length > commands.length;
  return (passage) =>
    (isCommon || passage.url === root) &&
    (lines.get(passage.url) ?? []).some((line) => coincide(line, passage) && isProse(line));
}

/** The headings that open a list of statuses. */
export const listedExits = (docs: readonly Doc[]): Citation[] =>
  docs.flatMap((doc) =>
    [...doc.text.matchAll(LISTED)].map(({ 0: found, index }) => cite(doc, { start: index, end: index + found.length })),
  );
