import { keepTasks } from "../score/results.js";
import { type CorrelationVerdict, correlationVerdict } from "../stats/equivalence.js";
import { holm } from "../stats/holm.js";
import { spearmanWithoutEach } from "../stats/leave-one-out.js";
import { distinct } from "../util/collections.js";
import type { Correlation } from "./correlation.js";
import {
  type FamePoint,
  type FameView,
  fameCorrelation,
  famePoints,
  forFewerTasks,
  openBookModels,
  type Resampling,
  type TestedCorrelation,
  testedPair,
} from "./measures.js";

/** The ρ and verdict of comprehension, twins included, without one API. */
export interface Influence {
  api: string;
  rho: number | null;
  verdict: CorrelationVerdict;
}

/** The study for one model or one kind of task. */
export interface Subgroup {
  name: string;
  raw: Correlation;
  /** Their p-values are corrected for the number of subgroups, by Holm's method. */
  guarded: TestedCorrelation;
  masked: TestedCorrelation;
  lift: Correlation;
}

const MOST_SUBGROUP_RESAMPLES = 2000;
/** Up to here each API is left out in earnest, since ties can decide a verdict. Above, a shortcut saves quadratic time. */
const MOST_FOR_RERUNS = 100;

export function influences(points: readonly FamePoint[], margin: number): Influence[] {
  const scored = points.filter(({ fame, masked }) => fame !== null && masked !== null);
  if (scored.length <= MOST_FOR_RERUNS) {
    return scored.map((left) => {
      const { rho, verdict } = fameCorrelation(
        scored.filter((point) => point !== left),
        "masked",
        margin,
      );
      return { api: left.api, rho, verdict };
    });
  }
  return spearmanWithoutEach(
    scored.map(({ fame }) => fame as number),
    scored.map(({ masked }) => masked as number),
  ).map((rho, at) => ({
    api: (scored[at] as FamePoint).api,
    rho,
    verdict: correlationVerdict(rho, scored.length - 1, margin),
  }));
}

function subgroups(names: string[], viewFor: (name: string) => FameView, resampling: Resampling): Subgroup[] {
  if (names.length < 2) return [];
  const resamples = Math.min(resampling.resamples, MOST_SUBGROUP_RESAMPLES);
  const groups = names.map((name) => {
    const view = viewFor(name);
    const points = famePoints(view);
    const margin = view.options.instrument.fameMargin;
    return {
      name,
      raw: fameCorrelation(points, "raw", margin),
      ...testedPair(points, margin, { ...resampling, resamples }),
      lift: fameCorrelation(points, "lift", margin),
    };
  });
  const guarded = holm(groups.map((group) => group.guarded.p));
  const masked = holm(groups.map((group) => group.masked.p));
  return groups.map((group, at) => ({
    ...group,
    guarded: { ...group.guarded, p: guarded[at] ?? null },
    masked: { ...group.masked, p: masked[at] ?? null },
  }));
}

export function byModel(view: FameView, resampling: Resampling): Subgroup[] {
  return subgroups(
    openBookModels(view.results),
    (model) => ({ ...view, options: { ...view.options, model } }),
    resampling,
  );
}

/** Scores one kind of task at a time, against each API's fame over all its tasks. */
export function byKind(view: FameView, points: readonly FamePoint[], resampling: Resampling): Subgroup[] {
  const kinds = distinct(view.results.flatMap(({ tasks }) => tasks.flatMap(({ kind }) => kind ?? [])));
  const fame = new Map(points.flatMap((point) => (point.fame === null ? [] : [[point.api, point.fame] as const])));
  const viewFor = (kind: string): FameView => ({
    results: view.results
      .filter(({ tasks }) => tasks.some((task) => task.kind === kind))
      .map((own) => keepTasks(own, (task) => task.kind === kind)),
    options: forFewerTasks(view.options),
    fame,
  });
  return subgroups(kinds, viewFor, resampling);
}
