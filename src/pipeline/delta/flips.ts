import { type Trace, traceSchema } from "../../records/trace.js";
import type { Run } from "../../score/results.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { distinct } from "../../util/collections.js";
import { canonicalJson } from "../../util/hash.js";
import { excerpt } from "../../util/text.js";
import { type Both, both, citationsOf, type DocsPair } from "./docs.js";
import { editOf, hunksBetween, likeliest } from "./edits.js";
import type { Side } from "./side.js";
import type { Cause, Edit } from "./types.js";

/** What a cell records of how it came about. */
export interface Evidence {
  question: string | null;
  expected: string | null;
  answer: string | null;
  doc: string | null;
  calls: Trace["calls"];
}

/** The cells of a side's reference run, for some of its tasks. */
export async function loadEvidence(snapshot: Snapshot, side: Side, tasks: string[]): Promise<Map<string, Evidence>> {
  if (tasks.length === 0) return new Map();
  const { model, replicate } = side.run as Run;
  const rows = await snapshot.query<Omit<Evidence, "calls"> & { task: string; trace: string | null }>(
    `SELECT task, question, expected, answer, doc, to_json(trace)::VARCHAR AS trace FROM cells
     WHERE scan = $1 AND api = $2 AND model = $3 AND replicate = $4 AND condition = 'open'
       AND task IN (SELECT unnest(from_json($5, '["VARCHAR"]')))`,
    [side.scan.id, side.results.api, model, replicate, JSON.stringify(tasks)],
  );
  return new Map(
    rows.map(({ task, trace, ...cell }) => [
      task,
      { ...cell, calls: trace ? traceSchema.parse(JSON.parse(trace)).calls : [] },
    ]),
  );
}

export function servedModels(cells: Iterable<Evidence>): string[] {
  return distinct([...cells].flatMap(({ calls }) => calls.flatMap(({ servedModel }) => servedModel ?? [])));
}

export function shortAnswer({ answer }: Evidence): string | null {
  return answer === null ? null : excerpt(answer, 200);
}

interface Findings {
  /** Undefined where the cells do not record the docs shown. */
  docs: boolean | undefined;
  instrument: boolean;
  edit: Edit | null;
}

function inScans(docs: DocsPair, id: string, cells: Both<Evidence>): Findings {
  const task = both((side) => docs.task(side, id));
  const shown = both((side) => cells[side].calls.flatMap(({ passages }) => passages));
  const asked = both((side) => docs.portable(canonicalJson([task[side]?.question, task[side]?.expected])));
  const differs = asked.before !== asked.after || docs.shownText(shown.before) !== docs.shownText(shown.after);
  const reworded = cells.before.calls[0]?.system !== cells.after.calls[0]?.system;
  if (!differs || !docs.edited) return { docs: false, instrument: differs || reworded, edit: null };
  const topic = `${task.after?.question} ${task.after?.reference}`;
  const edit = docs.citedEdit(both((side) => citationsOf(task[side]))) ?? docs.shownEdit(shown, topic);
  return { docs: true, instrument: reworded, edit };
}

function inImports({ before, after }: Both<Evidence>): Findings {
  const differs = (field: "question" | "expected"): boolean =>
    before[field] !== null && after[field] !== null && before[field] !== after[field];
  if (before.doc === null || after.doc === null) {
    return { docs: undefined, instrument: differs("question") || differs("expected"), edit: null };
  }
  const hunk = likeliest(hunksBetween(null, before.doc, after.doc), `${after.question} ${after.expected}`);
  // A log that does not set the question apart has the whole prompt in both fields.
  const instrument = (differs("question") && after.question !== after.doc) || (differs("expected") && !hunk);
  return { docs: hunk !== undefined, instrument, edit: hunk ? editOf(hunk) : null };
}

/** Why a task's outcome changed, from what differs between its two cells and between the two scans. */
export function explainFlip(
  task: string,
  cells: Both<Evidence>,
  docs: DocsPair | undefined,
  changed: { model: boolean; instrument: boolean },
): { cause: Cause; edit: Edit | null } {
  const { before, after } = cells;
  // One answer to one question with two verdicts: only the grader can have changed.
  if (before.answer !== null && before.answer === after.answer && before.expected === after.expected) {
    return { cause: "instrument", edit: null };
  }
  const found = docs ? inScans(docs, task, cells) : inImports(cells);
  const other = changed.model ? "model" : changed.instrument || found.instrument ? "instrument" : undefined;
  if (found.docs) return { cause: other ? "mixed" : "docs", edit: found.edit };
  return { cause: other ?? (found.docs === undefined ? "unexplained" : "noise"), edit: null };
}
