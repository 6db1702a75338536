import { type CellEvidence, loadEvidence } from "../../evidence/load.js";
import { gradeTask } from "../../graders/task.js";
import { questionsOf } from "../../records/task.js";
import type { Call } from "../../records/trace.js";
import { truthSchema } from "../../records/truth.js";
import type { Run } from "../../score/results.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { distinct } from "../../util/collections.js";
import { canonicalJson } from "../../util/hash.js";
import { excerpt } from "../../util/text.js";
import { type Both, both, citationsOf, type DocsPair, type SideName } from "./docs.js";
import { editOf, hunksBetween, likeliest } from "./edits.js";
import type { Side } from "./side.js";
import type { Cause, Edit } from "./types.js";

/** The cells of a side's reference run, for some of its tasks. */
export async function cellsOf(
  snapshot: Snapshot,
  { scan, results, run }: Side,
  tasks: string[],
): Promise<Map<string, CellEvidence>> {
  const wanted = tasks.map((task) => ({ ...(run as Run), scan: scan.id, api: results.api, task }));
  return new Map((await loadEvidence(snapshot, wanted)).map((cell) => [cell.task, cell]));
}

export function servedModels(cells: Iterable<CellEvidence>): string[] {
  return distinct(
    [...cells].flatMap(({ trace }) => trace?.calls ?? []).flatMap(({ servedModel }) => servedModel ?? []),
  );
}

export function shortAnswer({ answer }: CellEvidence): string | null {
  return answer === undefined ? null : excerpt(answer, 200);
}

interface Differences {
  /** Undefined where the cells do not record the docs shown. */
  docs: boolean | undefined;
  instrument: boolean;
  edit: Edit | null;
}

/** Where both cells browsed: their turns until the readers chose differently, which is no doing of the docs'. */
function sharedTurns(cells: Both<CellEvidence>): Both<Call[]> | undefined {
  const { before, after } = both((side) => cells[side].trace?.calls ?? []);
  if (!before[0]?.step || !after[0]?.step) return undefined;
  const fork = before.findIndex(({ step }, at) => step?.asked !== after[at]?.step?.asked);
  const length = fork < 0 ? before.length : fork;
  return { before: before.slice(0, length), after: after.slice(0, length) };
}

function inScans(docs: DocsPair, cells: Both<CellEvidence>): Differences {
  const task = both((side) => cells[side].asked);
  const walked = sharedTurns(cells);
  const shown = both((side) => (walked?.[side] ?? cells[side].exchanges).flatMap(({ passages }) => passages));
  const asked = both((side) => docs.portable(canonicalJson([task[side]?.question, keyOf(cells[side], docs)])));
  const differs = asked.before !== asked.after || docs.shownText(shown.before) !== docs.shownText(shown.after);
  const reworded = cells.before.trace?.calls[0]?.system !== cells.after.trace?.calls[0]?.system;
  // The same text in other views: the links differ.
  const isRelinked = !differs && walked && docs.viewedText(walked.before) !== docs.viewedText(walked.after);
  if (isRelinked) return { docs: true, instrument: reworded, edit: null };
  if (!(differs || walked) || !docs.edited) return { docs: false, instrument: differs || reworded, edit: null };
  const topic = `${task.after?.question} ${task.after?.reference}`;
  // Edits are found on the pages as fetched, which a twin's original cites.
  const cited = both((side) => citationsOf(docs.task(side, cells[side].twinOf ?? cells[side].task)));
  const isMissed = (side: SideName, other: SideName): boolean => cited[side].some(({ url }) => docs.missed(other, url));
  if (isMissed("before", "after") || isMissed("after", "before")) return { docs: false, instrument: true, edit: null };
  const edit = docs.citedEdit(cited) ?? (differs ? docs.shownEdit(shown, topic) : null);
  return { docs: differs || edit !== null, instrument: reworded, edit };
}

function inImports({ before, after }: Both<CellEvidence>): Differences {
  const differs = (field: "question" | "expected"): boolean =>
    before[field] !== undefined && after[field] !== undefined && before[field] !== after[field];
  if (before.doc === undefined || after.doc === undefined) {
    return { docs: undefined, instrument: differs("question") || differs("expected"), edit: null };
  }
  const hunk = likeliest(hunksBetween(null, before.doc, after.doc), `${after.question} ${after.expected}`);
  // A log that does not set the question apart has the whole prompt in both fields.
  const instrument = (differs("question") && after.question !== after.doc) || (differs("expected") && !hunk);
  return { docs: hunk !== undefined, instrument, edit: hunk ? editOf(hunk) : null };
}

/** All that judges a cell. Its `expected` is only one of the right answers. */
function keyOf({ asked, expected }: CellEvidence, docs: DocsPair | undefined): string | undefined {
  if (!asked || !docs) return expected;
  return docs.portable(canonicalJson(questionsOf(asked).map((question) => truthSchema.parse(question))));
}

/** Whether the reply that passed would fail under the other scan's key. */
export function hasAnswerChanged(cells: Both<CellEvidence>, docs: DocsPair | undefined): boolean {
  const [passed, failed] = cells.before.outcome === "pass" ? [cells.before, cells.after] : [cells.after, cells.before];
  if (!passed.trace || !failed.asked || keyOf(passed, docs) === keyOf(failed, docs)) return false;
  return gradeTask(failed.asked, passed.trace.calls).outcome === "fail";
}

/** Why a task's outcome changed, from what differs between its two cells and between the two scans. */
export function explainFlip(
  cells: Both<CellEvidence>,
  docs: DocsPair | undefined,
  changed: { model: boolean; instrument: boolean },
): { cause: Cause; edit: Edit | null } {
  const { before, after } = cells;
  // One answer to one question and one key with two verdicts: only the grader can have changed.
  if (before.answer !== undefined && before.answer === after.answer && keyOf(before, docs) === keyOf(after, docs)) {
    return { cause: "instrument", edit: null };
  }
  const found = docs ? inScans(docs, cells) : inImports(cells);
  const other = changed.model ? "model" : changed.instrument || found.instrument ? "instrument" : undefined;
  if (found.docs) return { cause: other ? "mixed" : "docs", edit: found.edit };
  return { cause: other ?? (found.docs === undefined ? "unexplained" : "noise"), edit: null };
}
