import { BASELINE } from "../records/ids.js";
import { TIERS, type Tier } from "../records/instrument.js";
import type { Scan } from "../records/scan.js";
import type { Settings } from "../records/settings.js";
import {
  DESCRIPTIONS,
  SURFACES,
  type Surface,
  surfaceOf,
  surfaceSlug,
  surfaceStamped,
  surfacesOf,
} from "../records/surface.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { distinct, groupBy } from "../util/collections.js";
import { didYouMean, InputError, listSome } from "../util/errors.js";
import { count } from "../util/text.js";
import { damageNotices } from "./damage.js";
import { inScan, listMeasurements, loadResults, type Measurement } from "./load.js";
import { matchModels, modelsOf, referenceModel, unaskedNotices } from "./reference-model.js";
import { type ApiResults, isOriginal } from "./results.js";
import { type ApiScore, type ScoreLine, type ScoreOptions, scoreApi, withWorking } from "./score.js";
import { tasksThatAre, type Working } from "./working.js";

/** What to score. */
export interface Selection {
  /** The reference model. */
  model?: string | undefined;
  /** One scan, in place of each API's latest. */
  scan?: string | undefined;
  /** Pool scans although their probe digests differ. */
  pool?: boolean | undefined;
  /** By default the first of docs, mcp and cli that has results. `all` pools them. */
  surface?: Surface | "all" | undefined;
}

export interface ScoredApi {
  scan: Scan;
  results: ApiResults;
  score: ApiScore;
}

/** A set of APIs scored alike, on one surface unless several were pooled. No API stands in it twice. */
export interface Cohort {
  /** The reference model; null where no model was asked anything. */
  model: string | null;
  models: string[];
  /** What `scoreApi` was given, for scoring variations. */
  options: Required<ScoreOptions>;
  simulated: boolean;
  /** What a reader must be told beside any of these numbers. */
  notices: string[];
  /** In order of name. */
  apis: ScoredApi[];
}

/** A deep copy. `structuredClone` alone would lose each score's working. */
export function copyCohort(cohort: Cohort): Cohort {
  const [copy, workings] = structuredClone([cohort, cohort.apis.map(({ score }) => score.working)] as const);
  copy.apis.forEach(({ score }, at) => {
    withWorking(score, workings[at] as Working);
  });
  return copy;
}

function ofScan(all: Measurement[], scan: string): Measurement[] {
  const chosen = inScan(all, scan);
  if (chosen.length > 0) return chosen;
  const ids = distinct(all.map((each) => each.scan.id));
  throw new InputError(
    `There is no scan "${scan}".${didYouMean(scan, ids)} The scans are: ${listSome(ids) || "none"}.`,
  );
}

/** Each API's latest scan on each surface that is no experiment. A simulation counts only where there is nothing real. */
function latest(all: Measurement[]): Measurement[] {
  const real = all.filter(({ scan }) => scan.kind === "scan" || scan.kind === "import");
  const candidates = real.length > 0 ? real : all.filter(({ scan }) => scan.kind === "simulation");
  return [...new Map(candidates.map((each) => [surfaceSlug(each.api, surfaceOf(each.scan)), each])).values()];
}

function refuseMixedDigests(measurements: Measurement[]): void {
  const stamped = measurements.filter(({ scan }) => scan.stamp.digest !== undefined);
  const groups = [...groupBy(stamped, ({ scan }) => scan.stamp.digest ?? "")];
  if (groups.length < 2) return;
  const named = groups.map(
    ([digest, own]) =>
      `${digest.slice(0, 12)} (${listSome(
        own.map(({ api }) => api),
        3,
      )})`,
  );
  throw new InputError(
    `These scans come from instruments with different probe digests: ${named.join("; ")}. Scan them again with one instrument, or pass --pool to pool them all the same.`,
  );
}

/** The tiers in the settings, else those stamped on the scans. */
function tiersOf(settings: Settings, models: string[], measurements: Measurement[]): Map<string, Tier> {
  const tiers = new Map<string, Tier>();
  for (const { name, tier } of measurements.flatMap(({ scan }) => scan.models ?? [])) if (tier) tiers.set(name, tier);
  for (const tier of TIERS) {
    for (const model of settings.tiers[tier].flatMap((spec) => matchModels(spec, models))) tiers.set(model, tier);
  }
  return tiers;
}

