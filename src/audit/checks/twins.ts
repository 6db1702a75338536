import { maskedPages } from "../../evidence/masked.js";
import { grade } from "../../graders/grade.js";
import { asReply } from "../../graders/specimens.js";
import { readCorpus } from "../../records/corpus-store.js";
import type { Scan } from "../../records/scan.js";
import type { Task } from "../../records/task.js";
import { standingTaskSet } from "../../records/task-store.js";
import type { Workspace } from "../../records/workspace.js";
import { type Check, type Finding, faultsOf } from "./check.js";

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

const pagesOf = new WeakMap<Scan, Record<"plain" | "masked", Set<string>>>();

function hashesOf(workspace: Workspace, scan: Scan): Record<"plain" | "masked", Set<string>> {
  const known = pagesOf.get(scan);
  if (known) return known;
  const corpus = readCorpus(workspace, scan.api ?? "", scan.corpus ?? "");
  const masked = maskedPages(workspace, corpus, standingTaskSet(workspace, scan)).keys();
  const hashes = { plain: new Set(corpus.pages.map(({ hash }) => hash)), masked: new Set(masked) };
  pagesOf.set(scan, hashes);
  return hashes;
}

// An experiment alters the docs on purpose; the scan that it varies is checked.
const isPlain = ({ kind, corpus }: Scan): boolean => kind !== "experiment" && corpus !== undefined;

export const twins: Check = {
  name: "twins",
  description: "Every masked twin has one original whose answer fails it, and each was asked on its own docs",
  severity: "error",
  inWorkspace: async (snapshot, scans) => [
    ...scans
      .filter(isPlain)
      .flatMap((scan) =>
        faultsOf(() => twinFaults(snapshot.workspace, scan)).map((message) => ({ scan: scan.id, message })),
      ),
    ...(await snapshot.query<Finding>(MISLABELLED)),
  ],
  inAnswer({ scan, task, trace }, { workspace }) {
    if (!task || !isPlain(scan)) return undefined;
    const shown = trace.calls.flatMap(({ passages }) => passages);
    const [fault] = faultsOf(() => {
      const { plain, masked } = hashesOf(workspace, scan);
      if (task.twinOf !== undefined) {
        return shown.every(({ page }) => masked.has(page))
          ? []
          : ["It is a twin, but was shown a page without its masks."];
      }
      const isMasked = shown.some(({ page }) => masked.has(page) && !plain.has(page));
      return isMasked ? ["It is an original, but was shown a masked page."] : [];
    });
    return fault;
  },
};
