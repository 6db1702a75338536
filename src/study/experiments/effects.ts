import { surfaceOf } from "../../records/surface.js";
import type { Cohort } from "../../score/cohort.js";
import { listMeasurements, loadResults, type Measurement } from "../../score/load.js";
import { type ApiResults, isValid } from "../../score/results.js";
import { scoreApi } from "../../score/score.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { paddedRatioInterval } from "../../stats/padded-ratio.js";
import { groupBy, sumBy } from "../../util/collections.js";
import { openBookModels } from "../measures.js";
import { resamplingUnits } from "../units.js";
import { EXPERIMENTS, type ExperimentName } from "./material.js";

/** Weighted pass rates from 0 to 100, over the eligible tasks that have a valid answer in both arms. */
export interface PairedEffect {
  tasks: number;
  control: number;
  treated: number;
  /** `treated` less `control`, with its 95% interval. */
  effect: number;
  low: number;
  high: number;
}

export interface ApiEffect extends PairedEffect {
  api: string;
  /** Mentions of the brand replaced, or characters deleted, in each arm. */
  changed: { control: number | null; treated: number | null };
}

/** One experiment with one model. */
export interface ExperimentEffect extends PairedEffect {
  experiment: ExperimentName;
  model: string;
  /** Whether the interval is over APIs, or over the tasks of only these APIs. */
  over: "apis" | "tasks";
  /** Eligible tasks left out because an arm has no valid answer. */
  unpaired: number;
  apis: ApiEffect[];
}

interface Pair {
  base: Measurement;
  control: Measurement;
  treated: Measurement;
}
type LoadedPair = Pair & { results: Record<keyof Pair, ApiResults> };

interface PairedTask {
  api: string;
  task: string;
  weight: number;
  control: number;
  treated: number;
}

/** Oldest first. The ids of a pair's scans differ only in their last word. */
function pairsOf(all: Measurement[], experiment: ExperimentName): Pair[] {
  const byId = new Map(all.map((each) => [each.scan.id, each]));
  return all.flatMap((treated) => {
    const { id, experiment: arm } = treated.scan;
    if (arm?.name !== experiment || arm.arm !== "treated") return [];
    const [base, control] = [byId.get(arm.of), byId.get(id.replace(/treated$/, "control"))];
    return base && control ? { base, control, treated } : [];
  });
}

async function loadPairs(snapshot: Snapshot, pairs: Pair[]): Promise<LoadedPair[]> {
  if (pairs.length === 0) return [];
  const measurements = [...new Set(pairs.flatMap(Object.values) as Measurement[])];
  const loaded = new Map((await loadResults(snapshot, measurements)).map((results) => [results.scan, results]));
  const of = ({ scan }: Measurement): ApiResults => loaded.get(scan.id) as ApiResults;
  return pairs.map((pair) => ({
    ...pair,
    results: { base: of(pair.base), control: of(pair.control), treated: of(pair.treated) },
  }));
}

function passRates({ tasks, runs }: ApiResults, model: string): Map<string, number> {
  const own = runs.filter((run) => run.model === model);
  return new Map(
    tasks.flatMap(({ id }, at) => {
      const outcomes = own.map((run) => run.outcomes[at]).filter(isValid);
      return outcomes.length > 0
        ? [[id, outcomes.filter((each) => each === "pass").length / outcomes.length] as const]
        : [];
    }),
  );
}

function pairTasks({ results }: LoadedPair, model: string, cohort: Cohort): { paired: PairedTask[]; unpaired: number } {
  const { working } = scoreApi(results.base, { ...cohort.options, model });
  const eligible = working.tasks.filter(({ standing }) => standing === "eligible");
  const [controls, treateds] = [passRates(results.control, model), passRates(results.treated, model)];
  const paired = eligible.flatMap(({ task, weight }) => {
    const [control, treated] = [controls.get(task.id), treateds.get(task.id)];
    if (control === undefined || treated === undefined) return [];
    return {
      api: results.base.api,
      task: task.id,
      weight,
      control,
      treated,
    };
  });
  return { paired, unpaired: eligible.length - paired.length };
}

function pairedEffect(tasks: PairedTask[]): PairedEffect & Pick<ExperimentEffect, "over"> {
  const total = sumBy(tasks, ({ weight }) => weight);
  const rate = (arm: "control" | "treated"): number => (100 * sumBy(tasks, (task) => task.weight * task[arm])) / total;
  const { over, groups } = resamplingUnits(tasks, ({ task }) => task);
  const units = groups.map((own) => ({
    top: sumBy(own, ({ weight, control, treated }) => weight * (treated - control)),
    bottom: sumBy(own, ({ weight }) => weight),
  }));
  // One task gained and one lost are added, as in Bonett and Price's (2012) interval for paired shares.
  const { low, high } = paddedRatioInterval(units, total / tasks.length, [1, -1]);
  const [control, treated] = [rate("control"), rate("treated")];
  return {
    tasks: tasks.length,
    control,
    treated,
    effect: treated - control,
    low: 100 * Math.max(low, -1),
    high: 100 * high,
    over,
  };
}

function effectOf(experiment: ExperimentName, model: string, pairs: LoadedPair[], cohort: Cohort): ExperimentEffect[] {
  const usable = pairs
    .map((pair) => ({ pair, ...pairTasks(pair, model, cohort) }))
    .filter(({ paired }) => paired.length > 0);
  const latest = [...groupBy(usable, ({ pair }) => pair.base.api).values()].flatMap((own) => own.slice(-1));
  if (latest.length === 0) return [];
  const apis = latest.map(({ pair, paired }) => {
    const { over: _, ...effect } = pairedEffect(paired);
    const changedIn = ({ scan }: Measurement): number | null => scan.experiment?.changed ?? null;
    return {
      api: pair.base.api,
      ...effect,
      changed: { control: changedIn(pair.control), treated: changedIn(pair.treated) },
    };
  });
  const unpaired = sumBy(latest, (each) => each.unpaired);
  return [{ experiment, model, ...pairedEffect(latest.flatMap(({ paired }) => paired)), unpaired, apis }];
}

/** The effect of each stored experiment on each model that took part, from each API's latest pair of arms. */
export async function experimentEffects(snapshot: Snapshot, cohort: Cohort): Promise<ExperimentEffect[]> {
  const inCohort = new Map(cohort.apis.map(({ scan, score }) => [score.api, surfaceOf(scan)]));
  const all = (await listMeasurements(snapshot)).filter(({ api, scan }) => inCohort.get(api) === surfaceOf(scan));
  const effects: ExperimentEffect[] = [];
  for (const experiment of EXPERIMENTS) {
    const pairs = await loadPairs(snapshot, pairsOf(all, experiment));
    const models = openBookModels(pairs.map(({ results }) => results.treated));
    effects.push(...models.flatMap((model) => effectOf(experiment, model, pairs, cohort)));
  }
  return effects;
}
