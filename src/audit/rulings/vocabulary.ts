// The words that auditors type, and which of them go together.

import { type Cause, DOC_CAUSES, INSTRUMENT_CAUSES, NEED_CAUSES, type Ruling } from "../../records/ruling.js";
import { keyword } from "../../tables/values.js";
import { didYouMean, InputError } from "../../util/errors.js";
import { excerpt } from "../../util/text.js";
import type { Evidence, Subject } from "../records.js";

const ON_FAILURES: Ruling[] = ["doc-failure", "instrument-error", "unsure"];
const ON_CONTROLS: Ruling[] = ["upheld", "instrument-error", "unsure"];

/** What an auditor is asked about each kind of item, and may answer. */
export const BRIEFS: Record<Subject, { ask: string; rulings: Ruling[] }> = {
  failure: { ask: "This answer failed. Are the docs at fault, or the instrument?", rulings: ON_FAILURES },
  unreachable: {
    ask: "These docs were graded F as unreachable. Are the docs at fault, or the instrument?",
    rulings: ON_FAILURES,
  },
  need: { ask: "The docs lose points for this need. Are they at fault, or the instrument?", rulings: ON_FAILURES },
  pass: { ask: "Control: this answer passed. Is the pass upheld, or an instrument error?", rulings: ON_CONTROLS },
  permitted: {
    ask: "Control: this answer failed until an author found a passage to permit it. Is the pass upheld, or an instrument error?",
    rulings: ON_CONTROLS,
  },
  excluded: {
    ask: "Control: this closed-book answer set its task aside as known. Is that upheld, or an instrument error?",
    rulings: ON_CONTROLS,
  },
};

type Causes = [docs: readonly Cause[], instrument: readonly Cause[]];
const OF_CONTROLS: Causes = [[], ["ground-truth", "grader", "task-wording"]];
const CAUSES_OF: Record<Subject, Causes> = {
  failure: [DOC_CAUSES, INSTRUMENT_CAUSES],
  unreachable: [["unreachable", "misrouted", "missing"], ["fetch"]],
  need: [
    ["missing", "ambiguous", "contradictory"],
    [...NEED_CAUSES, "fetch"],
  ],
  pass: OF_CONTROLS,
  permitted: OF_CONTROLS,
  excluded: OF_CONTROLS,
};

const OF_MISSING: Causes = [
  ["missing", "ambiguous"],
  ["overlooked", "not-applicable", "fetch"],
];
const OF_CONTRADICTED: Causes = [
  ["contradictory", "ambiguous"],
  ["no-conflict", "not-applicable", "fetch"],
];

const ofRuling = (ruling: Ruling, [docs, instrument]: Causes): readonly Cause[] =>
  ({ "doc-failure": docs, "instrument-error": instrument, unsure: [...docs, ...instrument], upheld: [] })[ruling];

/** The causes that can apply to a kind of item. */
export const causesFor = (ruling: Ruling, subject: Subject): readonly Cause[] => ofRuling(ruling, CAUSES_OF[subject]);

/** Those that apply to this one. */
export function causesOn(ruling: Ruling, { subject, need }: Evidence): readonly Cause[] {
  if (!need) return causesFor(ruling, subject);
  return ofRuling(ruling, need.state === "contradicted" ? OF_CONTRADICTED : OF_MISSING);
}

export function parseRuling(word: string, subject: Subject): Ruling {
  const { rulings } = BRIEFS[subject];
  const ruling = rulings.find((each) => keyword(each) === keyword(word));
  if (ruling) return ruling;
  const where = rulings === ON_CONTROLS ? " for a control cell" : "";
  throw new InputError(
    `"${excerpt(word, 60)}" is not a ruling${where}.${didYouMean(word, rulings)} Write one of: ${rulings.join(", ")}.`,
  );
}

export const causeWord = (typed: string): string => keyword(typed).replace(/oncleardocs$/, "");

/** A cause is optional, but must be one of its ruling's. */
export function parseCause(word: string, ruling: Ruling, subject: Subject): Cause | null {
  const typed = causeWord(word);
  if (typed === "") return null;
  // A sheet may give a verdict or a control any cause of a cell, although the desk offers fewer.
  const causes = causesFor(ruling, subject === "need" ? subject : "failure");
  const cause = causes.find((each) => keyword(each) === typed);
  if (cause) return cause;
  const choices = causes.length > 0 ? `, or write one of: ${causes.join(", ")}` : "";
  throw new InputError(
    `"${excerpt(word, 60)}" is not a cause of ${ruling}.${didYouMean(word, causes)} Leave it empty${choices}.`,
  );
}
