import type { ScoredScan } from "../../jobs/score-scan.js";
import { sumCosts } from "../../models/tokens.js";
import type { DryRun, ScanRun } from "../../pipeline/scan.js";
import { mergeEstimates } from "../../quiz/estimate.js";
import { addTallies, emptyTally, type Tally } from "../../quiz/tally.js";
import { indexJson, indexText } from "../index-table.js";
import { authoringText, waitingText } from "../waiting.js";
import { LEFT_TO_ASK, nextStep, profileText, scanLine, tallyText } from "./text.js";

export { SPEC_FORMS } from "../../models/spec.js";
export { READING_NAMES } from "../../records/scan.js";

const quizzed = ({ scanned }: ScanRun): Tally => scanned.reduce(addTallies, emptyTally());

export function runJson(run: ScanRun, { profile, ...ranking }: ScoredScan): object {
  const { models, authoring, stopped, failures, waiting } = run;
  // A script that repeats the command until nothing is pending must see the author's prompts too.
  const cells = authoring.reduce(
    (sum, { pending, cost }) => addTallies(sum, { ...emptyTally(), pending, cost }),
    quizzed(run),
  );
  const scans = run.scanned.map(({ scan, ...rest }) => ({
    api: scan.api,
    surface: scan.stamp.surface,
    scan: scan.id,
    ...rest,
  }));
  return { ...indexJson(ranking), models, cells, authoring, waiting, scans, stopped, failures, profile };
}

/** `single` says that the command named one API, and no list. */
export function runText(run: ScanRun, scored: ScoredScan, single: boolean): string {
  const { scanned, authoring, stopped, waiting } = run;
  const {
    profile,
    cohorts: [cohort],
  } = scored;
  const [only] = cohort.apis;
  const tally = quizzed(run);
  // Until an exchange has answered, one API's profile would only say that it is empty.
  const isEarly = scanned.length === 0 || (single && waiting.length > 0 && only?.score.status !== "scored");
  return [
    ...(isEarly ? [] : [only && profile ? profileText(only.score, profile, cohort) : indexText(scored), ""]),
    ...(single ? scanned.map(scanLine) : []),
    ...(scanned.length > 0 ? [tallyText(tally)] : []),
    ...authoringText(authoring),
    ...(tally.left > 0 && !stopped ? [LEFT_TO_ASK] : []),
    ...(waiting.length > 0 ? ["", waitingText(waiting, nextStep(run))] : []),
  ].join("\n");
}

export function dryRunJson(dry: DryRun): object {
  const estimates = mergeEstimates(dry.apis.flatMap((api) => api.estimates));
  const apis = dry.apis.map(({ scan: { api, noDocs, stamp }, ...rest }) => ({
    api,
    surface: stamp.surface,
    noDocs: noDocs ?? null,
    ...rest,
  }));
  return { dryRun: true, ...dry, apis, estimates, cost: sumCosts(estimates.map((estimate) => estimate.cost)) };
}
