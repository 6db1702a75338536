import { GRADER_VERSION } from "../graders/grade.js";
import { gradeTask } from "../graders/task.js";
import { standingGrader } from "../pipeline/stored-answers.js";
import { readCorpus } from "../records/corpus-store.js";
import type { Scan } from "../records/scan.js";
import { readTaskSet, standingTaskSet, tasksById } from "../records/task-store.js";
import type { Workspace } from "../records/workspace.js";
import { canonicalJson } from "../util/hash.js";
import { type Check, type CheckFinding, inScans } from "./check.js";

const STRAYS = `
  SELECT scan, 'It has ' || count(*) || ' cells of ' || cell.api || if(any_value(scans.kind) IS NULL,
    ', but no scan.json, so they are not scored.', ', but is a scan of ' || any_value(scans.api) || '.') AS message
  FROM stored_cells AS cell LEFT JOIN scans USING (scan)
  WHERE scans.kind IS NULL OR scans.api <> cell.api GROUP BY scan, cell.api
  UNION ALL
  SELECT scan, 'It is stored in ' || count(*) || ' folders.' FROM scans GROUP BY scan HAVING count(*) > 1
  ORDER BY ALL`;

const REPEATS = `
  SELECT scan, concat_ws('|', id_field(api), id_field(task), id_field(model), condition, replicate) AS cell,
    'It is stored ' || count(*) || ' times, as when two copies of a scan are merged.' AS message
  FROM stored_cells GROUP BY scan, api, task, model, condition, replicate, coalesce(round, 1) HAVING count(*) > 1
  ORDER BY ALL`;

function disagreements(workspace: Workspace, scan: Scan): string[] {
  const { api, stamp } = scan;
  if (api === undefined || scan.kind === "experiment") return [];
  const corpus = scan.corpus === undefined ? undefined : readCorpus(workspace, api, scan.corpus);
  const taskSet = scan.taskSet === undefined ? undefined : readTaskSet(workspace, api, scan.taskSet);
  const banks = Object.fromEntries(taskSet?.banks.map(({ id, version }) => [id, version]) ?? []);
  const asked = tasksById(taskSet);
  const reworded = [...tasksById(standingTaskSet(workspace, scan)).values()].find(
    ({ id, question }) => asked.get(id)?.question !== question,
  );
  return [
    reworded && `A regrade gives it keys for a question that it never asked (${reworded.id}).`,
    corpus &&
      corpus.stamp.instrument !== stamp.instrument &&
      `It is stamped with instrument ${stamp.instrument}, and its corpus with ${corpus.stamp.instrument}.`,
    corpus &&
      !scan.noDocs !== (corpus.status === "ok") &&
      `It disagrees with its corpus, whose status is ${corpus.status}.`,
    corpus &&
      corpus.discovery.score !== (scan.discovery ?? null) &&
      `Its discovery score is ${scan.discovery}, and that of its corpus ${corpus.discovery.score}.`,
    taskSet &&
      canonicalJson(banks) !== canonicalJson(stamp.banks ?? {}) &&
      `It is stamped with the banks ${canonicalJson(stamp.banks ?? {})}, and its tasks come from ${canonicalJson(banks)}.`,
  ].filter((fault) => typeof fault === "string");
}

export const stamps: Check = {
  name: "stamps",
  description: "A scan's stamp, corpus, tasks and cells agree, and no cell is stored twice",
  severity: "error",
  inWorkspace: async (snapshot, scans) => [
    ...inScans(scans, (scan) => disagreements(snapshot.workspace, scan)),
    ...(await snapshot.query<CheckFinding>(STRAYS)),
    ...(await snapshot.query<CheckFinding>(REPEATS)),
  ],
  inAnswer: ({ task }) => (task ? undefined : "Its task is not in the scan's task set."),
};

export const verdicts: Check = {
  name: "verdicts",
  description: "Every verdict stamped with today's grader is what that grader gives",
  severity: "error",
  inAnswer({ scan, task, trace, outcome }, { workspace }) {
    const again = task && gradeTask(task, trace.calls).outcome;
    if (!again || again === outcome || standingGrader(workspace, scan) !== GRADER_VERSION) return undefined;
    return `It is stored as ${outcome}, but the grader gives ${again}. Restore the file, or run "doclift regrade".`;
  },
};

export const olderGrader: Check = {
  name: "older-grader",
  description: "Scans whose verdicts come from another version of the graders",
  severity: "warning",
  inWorkspace: ({ workspace }, scans) =>
    scans.flatMap((scan) => {
      const version = standingGrader(workspace, scan);
      if (version === undefined || version === GRADER_VERSION) return [];
      return [
        { scan: scan.id, message: `It was graded by version ${version}; "doclift regrade" applies ${GRADER_VERSION}.` },
      ];
    }),
};
