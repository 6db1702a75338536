import { BASELINE } from "../records/ids.js";
import type { Degradation } from "../study/experiments/degrade/findings.js";
import type { Trial } from "../study/experiments/degrade/trial.js";
import type { ExperimentEffect } from "../study/experiments/effects.js";
import type { DegradationEstimate, DegradationResult, ExperimentResult } from "../study/experiments/start.js";
import { count, fixed, textTable } from "../util/text.js";
import { estimateText, tallyText } from "./scan/text.js";
import { waitingText } from "./waiting.js";

function trialText({ api, variants }: Trial): string {
  const control = variants[0]?.score ?? null;
  const rows = variants.map(({ edit, state, score, comprehension, completeness, provisional }, at) => [
    edit,
    provisional ? "provisional" : state,
    ...[comprehension, completeness, score].map((value) => fixed(value)),
    fixed(score === null || control === null || at === 0 ? null : score - control, 2),
  ]);
  const notes = variants.flatMap(({ edit, state, note }) =>
    note && state !== "unfinished" ? `  ${edit}: ${note}` : [],
  );
  return [textTable([api, "State", "Comprehension", "Completeness", "Score", "Move"], rows), ...notes].join("\n");
}

export function summaryText({ edits }: Degradation): string {
  const rows = edits.map(({ edit, kind, sites, fell, rose, lost, mean, largest }) => [
    edit,
    kind === "defect" ? "fall" : "hold",
    ...[sites, fell, rose, lost].map(String),
    ...[mean, largest].map((value) => fixed(value, 2)),
  ]);
  return textTable(["Edit", "Should", "Sites", "Fell", "Rose", "Score lost", "Mean", "Largest"], rows);
}

function effectText(effect: ExperimentEffect): string {
  const rows = [...effect.apis, { ...effect, api: "All" }].map((row) => [
    row.api,
    String(row.tasks),
    ...[row.control, row.treated, row.effect, row.low, row.high].map((value) => fixed(value)),
  ]);
  const header = ["API", "Tasks", "Control", "Treated", "Effect", "95% from", "to"];
  const label = effect.model === BASELINE ? " (a lexical reader, not a language model)" : "";
  return `${effect.experiment}, with ${effect.model}${label}\n${textTable(header, rows)}`;
}

export function degradeText(run: DegradationResult): string {
  const reused =
    run.reusedCalls > 0 ? ` Earlier replies to the same prompts served ${count(run.reusedCalls, "call")}.` : "";
  const authored = run.authorCalls > 0 ? ` The author gave ${count(run.authorCalls, "reply", "replies")}.` : "";
  const setups = run.degradations.map((each) => {
    const reader = each.model === BASELINE ? "baseline (a lexical reader, not a language model)" : each.model;
    const setup = `Read by ${reader}, with ${each.author ? `the author ${each.author}` : "no author"}.`;
    return each.apis.length > 1 ? `${setup}\n${summaryText(each)}` : setup;
  });
  return [
    ...run.trials.map(trialText),
    ...setups,
    `${tallyText(run)}${reused}${authored}`,
    run.waiting.length > 0 ? waitingText(run.waiting) : "For the verdict and its page, run: doclift study degrade",
  ].join("\n\n");
}

export function experimentText(run: ExperimentResult): string {
  const next =
    run.waiting.length > 0 ? waitingText(run.waiting) : "For the verdict and its page, run: doclift study experiments";
  return [tallyText(run), ...run.effects.map(effectText), next].join("\n\n");
}

export function degradeEstimateText({ variants, estimates }: DegradationEstimate): string {
  const left = variants.flatMap(({ api, edit, applies, note }) =>
    applies ? [] : `${api}: ${edit} does not apply. ${note}`,
  );
  const caveat = "A new prompt is counted in every variant that has it, and will be asked once.";
  return [...left, estimateText(estimates), caveat].join("\n");
}

export { EDIT_NAMES } from "../study/experiments/degrade/edits.js";
export { EXPERIMENTS } from "../study/experiments/material.js";
