import { mean } from "simple-statistics";
import type { Cohort } from "../score/cohort.js";
import { type ApiResults, isOriginal, isValid } from "../score/results.js";
import { type ScoreOptions, scoreApi } from "../score/score.js";
import { groupBy, sumBy } from "../util/collections.js";
import { compareText } from "../util/hash.js";
import { correlate } from "./correlation.js";
import { eligibleTasks, passRate } from "./eligible.js";
import { viewOf } from "./measures.js";
import { isPooled, sharedTemplates, type TemplateOf } from "./templates.js";

export type TemplateFlag = "always known" | "nobody passes" | "everybody passes" | "runs backwards";

export interface TemplateAnalysis {
  template: string;
  /** It is no template, but gathers tasks whose own no other API has. Such a row is never flagged. */
  pooled: boolean;
  /** Tasks, over all APIs; those that are eligible and answered; and the share that models knew. Only `eligible` counts twins. */
  tasks: number;
  eligible: number;
  known: number | null;
  /** The share of the reference model's answers to the eligible tasks that fail. */
  difficulty: number | null;
  /** Spearman's ρ, over APIs, of its pass rate with that of the API's other eligible tasks; with its 95% interval. */
  discrimination: number | null;
  low: number | null;
  high: number | null;
  flag: TemplateFlag | null;
  /** It has no flag, but too few eligible tasks to be given one. */
  tooFew: boolean;
}

export interface TaskStudy {
  /** Hardest first. */
  templates: TemplateAnalysis[];
  /** Tasks with a valid open-book cell. */
  answered: number;
  /** Those that no model passed in any condition, most often tried first. */
  neverPassed: { api: string; task: string; template: string; cells: number }[];
}

/** One template within one API. */
interface Item {
  template: string;
  tasks: number;
  known: number;
  measured: number;
  rates: number[];
  /** The pass rate of the API's other eligible tasks. */
  rest: number | null;
}

/** Fewer tasks than this can all pass or all fail by chance. */
const LEAST_FOR_FLAG = 8;

function itemsOf(results: ApiResults, options: ScoreOptions, templateOf: TemplateOf): Item[] {
  const answered = eligibleTasks(results, options).filter(({ passed }) => passed.length > 0);
  const rates = new Map(answered.map((each) => [each.task, passRate(each)]));
  const total = sumBy(rates.values(), (rate) => rate);
  return [...groupBy(scoreApi(results, options).working.tasks, ({ task }) => templateOf(results.api, task))].map(
    ([template, own]) => {
      const ownRates = own.flatMap(({ task }) => rates.get(task) ?? []);
      const originals = own.filter(({ task }) => isOriginal(task));
      const others = rates.size - ownRates.length;
      return {
        template,
        tasks: originals.length,
        known: originals.filter(({ standing }) => standing === "known").length,
        measured: originals.filter(({ standing }) => standing !== "unknown").length,
        rates: ownRates,
        rest: others > 0 ? Math.max(0, total - sumBy(ownRates, (rate) => rate)) / others : null,
      };
    },
  );
}

function flagOf({
  tasks,
  eligible,
  known,
  difficulty,
  high,
}: Omit<TemplateAnalysis, "flag" | "tooFew">): TemplateFlag | null {
  if (tasks >= LEAST_FOR_FLAG && known === 1 && eligible === 0) return "always known";
  if (eligible < LEAST_FOR_FLAG) return null;
  if (difficulty === 1) return "nobody passes";
  if (difficulty === 0) return "everybody passes";
  return high !== null && high < 0 ? "runs backwards" : null;
}

function analyse(template: string, items: Item[], margin: number): TemplateAnalysis {
  const rates = items.flatMap((item) => item.rates);
  const measured = sumBy(items, (item) => item.measured);
  const { rho, low, high } = correlate(
    items.map((item) => (item.rates.length > 0 ? mean(item.rates) : null)),
    items.map(({ rest }) => rest),
    margin,
  );
  const row = {
    template,
    pooled: isPooled(template),
    tasks: sumBy(items, ({ tasks }) => tasks),
    eligible: rates.length,
    known: measured > 0 ? sumBy(items, ({ known }) => known) / measured : null,
    difficulty: rates.length > 0 ? 1 - mean(rates) : null,
    discrimination: low === null ? null : rho,
    low,
    high,
  };
  if (row.pooled) return { ...row, flag: null, tooFew: false };
  const flag = flagOf(row);
  return { ...row, flag, tooFew: flag === null && row.eligible < LEAST_FOR_FLAG };
}

/** Item analysis: how hard each template is, and whether it agrees with the rest about which docs are good. */
export function taskStudy(cohort: Cohort): TaskStudy {
  const { results, options } = viewOf(cohort);
  const templateOf = sharedTemplates(results);
  const items = results.flatMap((own) => itemsOf(own, options, templateOf));
  const templates = [...groupBy(items, ({ template }) => template)]
    .map(([template, own]) => analyse(template, own, options.instrument.fameMargin))
    .sort((a, b) => (b.difficulty ?? -1) - (a.difficulty ?? -1) || compareText(a.template, b.template));
  const answered = results.flatMap(({ api, tasks, runs }) =>
    tasks.flatMap((task, at) => {
      const valid = runs.filter(({ outcomes }) => isValid(outcomes[at]));
      if (!valid.some(({ condition }) => condition === "open")) return [];
      return { api, task, cells: valid.length, passed: valid.some(({ outcomes }) => outcomes[at] === "pass") };
    }),
  );
  const neverPassed = answered
    .filter(({ passed }) => !passed)
    .map(({ api, task, cells }) => ({ api, task: task.id, template: templateOf(api, task), cells }))
    .sort((a, b) => b.cells - a.cells);
  return { templates, answered: answered.length, neverPassed };
}
