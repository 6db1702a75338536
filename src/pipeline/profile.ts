import { describeAccepted } from "../evidence/accepted.js";
import { type TwinRates, twinRates, unconfirmedKeys } from "../evidence/counted.js";
import { type CellEvidence, loadEvidence } from "../evidence/load.js";
import { failedCells, shownRun } from "../evidence/runs.js";
import type { Corpus } from "../records/corpus.js";
import { readCorpus } from "../records/corpus-store.js";
import type { Citation, TaskSet } from "../records/task.js";
import { standingTaskSet } from "../records/task-store.js";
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
  /** What the key accepts beside `expected`, in words. */
  accepted: string[];
  /** For a masked twin: its original, and the names that it shows masked. */
  twinOf: string | null;
  masks: CellEvidence["masks"];
  confirmed: boolean | null;
  /** The reply held no answer that could be read. */
  unreadable: boolean;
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
  twinRates: TwinRates | null;
  /** How many of the keys that count are unconfirmed. */
  unconfirmed: number | null;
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

function failedTask(cell: CellEvidence): FailedTask {
  const { task, question = "", expected = "", answer = "", reason = "", exchanges, masks } = cell;
  return {
    task,
    question,
    expected,
    answer,
    reason,
    citations: exchanges.map(({ citations: [{ url, quote }] }) => ({ url, quote })),
    citedShown: exchanges.every(({ citedShown }) => citedShown),
    accepted: exchanges.flatMap(({ truth }) => describeAccepted(truth)),
    twinOf: cell.twinOf ?? null,
    masks,
    confirmed: cell.asked?.confirmed ?? null,
    unreadable: cell.unreadable ?? false,
  };
}

export async function profileOf(snapshot: Snapshot, cohort: Cohort, scored: ScoredApi): Promise<Profile> {
  const { workspace } = snapshot;
  const { scan, score } = scored;
  const corpus = readCorpus(workspace, score.api, scan.corpus ?? "");
  const taskSet = standingTaskSet(workspace, scan);
  const eligible = tasksThatAre(score.working, "eligible");
  const isRequest = ({ kind }: { kind?: string | undefined }): boolean => kind === "request";
  const run = shownRun(scored, cohort.model);
  const failed = failedCells(scored, run).filter(({ task }) => eligible.some(({ id }) => id === task));
  return {
    surface: scan.stamp.surface,
    signals: corpus.discovery.signals,
    pages: corpus.pages.length,
    urls: corpus.receipts.map(({ url, status, outcome }) => ({ url, status, outcome })),
    findings: corpus.findings,
    requests: { built: taskSet?.tasks.filter(isRequest).length ?? 0, eligible: eligible.filter(isRequest).length },
    twinRates: twinRates(score.working),
    unconfirmed: unconfirmedKeys(score.working, taskSet),
    gaps: taskSet?.gaps.map(({ template, cause, detail }) => ({ template, cause, detail })) ?? [],
    run: run?.replicate ?? 1,
    failures: (await loadEvidence(snapshot, failed)).map(failedTask),
  };
}
