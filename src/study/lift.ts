import { TIERS, type Tier } from "../records/instrument.js";
import type { Cohort } from "../score/cohort.js";
import { type Lift, weightedLift } from "../score/lift.js";
import { groupBy, sumBy } from "../util/collections.js";
import { compareText } from "../util/hash.js";
import { adjustedLift } from "./adjusted-lift.js";
import { type ApiRates, liftInterval } from "./lift-interval.js";
import { openBookModels, viewOf } from "./measures.js";
import { ratesOf } from "./rates.js";
import { sharedTemplates } from "./templates.js";

/** Weighted lift over some tasks, with its 95% interval. */
export interface LiftEstimate extends Lift {
  name: string;
  low: number;
  high: number;
  apis: number;
  tasks: number;
  /** Of the answers known without the docs, the share lost with them; null where none was known. */
  broken: number | null;
}

/** Each list leaves out the groups with too little headroom to have a lift. */
export interface LiftStudy {
  overall: LiftEstimate | null;
  byApi: (LiftEstimate & { adjustedLift: number | null })[];
  byTier: LiftEstimate[];
  byModel: (LiftEstimate & { tier: Tier | null })[];
  byTemplate: LiftEstimate[];
}

function estimate(name: string, rates: readonly ApiRates[], minimumHeadroom: number): LiftEstimate[] {
  const lift = weightedLift(rates, minimumHeadroom);
  if (!lift) return [];
  const known = sumBy(rates, ({ closed }) => closed);
  const broken = known > 0 ? sumBy(rates, ({ closed, open }) => Math.max(closed - open, 0)) / known : null;
  const byApi = groupBy(rates, ({ api }) => api);
  const tasks = sumBy(byApi.values(), (own) => new Set(own.map(({ task }) => task)).size);
  return [{ name, ...lift, ...liftInterval(rates, lift), apis: byApi.size, tasks, broken }];
}

/** Weighted lift by API and template for the reference model, and by tier and model for all of them. */
export function liftStudy(cohort: Cohort): LiftStudy {
  const { results, options } = viewOf(cohort);
  const least = options.instrument.minimumHeadroom;
  const models = openBookModels(results);
  const rates = new Map(
    models.map((model) => [
      model,
      results.flatMap((own) => ratesOf(own, { ...options, model }).map((rate) => ({ api: own.api, ...rate }))),
    ]),
  );
  const ratesFor = (model: string): ApiRates[] => rates.get(model) ?? [];
  const grouped = (nameOf: (rate: ApiRates) => string): LiftEstimate[] =>
    [...groupBy(ratesFor(options.model), nameOf)]
      .flatMap(([name, own]) => estimate(name, own, least))
      .sort((a, b) => b.lift - a.lift || compareText(a.name, b.name));
  const { values } = adjustedLift(results, options);
  const adjusted = new Map(results.map(({ api }, at) => [api, values[at]]));
  const templateOf = sharedTemplates(results);
  const inTier = (tier: Tier): ApiRates[] =>
    models.filter((model) => options.tiers.get(model) === tier).flatMap(ratesFor);
  return {
    overall: estimate(options.model, ratesFor(options.model), least)[0] ?? null,
    byApi: grouped(({ api }) => api).map((row) => ({ ...row, adjustedLift: adjusted.get(row.name) ?? null })),
    byTier: TIERS.flatMap((tier) => estimate(tier, inTier(tier), least)),
    byModel: models
      .flatMap((model) => estimate(model, ratesFor(model), least))
      .map((row) => ({ ...row, tier: options.tiers.get(row.name) ?? null })),
    byTemplate: grouped(({ api, task }) => templateOf(api, task)),
  };
}
