import { MaskedPages } from "../evidence/masked.js";
import { grade } from "../graders/grade.js";
import { asReply } from "../graders/specimens.js";
import { readCorpus } from "../records/corpus-store.js";
import type { Scan } from "../records/scan.js";
import type { Task } from "../records/task.js";
import { standingTaskSet, tasksById } from "../records/task-store.js";
import type { Workspace } from "../records/workspace.js";
import { type Check, type CheckFinding, faultsOf, inScans } from "./check.js";

const MISLABELLED = `
  SELECT scan, id AS cell, 'It is stored as ' || coalesce('the twin of ' || cells.twin_of, 'an original')
    || ', and its task as ' || coalesce('the twin of ' || scan_tasks.twin_of, 'an original') || '.' AS message
  FROM cells JOIN scan_tasks USING (scan, api, task)
  WHERE cells.twin_of IS DISTINCT FROM scan_tasks.twin_of ORDER BY ALL`;

function twinFault(twin: Task, original: Task | undefined, twins: Task[]): string | undefined {
  if (!original) return "Its original is not in the task set.";
  if (twins.find(({ twinOf }) => twinOf === original.id) !== twin) return `${original.id} has another twin.`;
  if (twin.kind !== original.kind) return `It is a ${twin.kind}, and its original a ${original.kind}.`;
  const { outcome } = grade(twin, asReply(twin, original.reference));
  return outcome === "pass" ? "Its original's answer passes it, so memory would do." : undefined;
}

function twinFaults(workspace: Workspace, scan: Scan): string[] {
  const { tasks = [], twins = [] } = standingTaskSet(workspace, scan) ?? {};
  return twins.flatMap((twin) => {
    const fault = twinFault(
      twin,
      tasks.find(({ id }) => id === twin.twinOf),
      twins,
    );
    return fault ? `${twin.id}: ${fault}` : [];
  });
}

interface Pages {
  masked: MaskedPages;
  /** The fetched pages that twins cite a masked copy of, and so must never be shown as they are. */
  telling: Set<string>;
}

const pagesByScan = new WeakMap<Scan, Pages>();

function pagesOf(workspace: Workspace, scan: Scan): Pages {
  const known = pagesByScan.get(scan);
  if (known) return known;
  const taskSet = standingTaskSet(workspace, scan);
  const tasks = tasksById(taskSet);
  const telling = (taskSet?.twins ?? []).flatMap(({ twinOf = "", citation }) => {
    const page = tasks.get(twinOf)?.citation.page;
    return page === undefined || page === citation.page ? [] : page;
  });
  const corpus = readCorpus(workspace, scan.api ?? "", scan.corpus ?? "");
  const pages = { masked: new MaskedPages(workspace, corpus, taskSet), telling: new Set(telling) };
  pagesByScan.set(scan, pages);
  return pages;
}

function shownFaults({ masked, telling }: Pages, { twinOf }: Task, shown: string[]): string[] {
  if (twinOf === undefined) {
    const isMasked = (page: string): boolean => (masked.source(page)?.hash ?? page) !== page;
    return shown.some(isMasked) ? ["It is an original, but was shown a masked page."] : [];
  }
  if (shown.some((page) => telling.has(page))) return ["It is a twin, but was shown a page without its masks."];
  return shown.every((page) => masked.source(page))
    ? []
    : ["It was shown a page that is no masked copy of a fetched one."];
}

// An experiment alters the docs on purpose; the scan that it varies is checked.
const isPlain = ({ kind, corpus }: Scan): boolean => kind !== "experiment" && corpus !== undefined;

export const twins: Check = {
  name: "twins",
  description: "Every masked twin has one original whose answer fails it, and each was asked on its own docs",
  severity: "error",
  inWorkspace: async (snapshot, scans) => [
    ...inScans(scans.filter(isPlain), (scan) => twinFaults(snapshot.workspace, scan)),
    ...(await snapshot.query<CheckFinding>(MISLABELLED)),
  ],
  inAnswer({ scan, task, trace }, { workspace }) {
    if (!task || !isPlain(scan)) return undefined;
    const shown = trace.calls.flatMap(({ passages }) => passages.map(({ page }) => page));
    return faultsOf(() => shownFaults(pagesOf(workspace, scan), task, shown))[0];
  },
};
