import { describeAccepted } from "../evidence/accepted.js";
import { type TwinRates, twinRates, unconfirmedKeys } from "../evidence/counted.js";
import type { Fix } from "../evidence/fixes/fix.js";
import { fixesOf, type IsCleared, readStored } from "../evidence/fixes/load.js";
import { type CellEvidence, loadEvidence } from "../evidence/load.js";
import { type Grounds, missedBy } from "../evidence/missed.js";
import type { Path } from "../evidence/path.js";
import { failedCells, shownRun } from "../evidence/runs.js";
import { type ToolList, toolListOf } from "../evidence/tool-list.js";
import type { Corpus } from "../records/corpus.js";
import type { Need } from "../records/needs.js";
import type { ReadingName } from "../records/scan.js";
import type { Citation, TaskSet } from "../records/task.js";
import { type Cohort, type Cohorts, type ScoredApi, scoreApart } from "../score/cohort.js";
import { loadResults } from "../score/load.js";
import { type Doubt, doubtsOf } from "../score/provisional.js";
import { matchModels, modelsOf, referenceModel } from "../score/reference-model.js";
import { tasksThatAre } from "../score/working.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import type { ScanRun } from "./scan.js";

/** An eligible task that the reference run failed. */
export interface FailedTask {
  task: string;
  question: string;
  /** The reference answer, as in the cell. */
  expected: string;
  answer: string;
  reason: string;
  /** The passages that the answer missed. */
  citations: Pick<Citation, "url" | "quote">[];
  /** Whether the model was shown every cited passage. */
  citedShown: boolean;
  /** The way that a browsing reader took, for each question. */
  paths: Path[];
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
  /** How the reference model met the docs; null where the scan does not say. */
  reading: ReadingName | null;
  /** Why the score is provisional, in words. */
  doubts: Doubt[];
  /** Best first. */
  fixes: Fix[];
  needs: Need[];
  signals: Corpus["discovery"]["signals"];
  pages: number;
  urls: { url: string; status: number | null; outcome: string }[];
  findings: Corpus["findings"];
  /** Of an MCP server. */
  toolList: ToolList | null;
  /** How many request tasks the docs yielded, and how many of them count. */
  requests: { built: number; eligible: number };
  twinRates: TwinRates | null;
  /** How many of the keys that count are unconfirmed. */
  unconfirmed: number | null;
  /** Questions that were not asked. One may be our own miss, so none is a fault of the docs. */
  gaps: Omit<TaskSet["gaps"][number], "citations">[];
  /** The replicate whose failures are listed: the reference run, or with no score, the first. */
  run: number;
  failures: FailedTask[];
}

/** Scores the scans of a run. The reference model is the settings' if it has answers here, else one that was asked. */
export async function scoreRun(snapshot: Snapshot, run: Pick<ScanRun, "models" | "scanned">): Promise<Cohorts> {
  const measurements = run.scanned.map(({ scan }) => ({ api: scan.api, scan }));
  const loaded = await loadResults(snapshot, measurements);
  const [preferred] = matchModels(snapshot.workspace.settings.referenceModel ?? "", modelsOf(loaded));
  const asked = loaded.map((each) => ({ ...each, runs: each.runs.filter(({ model }) => run.models.includes(model)) }));
  const fallback = referenceModel(loaded, undefined) ?? run.models[0];
  return scoreApart(snapshot, measurements, preferred ?? referenceModel(asked, undefined) ?? fallback);
}

function failedTask(cell: CellEvidence, grounds: Grounds): FailedTask {
  const { task, question = "", expected = "", answer = "", reason = "", exchanges, masks } = cell;
  return {
    task,
    question,
    expected,
    answer,
    reason,
    citations: missedBy(cell, grounds).citations.flatMap((cited) =>
      cited ? { url: cited.url, quote: cited.quote } : [],
    ),
    citedShown: exchanges.every(({ citedShown }) => citedShown),
    paths: exchanges.flatMap(({ path }) => path ?? []),
    accepted: exchanges.flatMap(({ truth }) => describeAccepted(truth)),
    twinOf: cell.twinOf ?? null,
    masks,
    confirmed: cell.asked?.confirmed ?? null,
    unreadable: cell.unreadable ?? false,
  };
}

export async function profileOf(
  snapshot: Snapshot,
  cohort: Cohort,
  scored: ScoredApi,
  isCleared?: IsCleared,
): Promise<Profile> {
  const { scan, results, score } = scored;
  const stored = readStored(snapshot.workspace, scored);
  const { taskSet, needs } = stored;
  const corpus = stored.corpus as Corpus;
  const eligible = tasksThatAre(score.working, "eligible");
  const isRequest = ({ kind }: { kind?: string | undefined }): boolean => kind === "request";
  const run = shownRun(scored, cohort.model);
  const failed = failedCells(scored, run).filter(({ task }) => eligible.some(({ id }) => id === task));
  const failures = await loadEvidence(snapshot, failed);
  return {
    surface: scan.stamp.surface,
    reading: scan.models?.find(({ name }) => name === cohort.model)?.reading ?? null,
    doubts: score.score === null ? [] : doubtsOf(results, score.working),
    fixes: fixesOf(scored, stored, failures, cohort.options, isCleared),
    needs,
    signals: corpus.discovery.signals,
    pages: corpus.pages.length,
    urls: corpus.receipts.map(({ url, status, outcome }) => ({ url, status, outcome })),
    findings: corpus.findings,
    toolList: toolListOf(stored, failures, isCleared),
    requests: { built: taskSet?.tasks.filter(isRequest).length ?? 0, eligible: eligible.filter(isRequest).length },
    twinRates: twinRates(score.working),
    unconfirmed: unconfirmedKeys(score.working, taskSet),
    gaps: taskSet?.gaps.map(({ template, cause, detail }) => ({ template, cause, detail })) ?? [],
    run: run?.replicate ?? 1,
    failures: failures.map((cell) => failedTask(cell, stored)),
  };
}
