// Before a failed cell counts, the author looks for a passage that permits its answer.

import type { AuthorCalls } from "../contract/author/calls.js";
import { type Failure, PermitSearch } from "../contract/author/permit.js";
import { grade } from "../graders/grade.js";
import { supportFault } from "../graders/registry.js";
import { gradeTask } from "../graders/task.js";
import { UNKNOWN } from "../graders/verdict.js";
import { readCells, readScan, SCAN_FILE, scanPath } from "../records/artifacts.js";
import type { Cell } from "../records/cell.js";
import { type Contract, partId } from "../records/contract.js";
import { type Permit, permits, readContract } from "../records/contract-store.js";
import type { Doc } from "../records/corpus.js";
import { FORMAT } from "../records/format.js";
import { BASELINE, cellId } from "../records/ids.js";
import { withLock } from "../records/lock.js";
import { writeRecord } from "../records/record-file.js";
import type { Regrade } from "../records/regrade.js";
import { scanSchema } from "../records/scan.js";
import { surfaceOf } from "../records/surface.js";
import type { Task, TaskSet } from "../records/task.js";
import { standingTaskSet, tasksById, writeTaskSet } from "../records/task-store.js";
import { transcriptsOf } from "../records/trace.js";
import type { Workspace } from "../records/workspace.js";
import { unmasked } from "../tasks/masks/shown.js";
import { permitTasks, widen } from "../tasks/permit.js";
import { groupBy } from "../util/collections.js";
import { type Progress, SILENT } from "../util/progress.js";
import type { ApiScan } from "./history.js";
import { addRegrade } from "./regrade.js";

/** The cells that gave one answer to one task. */
interface Case {
  cells: Cell[];
  failure: Failure;
}

const LONGEST_ANSWER = 4000;

/** Undefined where no passage could help: the reply gives no answer, or is at fault only in its masks or in a trap's pair. */
function failureOf(
  cell: Cell,
  tasks: Map<string, Task>,
  taskSet: TaskSet,
  { operations }: Contract,
): Failure | undefined {
  const task = tasks.get(cell.twinOf ?? cell.task);
  const reply = cell.trace && transcriptsOf(cell.trace.calls)[0]?.last.reply;
  // A schema or a command's help was parsed whole, so no passage holds a further form.
  if (!task || reply === undefined || ["graphql", "call", "command"].includes(task.grader)) return undefined;
  const said = cell.twinOf === undefined ? reply : unmasked(reply, taskSet.masks);
  const { outcome, extracted } = grade(task, said);
  if (outcome !== "fail" || extracted === null || extracted === UNKNOWN) return undefined;
  const isRequest = task.grader === "request";
  const operation = operations.find((each) => task.parts?.includes(partId.operation(each)))?.id;
  if (isRequest && operation === undefined) return undefined;
  return {
    task,
    answer: isRequest ? said.slice(Math.max(0, said.lastIndexOf("ANSWER:"))).slice(0, LONGEST_ANSWER) : extracted,
    operation: isRequest ? operation : undefined,
    supportFault,
    passesWith: (alternative) => grade(widen(task, alternative), said).outcome === "pass",
  };
}

function casesOf(workspace: Workspace, scan: ApiScan, taskSet: TaskSet, contract: Contract): Case[] {
  const tasks = tasksById(taskSet);
  const failed = [...readCells(workspace, scan.id).values()].flatMap((cell) => {
    const counts = cell.condition === "open" && cell.outcome === "fail" && cell.model !== BASELINE;
    const failure = counts ? failureOf(cell, tasks, taskSet, contract) : undefined;
    return failure ? [{ cell, failure }] : [];
  });
  return [...groupBy(failed, ({ failure }) => `${failure.task.id}\n${failure.answer}`).values()].map((same) => ({
    cells: same.map(({ cell }) => cell),
    failure: same[0]?.failure as Failure,
  }));
}

/** Grades all the scan's answers under the wider keys, closed-book ones too. The old verdicts stay in the cells. */
function regradeUnder(
  workspace: Workspace,
  scan: ApiScan,
  taskSet: TaskSet,
  found: NonNullable<Regrade["permits"]>,
): void {
  const tasks = tasksById(taskSet);
  const verdicts = [...readCells(workspace, scan.id).values()].flatMap((cell) => {
    const task = tasks.get(cell.task);
    const verdict = task && cell.trace && gradeTask(task, cell.trace.calls);
    const change = { cell: cellId(cell), round: cell.round ?? 1, before: cell.outcome };
    return verdict && verdict.outcome !== cell.outcome ? [{ ...change, ...verdict }] : [];
  });
  writeTaskSet(workspace, taskSet);
  addRegrade(workspace, scan, { verdicts, taskSet: taskSet.id, permits: found });
}

/** While this is above 0, the scan has no score. */
function noteUnsearched(workspace: Workspace, id: string, cells: number): void {
  const { unsearched = 0, ...scan } = readScan(workspace, id) as ApiScan;
  if (unsearched === cells) return;
  writeRecord(scanPath(workspace, id, SCAN_FILE), scanSchema, { ...scan, ...(cells > 0 && { unsearched: cells }) });
}

/** Has the author search for each failed answer of the scan, and regrades it under what was found. Returns how many. */
export function searchPermits(
  workspace: Workspace,
  scan: ApiScan,
  docs: Doc[],
  calls: AuthorCalls,
  progress: Progress = SILENT,
): Promise<number> {
  return withLock(workspace, `scan ${scan.id}`, async () => {
    const taskSet = standingTaskSet(workspace, scan);
    const { author } = calls;
    if (!taskSet?.contract || !author) return 0;
    const contract = readContract(workspace, scan.api, taskSet.contract);
    const cases = casesOf(workspace, scan, taskSet, contract);
    const cellsIn = (some: Case[]): Cell[] => some.flatMap(({ cells }) => cells);
    noteUnsearched(workspace, scan.id, cellsIn(cases).length);
    if (cases.length === 0) return 0;
    const search = new PermitSearch(contract, docs);
    const replies = await Promise.all(cases.map(({ failure }) => search.search(calls.ask, failure, author.budget)));
    for (const { id, reason } of replies.flatMap((reply) => reply?.rejected.slice(0, 1) ?? [])) {
      progress.warn(
        `${scan.api}, ${id}: the failure counts, as the author's search for a passage was rejected. ${reason}`,
      );
    }
    const found = cases.flatMap(({ failure: { task }, cells }, at) => {
      const alternative = replies[at]?.value;
      if (!alternative) return [];
      const permit: Permit = {
        format: FORMAT,
        author: author.name,
        task: task.id,
        question: task.question,
        ...alternative,
      };
      return { permit, cell: cellId(cells[0] as Cell) };
    });
    if (found.length > 0) {
      const gained = found.map(({ permit }) => permit);
      const causes = found.map(({ permit: { task, citation }, cell }) => ({
        task,
        cell,
        author: author.name,
        citation,
      }));
      await permits.add(workspace, scan.api, gained, surfaceOf(scan));
      regradeUnder(workspace, scan, permitTasks(taskSet, gained), causes);
    }
    noteUnsearched(workspace, scan.id, cellsIn(cases.filter((_, at) => replies[at] === undefined)).length);
    return found.length;
  });
}
