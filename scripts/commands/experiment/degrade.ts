import { estimateText, tallyText } from "../../../src/print/scan/text.js";
import { waitingText } from "../../../src/print/waiting.js";
import { BASELINE } from "../../../src/records/ids.js";
import { scoreCohort } from "../../../src/score/cohort.js";
import { withSnapshot } from "../../../src/snapshot/snapshot.js";
import type { DegradeOptions } from "../../../src/study/experiments/degrade/design.js";
import { EDIT_NAMES, EDITS } from "../../../src/study/experiments/degrade/edits.js";
import { estimateDegrade } from "../../../src/study/experiments/degrade/estimate.js";
import { type Degradation, degradationsOf } from "../../../src/study/experiments/degrade/findings.js";
import { type DegradeRun, runDegrade } from "../../../src/study/experiments/degrade/run.js";
import type { Trial } from "../../../src/study/experiments/degrade/trial.js";
import { chooseApis, type Skipped } from "../../../src/study/experiments/plan.js";
import { CheckError, didYouMean, InputError, ServiceError } from "../../../src/util/errors.js";
import { count, fixed, textTable } from "../../../src/util/text.js";
import type { Context } from "../../cli/context.js";

export interface DegradeFlags extends Pick<DegradeOptions, "seed" | "replicates" | "concurrency" | "maxCost"> {
  api?: string[];
  model?: string[];
  author?: string;
  edit?: string[];
  brand?: string[];
  dryRun?: boolean;
}

function chooseEdits(given: readonly string[] = EDIT_NAMES): typeof EDITS {
  const names = given.flatMap((each) => each.split(",")).map((each) => each.trim());
  const unknown = names.find((name) => !EDIT_NAMES.includes(name));
  if (unknown === undefined) return EDITS.filter(({ name }) => names.includes(name));
  throw new InputError(
    `There is no edit "${unknown}".${didYouMean(unknown, EDIT_NAMES)} The edits are: ${EDIT_NAMES.join(", ")}.`,
  );
}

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

function runText(run: DegradeRun, found: Degradation[]): string {
  const reused =
    run.reusedCalls > 0 ? ` Earlier replies to the same prompts served ${count(run.reusedCalls, "call")}.` : "";
  const authored = run.authorCalls > 0 ? ` The author gave ${count(run.authorCalls, "reply", "replies")}.` : "";
  const setups = found.map((each) => {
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

export async function degrade(flags: DegradeFlags, context: Context): Promise<void> {
  const { progress, io } = context;
  const workspace = context.workspace();
  const edits = chooseEdits(flags.edit);
  const options = { ...flags, models: flags.model, brands: flags.brand, edits, env: io.env, progress };
  // Variants are compared only with their own control, so scans from different instruments can take part.
  const cohort = await withSnapshot(workspace, (snapshot) => scoreCohort(snapshot, { pool: true }));
  const scans = chooseApis(cohort, flags.api ?? []).map(({ scan }) => scan);
  const warn = (skipped: Skipped[]): void => {
    for (const { api, reason } of skipped) progress.warn(`${api} is left out. ${reason}`);
  };
  if (flags.dryRun) {
    const dry = await estimateDegrade(workspace, scans, options);
    warn(dry.skipped);
    const left = dry.variants.flatMap(({ api, edit, applies, note }) =>
      applies ? [] : `${api}: ${edit} does not apply. ${note}`,
    );
    const caveat = "A new prompt is counted in every variant that has it, and will be asked once.";
    return context.print(dry, () => [...left, estimateText(dry.estimates), caveat].join("\n"));
  }
  const run = await runDegrade(workspace, scans, options);
  warn(run.skipped);
  const found = degradationsOf(run.trials);
  context.print({ experiment: "degrade", ...run, degradations: found }, () => runText(run, found));
  if (run.stopped) throw new (run.stopped.cause === "provider" ? ServiceError : CheckError)(run.stopped.message);
}