function noticesOf(model: string | null, simulated: boolean, measurements: Measurement[]): string[] {
  const digests = distinct(measurements.flatMap(({ scan }) => scan.stamp.digest ?? []));
  return [
    simulated && "Simulated data: these APIs and answers come from a seeded simulation, not from real docs or models.",
    model === BASELINE && "The reference model is baseline: an offline lexical reader, not a language model.",
    digests.length > 1 && `Scans from ${count(digests.length, "different instrument")} (by probe digest) are pooled.`,
  ].filter((notice) => notice !== false);
}

/** Twins are asked after their originals, so a scan that stopped between the two can look whole. */
function twinNotices(apis: ScoredApi[]): string[] {
  const waiting = apis.filter(({ score }) => !tasksThatAre(score.working, "unknown").every(isOriginal));
  if (waiting.length === 0) return [];
  const names = listSome(distinct(waiting.map(({ score }) => score.api)));
  return [
    `Not final: masked twins of known tasks lack a valid closed-book answer in ${names}. Repeat the scan to ask them.`,
  ];
}

/** A model that changed between two scans leaves each of them firm, and their ranking unsound. */
function servedNotices(apis: ScoredApi[], model: string | null): string[] {
  const served = apis.flatMap(({ results, score }) => {
    const names = results.served?.find((each) => each.model === model)?.names ?? [];
    return score.score !== null && names.length === 1 ? { api: score.api, name: names[0] as string } : [];
  });
  const groups = [...groupBy(served, ({ name }) => name)];
  if (groups.length < 2) return [];
  const named = groups.map(([name, own]) => `${name} for ${listSome(distinct(own.map(({ api }) => api)), 3)}`);
  return [
    `These scores may not be comparable: ${model} answered as ${named.join("; as ")}. Scan again with --fresh, naming one fixed version of the model.`,
  ];
}

async function cohortOf(
  snapshot: Snapshot,
  measurements: Measurement[],
  loaded: ApiResults[],
  model: string | null,
): Promise<Cohort> {
  const { settings } = snapshot.workspace;
  const models = modelsOf(loaded);
  const tiers = tiersOf(settings, models, measurements);
  const options = { model: model ?? "", guard: settings.guard, tiers, instrument: settings.instrument };
  const simulated = measurements.some(({ scan }) => scan.kind === "simulation");
  const apis = measurements.map(({ scan }, at) => {
    const results = loaded[at] as ApiResults;
    return { scan, results, score: scoreApi(results, options) };
  });
  const damage = await damageNotices(snapshot, distinct(measurements.map(({ scan }) => scan.id)));
  return {
    model,
    models,
    options,
    simulated,
    notices: [
      ...noticesOf(model, simulated, measurements),
      ...unaskedNotices(loaded, model),
      ...twinNotices(apis),
      ...servedNotices(apis, model),
      ...damage,
    ],
    apis,
  };
}

/** Scores the given measurements alike, under the workspace's settings. */
export async function scoreMeasurements(
  snapshot: Snapshot,
  measurements: Measurement[],
  name: string | undefined,
): Promise<Cohort> {
  const loaded = await loadResults(snapshot, measurements);
  const model = referenceModel(loaded, name ?? snapshot.workspace.settings.referenceModel);
  return cohortOf(snapshot, measurements, loaded, model);
}

const surfacesIn = (measurements: readonly Measurement[]): Surface[] =>
  surfacesOf(measurements.map(({ scan }) => scan));

const onSurface = (measurements: Measurement[], surface: Surface): Measurement[] =>
  measurements.filter(({ scan }) => surfaceOf(scan) === surface);

/** One for each surface, docs first. With no results there is one, which is empty. */
export type Cohorts = [Cohort, ...Cohort[]];

/** Scores each surface apart. Unless a model is named each has its own, so that one's scans cannot move another's scores. */
export async function scoreApart(
  snapshot: Snapshot,
  measurements: Measurement[],
  name: string | undefined,
): Promise<Cohorts> {
  const loaded = await loadResults(snapshot, measurements);
  const named = name ?? snapshot.workspace.settings.referenceModel;
  const [first = "docs", ...others] = surfacesIn(measurements);
  const cohortOn = (surface: Surface): Promise<Cohort> => {
    const own = loaded.filter((results) => surfaceStamped(results.surface ?? null) === surface);
    const model = referenceModel(named === undefined ? own : loaded, named);
    return cohortOf(snapshot, onSurface(measurements, surface), own, model);
  };
  const cohorts: Cohorts = [await cohortOn(first)];
  for (const surface of others) cohorts.push(await cohortOn(surface));
  return cohorts;
}

