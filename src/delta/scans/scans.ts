import type { IsCleared } from "../../evidence/fixes/load.js";
import { BASELINE } from "../../records/ids.js";
import { DESCRIPTIONS, type Surface, surfaceOf } from "../../records/surface.js";
import { type ScoredApi, scoreMeasurements } from "../../score/cohort.js";
import { damageNotices } from "../../score/damage.js";
import { inScan, listMeasurements, type Measurement } from "../../score/load.js";
import { PROVISIONAL, PROVISIONAL_REASONS } from "../../score/provisional.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { distinct, sumBy } from "../../util/collections.js";
import { didYouMean, InputError, listSome } from "../../util/errors.js";
import { compareMeasurements } from "./compare.js";
import type { Both } from "./docs.js";
import { judge, judgeFlips, pairingOf } from "./gate.js";
import type { ScanDelta, ScansDelta } from "./types.js";

export interface ScanDeltaOptions {
  /** The reference model. By default it is one that both scans asked. */
  model?: string | undefined;
  /** Compare only this API. */
  api?: string | undefined;
  isCleared?: IsCleared | undefined;
}

/** Compares pairs of measurements, scoring them all in one go. `tests` says how many of them one gate will judge. */
export async function comparePairs(
  snapshot: Snapshot,
  pairs: readonly Both<Measurement>[],
  model: string | undefined,
  { tests = 1, isCleared }: { tests?: number; isCleared?: IsCleared | undefined } = {},
): Promise<{ apis: ScanDelta[]; notices: string[] }> {
  const cohort = await scoreMeasurements(
    snapshot,
    pairs.flatMap(({ before, after }) => [before, after]),
    model,
  );
  const chosen = (model ?? snapshot.workspace.settings.referenceModel) !== undefined;
  const apis: ScanDelta[] = [];
  for (let at = 0; at < cohort.apis.length; at += 2) {
    const [before, after] = cohort.apis.slice(at, at + 2) as [ScoredApi, ScoredApi];
    const delta = await compareMeasurements(snapshot, { before, after }, cohort.options, chosen, isCleared);
    apis.push({ ...delta, ...judge(delta, tests) });
  }
  const lexical = apis.some(({ before, after }) => before.model === BASELINE || after.model === BASELINE);
  const doubts = apis.flatMap(({ before, after }) => [...before.provisional, ...after.provisional]);
  const whys = PROVISIONAL_REASONS.filter((reason) => reason !== "baseline" && doubts.includes(reason)).map(
    (reason) => PROVISIONAL[reason].why,
  );
  // The cohort's own notices name one reference model, and a delta may have two.
  const notices = [
    cohort.simulated && "Simulated data: these answers come from no real docs or models.",
    lexical && "The model baseline is an offline lexical reader, not a language model.",
    whys.length > 0 && `A score is provisional. ${whys.join(" ")} "doclift scores" gives the next steps.`,
  ].filter((notice) => notice !== false);
  const damage = await damageNotices(snapshot, distinct(cohort.apis.map(({ scan }) => scan.id)));
  return { apis, notices: [...notices, ...damage] };
}

function ofScan(all: readonly Measurement[], scan: string, api: string | undefined): Map<string, Measurement> {
  const own = inScan(all, scan);
  if (own.length === 0) {
    const ids = distinct(all.map((each) => each.scan.id));
    throw new InputError(
      `There is no file or scan "${scan}".${didYouMean(scan, ids)} The scans are: ${listSome(ids) || "none"}.`,
    );
  }
  return new Map(own.filter((each) => api === undefined || each.api === api).map((each) => [each.api, each]));
}

/** Compares two scans on every API that both measured. */
export async function deltaScans(
  snapshot: Snapshot,
  before: string,
  after: string,
  { model, api, isCleared }: ScanDeltaOptions = {},
): Promise<ScansDelta> {
  const all = await listMeasurements(snapshot);
  const [was, is] = [ofScan(all, before, api), ofScan(all, after, api)];
  const pairs = [...is].flatMap(([name, later]) =>
    was.has(name) ? { before: was.get(name) as Measurement, after: later } : [],
  );
  if (pairs.length === 0) {
    const holds = (scan: string): string => `"${scan}" has ${listSome([...ofScan(all, scan, undefined).keys()], 4)}`;
    throw new InputError(
      `The scans ${api === undefined ? "share no API" : `do not both measure ${api}`}: ${holds(before)}; ${holds(after)}. A delta compares an API with itself.`,
    );
  }
  const mixed = pairs.find((pair) => surfaceOf(pair.before.scan) !== surfaceOf(pair.after.scan));
  if (mixed) {
    const [one, other] = [mixed.before, mixed.after].map(({ scan }) => DESCRIPTIONS[surfaceOf(scan)].names.one);
    throw new InputError(
      `"${before}" is of the ${one} and "${after}" of the ${other}. A delta compares a surface with itself.`,
    );
  }
  const { apis, notices } = await comparePairs(snapshot, pairs, model, { tests: pairs.length, isCleared });
  const flips = apis.flatMap(({ tasks }) => tasks);
  const pooled =
    apis.length > 1
      ? judgeFlips(apis.flatMap(({ tasks, reordered }) => (reordered ? [] : tasks)))
      : { regressions: [], undecided: [] };
  const gather = (kind: "regressions" | "undecided", from: ScanDelta[]): string[] => [
    ...pooled[kind].map((text) => `Over all APIs, ${text}`),
    ...from.flatMap((delta) => delta[kind].map((text) => (apis.length > 1 ? `${delta.api}: ${text}` : text))),
  ];
  const compared = sumBy(apis, (delta) => delta.compared);
  return {
    ...pairingOf(compared, flips),
    apis,
    added: [...is.keys()].filter((name) => !was.has(name)),
    removed: [...was.keys()].filter((name) => !is.has(name)),
    regressions: gather("regressions", apis),
    // In a large import some APIs always have no eligible task, and that decides nothing about the others.
    undecided: gather(
      "undecided",
      apis.filter((delta) => compared === 0 || delta.compared > 0 || delta.before.validRuns > delta.after.validRuns),
    ),
    notices,
  };
}

/** An API's measurements on one surface that are no experiment, oldest first. A simulation counts only where there is nothing real. */
export function measurementsOf(all: readonly Measurement[], api: string, surface: Surface): Measurement[] {
  const own = all.filter(
    (each) => each.api === api && each.scan.kind !== "experiment" && surfaceOf(each.scan) === surface,
  );
  const real = own.filter(({ scan }) => scan.kind !== "simulation");
  return real.length > 0 ? real : own;
}
