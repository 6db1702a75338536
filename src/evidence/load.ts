// The one loader of a cell with all that explains it. Profiles, deltas and audits only choose and arrange.

import { readRegrades, readScan } from "../records/artifacts.js";
import { type Citation, questionsOf, type Task } from "../records/task.js";
import { standingTaskSet, tasksById } from "../records/task-store.js";
import { type Passage, transcriptsOf } from "../records/trace.js";
import { type Truth, truthSchema } from "../records/truth.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { masksIn } from "../tasks/masks/shown.js";
import { groupBy } from "../util/collections.js";
import { loadCells, type ScanCellKey, type StandingCell } from "./cells.js";
import { type Path, pathOf } from "./path.js";
import { type Permission, permittedCells } from "./permits.js";

/** One question of a scanned cell, with its key and what came of it. */
export interface Exchange {
  question: string;
  /** The question as it was put, with the instruction on how to answer. */
  prompt: string;
  reference: string;
  truth: Truth;
  strict: true | undefined;
  /** The main one first. */
  citations: [Citation, ...Citation[]];
  passages: Passage[];
  /** Null closed-book. */
  citedShown: boolean | null;
  /** Where the reader browsed. */
  path: Path | undefined;
  reply: string;
}

export interface CellEvidence extends StandingCell {
  /** The task with the keys that stand. An imported cell has none, and no exchange. */
  asked: Task | undefined;
  exchanges: Exchange[];
  /** For a masked twin: the names that its answer, question and quote show masked, in that order, each with its mask. */
  masks: [name: string, mask: string][];
  permit: Permission | undefined;
}

function exchangesOf(task: Task, { trace }: StandingCell): Exchange[] {
  const transcripts = transcriptsOf(trace?.calls ?? []);
  return questionsOf(task).map((asked, at) => {
    const { question, reference, citation, alsoCited = [] } = asked;
    const { turns = [], last } = transcripts[at] ?? {};
    const told = turns.flatMap(({ citedShown }) => citedShown ?? []);
    return {
      question,
      prompt: turns[0]?.question ?? question,
      reference,
      truth: truthSchema.parse(asked),
      strict: asked.strict,
      citations: [citation, ...alsoCited],
      passages: turns.flatMap(({ passages }) => passages),
      citedShown: told.length === 0 ? null : told.includes(true),
      path: pathOf(turns),
      reply: last?.reply ?? "",
    };
  });
}

/** A masked page's address may be masked too, and then leads nowhere. A twin cites the pages of its original, in order. */
function withFetchedUrls(task: Task, original: Task = task): Task {
  if (original === task) return task;
  const alsoCited = task.alsoCited?.map((each, at) => ({ ...each, url: original.alsoCited?.[at]?.url ?? each.url }));
  return { ...task, citation: { ...task.citation, url: original.citation.url }, alsoCited };
}

/** Those of the cells that exist, scan by scan. `longestDoc` cuts an imported `doc`. */
export async function loadEvidence(
  snapshot: Snapshot,
  wanted: readonly ScanCellKey[],
  longestDoc?: number,
): Promise<CellEvidence[]> {
  const { workspace } = snapshot;
  return [...groupBy(await loadCells(snapshot, wanted, longestDoc), ({ scan }) => scan)].flatMap(([id, cells]) => {
    const scan = readScan(workspace, id);
    const taskSet = scan && standingTaskSet(workspace, scan);
    const tasks = tasksById(taskSet);
    const permitted = permittedCells(readRegrades(workspace, id), tasks);
    return cells.map((cell) => {
      const asked = cell.trace && tasks.get(cell.task);
      return {
        ...cell,
        asked,
        exchanges: asked ? exchangesOf(withFetchedUrls(asked, tasks.get(asked.twinOf ?? asked.id)), cell) : [],
        masks:
          asked?.twinOf === undefined
            ? []
            : masksIn([asked.reference, asked.question, asked.citation.quote], taskSet?.masks),
        permit: permitted.get(cell.id),
      };
    });
  });
}
