// The earlier scan's tasks as they were asked of the later docs.
import { type CellEvidence, loadEvidence } from "../../evidence/load.js";
import { UNKNOWN } from "../../graders/verdict.js";
import { carriedScan } from "../../pipeline/carry.js";
import { readCells } from "../../records/artifacts.js";
import type { Task } from "../../records/task.js";
import { standingTaskSet, tasksById } from "../../records/task-store.js";
import { isValid } from "../../score/results.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { groupBy } from "../../util/collections.js";
import type { Both, DocsPair } from "./docs.js";
import { fateOf } from "./fate.js";
import { cellsOf, shortAnswer } from "./flips.js";
import type { Lineage } from "./operations.js";
import type { Side } from "./side.js";
import type { CarriedTask } from "./types.js";

export interface CarriedPair {
  shown: CarriedTask;
  /** Absent until the later cell is valid. */
  cells?: Both<CellEvidence>;
}

/** The later answers are those of the later scan's reference model, in the replicate of its reference run. */
export async function carriedPairs(
  snapshot: Snapshot,
  { before, after }: Both<Side>,
  docs: DocsPair | undefined,
  lineages: Lineage[],
): Promise<CarriedPair[]> {
  const { workspace } = snapshot;
  const scan = carriedScan(workspace, before.scan.id, after.scan.id);
  const model = after.summary.model ?? before.summary.model;
  if (!scan || !docs || !before.run || !scan.models?.some(({ name }) => name === model)) return [];
  const ids = [...tasksById(standingTaskSet(workspace, scan)).keys()].filter((id) => before.eligible.has(id));
  const valid = [...readCells(workspace, scan.id).values()].filter(
    (cell) => cell.model === model && isValid(cell.outcome),
  );
  const runs = groupBy(valid, ({ task }) => task);
  const wanted = ids.flatMap((id) => {
    const own = runs.get(id)?.toSorted((a, b) => a.replicate - b.replicate) ?? [];
    return own.find(({ replicate }) => replicate === after.run?.replicate) ?? own[0] ?? [];
  });
  const earlier = await cellsOf(snapshot, before, ids);
  const keys = wanted.map(({ api, task, condition, replicate }) => ({
    scan: scan.id,
    api,
    task,
    model: model as string,
    condition,
    replicate,
  }));
  const later = new Map((await loadEvidence(snapshot, keys)).map((cell) => [cell.task, cell]));
  return ids.map((task) => {
    const [was, is] = [earlier.get(task) as CellEvidence, later.get(task)];
    const { passed = 0, runs: times = 0 } = before.eligible.get(task) ?? {};
    const own = runs.get(task) ?? [];
    const read = is?.outcome === "fail" && is.extracted !== UNKNOWN ? is.extracted : undefined;
    const original = docs.task("before", was.twinOf ?? task) as Task;
    const shown = {
      task,
      kind: original.kind,
      before: { passed, runs: times, answer: shortAnswer(was) },
      after: is
        ? { passed: own.filter(({ outcome }) => outcome === "pass").length, runs: own.length, answer: shortAnswer(is) }
        : null,
      ...fateOf(docs, lineages, original, read),
    };
    return { shown, ...(is && { cells: { before: was, after: is } }) };
  });
}
