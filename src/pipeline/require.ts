import type { Scan } from "../records/scan.js";
import { nameOn, surfaceOf, surfaceStamped } from "../records/surface.js";
import type { Cohort } from "../score/cohort.js";
import { FAULTY_SCAN, PROVISIONAL } from "../score/provisional.js";
import type { ApiScore } from "../score/score.js";
import { CheckError, InputError, listSome, ServiceError } from "../util/errors.js";
import { fixed } from "../util/text.js";
import type { DryRun, ScanFailure, ScanRun } from "./scan.js";

/** Throws for an API whose docs could not be fetched, or that could not be scanned at all. */
function refuseFailures(scans: Scan[], failures: ScanFailure[]): void {
  const unfetched = scans.filter(({ noDocs }) => noDocs?.status === "fetch-failed");
  const lines = [
    ...unfetched.map(
      (scan) =>
        `${nameOn(scan.api ?? "", surfaceOf(scan))}: the fetch failed, so scan it again later. ${scan.noDocs?.reason}`,
    ),
    ...failures.map(({ api, surface = "docs", message }) => `${nameOn(api, surface)} was not scanned. ${message}`),
  ];
  const outside = unfetched.length > 0 || failures.some(({ exitCode }) => exitCode === 3);
  if (lines.length > 0) throw new (outside ? ServiceError : InputError)(lines.join("\n"));
}

/** Throws if a run, or its estimate, stopped early or lost an API. What it did get is stored all the same. */
export function requireScanned(run: ScanRun | DryRun): void {
  const stopped = "stopped" in run ? run.stopped : null;
  if (stopped?.cause === "provider") {
    throw new ServiceError(`${stopped.message}\nThe answers so far are stored; the same command goes on from there.`);
  }
  refuseFailures(
    ("scanned" in run ? run.scanned : run.apis).map(({ scan }) => scan),
    run.failures,
  );
  if (stopped) throw new CheckError(stopped.message);
}

const nameOf = ({ api, surface }: ApiScore): string => nameOn(api, surfaceStamped(surface));

/**
 * The gate on a scan: throws unless every API was scanned and scores at least `least`. An API without a score does not
 * pass, and neither does one whose score may still change. `scored` is what `scoreScan` gave for the run.
 */
export function requireScore(run: ScanRun, scored: { cohorts: readonly Cohort[] }, least: number): void {
  if (!Number.isFinite(least) || least < 0 || least > 100)
    throw new InputError(`The minimum score is ${least}. Give a number from 0 to 100.`);
  requireScanned(run);
  const scores = scored.cohorts.flatMap(({ apis }) => apis.map(({ score }) => score));
  if (run.scanned.some(({ pending, left }) => pending + left > 0) || run.authoring.some(({ pending }) => pending > 0)) {
    throw new CheckError(
      "The minimum score cannot be checked until every cell is answered and every batch is collected.",
    );
  }
  const unscored = run.scanned.find(({ scan }) => !scores.some((each) => each.scan === scan.id));
  if (unscored)
    throw new InputError(`These scores lack the scan "${unscored.scan.id}". Give scoreScan's for this run.`);
  const faults = FAULTY_SCAN.flatMap((reason) => {
    const names = scores.flatMap((each) => (each.provisional.includes(reason) ? nameOf(each) : []));
    return names.length > 0 ? `${listSome(names)}: ${PROVISIONAL[reason].why} ${PROVISIONAL[reason].next}` : [];
  });
  if (faults.length > 0) throw new CheckError(`The minimum score cannot be checked. ${faults.join(" ")}`);
  const below = scores.filter(({ score }) => score === null || Number(score.toPrecision(12)) < least);
  const named = below.map((each) => `${nameOf(each)} (${each.score === null ? each.status : fixed(each.score, 2)})`);
  if (below.length > 0) throw new CheckError(`Not at the minimum score of ${least}: ${listSome(named)}.`);
}