async function select(snapshot: Snapshot, { scan }: Selection): Promise<Measurement[]> {
  const all = await listMeasurements(snapshot);
  return scan === undefined ? latest(all) : ofScan(all, scan);
}

function onNamedSurface(measurements: Measurement[], surface: Surface, { scan }: Selection): Measurement[] {
  const own = onSurface(measurements, surface);
  if (own.length > 0 || measurements.length === 0) return own;
  const where = scan === undefined ? "This workspace" : `The scan "${scan}"`;
  throw new InputError(
    `${where} has no results on the surface ${surface}, only on ${listSome(surfacesIn(measurements))}.`,
  );
}

/** Cells, samples and studies name an API by its name alone. */
function refuseRepeats(measurements: Measurement[]): void {
  const repeated = [...groupBy(measurements, ({ api }) => api)].flatMap(([api, own]) => (own.length > 1 ? api : []));
  if (repeated.length === 0) return;
  throw new InputError(
    `The surfaces cannot be pooled, since ${listSome(repeated)} would count more than once. Give --surface one of: ${listSome(surfacesIn(measurements))}.`,
  );
}

/** What must be said of results on `chosen`, where `present` were measured. */
export function surfaceNotices(chosen: readonly Surface[], present: readonly Surface[]): string[] {
  if (present.every((surface) => surface === "docs")) return [];
  const names = chosen.map((surface) => DESCRIPTIONS[surface].names.many).join(" and ");
  if (chosen.length > 1) return [`These results pool ${names}, whose tasks and needs differ.`];
  return [`These results are of ${names}${present.length > 1 ? " only" : ""}.`];
}

/** Scores each API's latest scan on one surface. */
export async function scoreCohort(snapshot: Snapshot, selection: Selection = {}): Promise<Cohort> {
  const all = await select(snapshot, selection);
  const present = surfacesIn(all);
  const { surface = present[0] ?? "docs" } = selection;
  const chosen = surface === "all" ? all : onNamedSurface(all, surface, selection);
  refuseRepeats(chosen);
  if (!selection.pool) refuseMixedDigests(chosen);
  const cohort = await scoreMeasurements(snapshot, chosen, selection.model);
  return { ...cohort, notices: [...cohort.notices, ...surfaceNotices(surfacesIn(chosen), present)] };
}

/** Scores each API's latest scan on every surface, or on the one that is named. */
export async function scoreSurfaces(snapshot: Snapshot, selection: Selection = {}): Promise<Cohorts> {
  const { surface = "all" } = selection;
  const all = await select(snapshot, selection);
  const chosen = surface === "all" ? all : onNamedSurface(all, surface, selection);
  for (const each of selection.pool ? [] : SURFACES) refuseMixedDigests(onSurface(chosen, each));
  return scoreApart(snapshot, chosen, selection.model);
}

/** The surface of one of `Cohorts`. */
export const surfaceOfCohort = ({ apis: [first] }: Cohort): Surface => (first ? surfaceOf(first.scan) : "docs");

/** The notices of several cohorts, for what shows them together under the first one's reference model. */
export function sharedNotices(cohorts: Cohorts): string[] {
  const [first] = cohorts;
  const named = (cohort: Cohort): string => DESCRIPTIONS[surfaceOfCohort(cohort)].names.many;
  const notices = cohorts.flatMap((cohort) => [
    ...(cohort.model === first.model || cohort.model === null
      ? []
      : [`The reference model of ${named(cohort)} is ${cohort.model}.`]),
    ...cohort.notices.map((notice) =>
      cohorts.every((each) => each.notices.includes(notice)) ? notice : `For ${named(cohort)}: ${notice}`,
    ),
  ]);
  return [...new Set(notices)];
}

/** Firm scores, then provisional ones, each best first; then the APIs without one. */
export function compareScores(a: ScoreLine, b: ScoreLine): number {
  const group = ({ score, provisional }: ScoreLine): number => (score === null ? 2 : Number(provisional.length > 0));
  // A rounding error must break no tie.
  const settled = ({ score }: ScoreLine): number => Number((score ?? 0).toPrecision(12));
  return group(a) - group(b) || settled(b) - settled(a);
}

export function ranked(cohort: Cohort): ApiScore[] {
  return cohort.apis.map(({ score }) => score).sort(compareScores);
}
