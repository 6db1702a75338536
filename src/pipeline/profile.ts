import type { Corpus } from "../records/corpus.js";
import { readCorpus } from "../records/corpus-store.js";
import { type Citation, questionsOf, type TaskSet } from "../records/task.js";
import { readTaskSet } from "../records/task-store.js";
import type { Trace } from "../records/trace.js";
import { type Cohort, type ScoredApi, scoreMeasurements } from "../score/cohort.js";
import { loadResults } from "../score/load.js";
import { matchModels, modelsOf, referenceModel } from "../score/reference-model.js";
import { tasksThatAre } from "../score/working.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import type { ScanRun } from "./scan.js";

/** An eligible task that the reference run failed. */
export interface FailedTask {
  task: string;
  question: string;
  expected: string;
  answer: string;
  reason: string;
  citations: Pick<Citation, "url" | "quote">[];
  /** Whether the model was shown every cited passage. */
  citedShown: boolean;
}

/** What stands beside one API's score. */
export interface Profile {
  surface: string;
  signals: Corpus["discovery"]["signals"];
  pages: number;
  urls: { url: string; status: number | null; outcome: string }[];
  findings: Corpus["findings"];
  /** How many request tasks the docs yielded, and how many of them count. */
  requests: { built: number; eligible: number };
  gaps: Omit<TaskSet["gaps"][number], "citations">[];
  /** The replicate whose failures are listed: the reference run, or with no score, the first. */
  run: number;
  failures: FailedTask[];
}

/** Scores the scans of a run. The reference model is the settings' if it has answers here, else one that was asked. */
export async function scoreRun(snapshot: Snapshot, run: Pick<ScanRun, "models" | "scanned">): Promise<Cohort> {
  const measurements = run.scanned.map(({ scan }) => ({ api: scan.api, scan }));
  const loaded = await loadResults(snapshot, measurements);
  const [preferred] = matchModels(snapshot.workspace.settings.referenceModel ?? "", modelsOf(loaded));
  const asked = loaded.map((each) => ({ ...each, runs: each.runs.filter(({ model }) => run.models.includes(model)) }));
  const fallback = referenceModel(loaded, undefined) ?? run.models[0];
  return scoreMeasurements(snapshot, measurements, preferred ?? referenceModel(asked, undefined) ?? fallback);
}

const FAILED = `
  SELECT task, question, expected, answer, reason, trace::VARCHAR AS trace FROM cells
  WHERE scan = $1 AND model = $2 AND condition = 'open' AND replicate = $3 AND outcome = 'fail' ORDER BY task`;
type FailedRow = Omit<FailedTask, "citations" | "citedShown"> & { trace: string };

export async function profileOf(snapshot: Snapshot, cohort: Cohort, scored: ScoredApi): Promise<Profile> {
  const { workspace } = snapshot;
  const { scan, score } = scored;
  const corpus = readCorpus(workspace, score.api, scan.corpus ?? "");
  const taskSet = scan.taskSet === undefined ? undefined : readTaskSet(workspace, score.api, scan.taskSet);
  const eligible = new Set(tasksThatAre(score.working, "eligible").map(({ id }) => id));
  const requests = taskSet?.tasks.filter(({ kind }) => kind === "request") ?? [];
  const run = score.referenceRun ?? 1;
  const rows = await snapshot.query<FailedRow>(FAILED, [scan.id, cohort.options.model, run]);
  const failures = rows.flatMap(({ trace, ...row }) => {
    const task = taskSet?.tasks.find(({ id }) => id === row.task);
    if (!task || !eligible.has(task.id)) return [];
    const citations = questionsOf(task).map(({ citation: { url, quote } }) => ({ url, quote }));
    return [{ ...row, citations, citedShown: (JSON.parse(trace) as Trace).calls.every((call) => call.citedShown) }];
  });
  return {
    surface: scan.stamp.surface,
    signals: corpus.discovery.signals,
    pages: corpus.pages.length,
    urls: corpus.receipts.map(({ url, status, outcome }) => ({ url, status, outcome })),
    findings: corpus.findings,
    requests: { built: requests.length, eligible: requests.filter(({ id }) => eligible.has(id)).length },
    gaps: taskSet?.gaps.map(({ template, cause, detail }) => ({ template, cause, detail })) ?? [],
    run,
    failures,
  };
}
