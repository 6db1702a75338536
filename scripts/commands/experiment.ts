import { Argument, type Command } from "commander";
import { configureModels, defaultSpecs } from "../../src/models/config.js";
import { openModels } from "../../src/models/open.js";
import { estimateText, tallyText } from "../../src/print/scan/text.js";
import { waitingText } from "../../src/print/waiting.js";
import { Budget } from "../../src/quiz/budget.js";
import { BASELINE } from "../../src/records/ids.js";
import { scoreCohort } from "../../src/score/cohort.js";
import { withSnapshot } from "../../src/snapshot/snapshot.js";
import { EDIT_NAMES } from "../../src/study/experiments/degrade/edits.js";
import { type ExperimentEffect, experimentEffects } from "../../src/study/experiments/effects.js";
import { EXPERIMENTS, type ExperimentName } from "../../src/study/experiments/material.js";
import type { Skipped } from "../../src/study/experiments/plan.js";
import { estimateExperiment, runExperiment } from "../../src/study/experiments/run.js";
import { CheckError, InputError, ServiceError } from "../../src/util/errors.js";
import { fixed, textTable } from "../../src/util/text.js";
import type { Context } from "../cli/context.js";
import { examples, numberBetween, repeated, wholeNumber } from "../cli/options.js";
import { type DegradeFlags, degrade } from "./experiment/degrade.js";

type Options = DegradeFlags & { seed: number };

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

async function experiment(name: ExperimentName, options: Options, context: Context): Promise<void> {
  if (name !== "rename" && options.brand)
    throw new InputError("--brand is for the rename experiment, and for degrade. Leave it out.");
  if (options.author ?? options.edit) throw new InputError("--author and --edit are for degrade. Leave them out.");
  const { progress, io } = context;
  const workspace = context.workspace();
  const { settings } = workspace;
  const specs = options.model ?? defaultSpecs(settings, io.env);
  // Arms are compared only with each other, so scans from different instruments can take part.
  const cohort = await withSnapshot(workspace, (snapshot) => scoreCohort(snapshot, { pool: true }));
  const plan = { ...options, name, apis: options.api ?? [], brands: options.brand };
  const warn = (skipped: Skipped[]): void => {
    for (const { api, reason } of skipped) progress.warn(`${api} is left out. ${reason}`);
  };

  if (options.dryRun) {
    const estimate = estimateExperiment(workspace, cohort, { ...plan, models: configureModels(specs, settings) });
    warn(estimate.skipped);
    return context.print(estimate, () => estimateText(estimate.estimates));
  }

  const models = await openModels(specs, settings, io.env, {
    warn: (message) => progress.warn(message),
    root: workspace.root,
  });
  const budget = options.maxCost === undefined ? undefined : new Budget(options.maxCost, models);
  const run = await runExperiment(workspace, cohort, { ...plan, models, budget, progress });
  warn(run.skipped);
  const all = await withSnapshot(workspace, (snapshot) => experimentEffects(snapshot, cohort));
  const effects = all.filter((each) => each.experiment === name && models.some((model) => model.name === each.model));
  context.print({ experiment: name, ...run, effects }, () =>
    [
      tallyText(run),
      ...effects.map(effectText),
      run.waiting.length > 0
        ? waitingText(run.waiting)
        : "For the verdict and its page, run: doclift study experiments",
    ].join("\n\n"),
  );
  if (run.stopped) throw new (run.stopped.cause === "provider" ? ServiceError : CheckError)(run.stopped.message);
}

export function define(command: Command, context: Context): void {
  command
    .addArgument(
      new Argument("<name>", "swap the brand, delete the cited passages, or plant defects").choices([
        ...EXPERIMENTS,
        "degrade",
      ]),
    )
    .option("--api <name>", "an API that has been scanned (repeatable; default: all)", repeated)
    .option(
      "--model <spec>",
      "a model that its scan asked, or for degrade any (repeatable; default: as for scan)",
      repeated,
    )
    .option("--author <spec>", "for degrade, the model that reads the prose (default: as for scan)")
    .option("--edit <name>", `for degrade: ${EDIT_NAMES.join(", ")} (repeatable; default: all)`, repeated)
    .option("--brand <name>", "a further name to swap beside the API's own (repeatable)", repeated)
    .option("--replicates <n>", "answers to each task in each arm (default: as in the scan)", wholeNumber(1))
    .option("--seed <n>", "chooses the invented name, or the control's text", wholeNumber(0), 1)
    .option("--concurrency <n>", "calls at once (default: the settings')", wholeNumber(1))
    .option("--max-cost <amount>", "stop before the cost can pass this", numberBetween(0, Number.POSITIVE_INFINITY))
    .option("--dry-run", "estimate the calls and the cost, and ask nothing")
    .addHelpText(
      "after",
      examples(
        "doclift experiment remove --model baseline",
        "doclift experiment rename --api acme --brand AcmePay --dry-run",
        "doclift experiment degrade --model exchange:reader --author exchange:author --edit delete-auth",
      ),
    )
    .action((name: ExperimentName | "degrade", options: Options) =>
      name === "degrade" ? degrade(options, context) : experiment(name, options, context),
    );
}
