import type { Operation } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { Contradiction, Need, NeedName } from "../../records/needs.js";
import type { GeneralNeed, OperationNeed } from "../../records/surfaces/docs.js";
import type { Citation } from "../../records/task.js";
import { linesOf } from "../pages/blocks.js";
import { cite } from "../pages/citation.js";

/** What one source makes of a need. */
export type Finding = Pick<Need, "state" | "source" | "reason" | "citations" | "share" | "lacking">;

export type GeneralFindings = Record<GeneralNeed, Finding>;
export type OperationFindings = Record<OperationNeed, Finding>;

/** A contradiction, with the need that it spoils. `operation` is an id, and is absent for a general need. */
export interface Clash extends Contradiction {
  need: NeedName;
  operation?: string | undefined;
  source: Need["source"];
}

/** A whole section is cited by its opening, since a contract holds four needs for each operation. */
const LONGEST_QUOTE = 600;

export function opening(citation: Citation): Citation {
  if (citation.quote.length <= LONGEST_QUOTE) return citation;
  const cut = citation.quote.slice(0, LONGEST_QUOTE);
  const quote = (cut.replace(/\s+\S*$/, "") || cut).replace(/[\ud800-\udbff]$/, "");
  return { ...citation, end: citation.start + quote.length, quote };
}

const found =
  (state: Need["state"]) =>
  (source: Need["source"], reason: string, ...citations: Citation[]): Finding => ({
    state,
    source,
    reason,
    citations: citations.map(opening),
  });

export const stated: (source: Need["source"], reason: string, quote: Citation) => Finding = found("stated");
export const missing = found("missing");
export const notApplicable = found("not-applicable");
export const undetermined = found("undetermined");

export const isMet = ({ state, share = 1 }: Finding): boolean =>
  state === "not-applicable" || (state === "stated" && share === 1);

/** Where an operation is described. */
export const homeOf = ({ forms, listing }: Operation): Citation => forms[0]?.citations[0] ?? listing;

/** The line of an operation's reference that names an input, or else the reference's opening. */
export function lineOf(input: string, reference: readonly Citation[], docs: readonly Doc[]): Citation {
  const lines = reference.flatMap(({ page, start, quote }) => {
    const doc = docs.find(({ hash }) => hash === page);
    const line = linesOf({ start, text: quote }).find(({ text }) => text.trimStart().startsWith(`- \`${input}\``));
    return doc && line ? cite(doc, line) : [];
  });
  return opening(lines[0] ?? (reference[0] as Citation));
}

/** A need that each of an operation's inputs has: `lack` ends a sentence on those that do not meet it. */
export function shareOf(source: Need["source"], all: number, lacking: string[], lack: string, at: Citation): Finding {
  if (all === 0) return notApplicable(source, "It has no input that needs this.");
  if (lacking.length === 0) return stated(source, "The docs give this for every input.", at);
  const reason = `${lacking.length} of ${all} ${all === 1 ? "input" : "inputs"} ${lacking.length === 1 ? "has" : "have"} ${lack}.`;
  if (lacking.length >= all) return { ...missing(source, reason, at), lacking };
  return { ...stated(source, reason, at), share: 1 - lacking.length / all, lacking };
}
