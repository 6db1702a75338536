import { Argument, type Command } from "commander";
import type { DegradationOptions, ExperimentName, ExperimentResult } from "../../src/index.js";
import {
  CheckError,
  estimateDegradation,
  estimateExperiment,
  InputError,
  runDegradation,
  runExperiment,
  ServiceError,
} from "../../src/lazy.js";
import {
  degradeEstimateText,
  degradeText,
  EDIT_NAMES,
  EXPERIMENTS,
  experimentText,
} from "../../src/print/experiment.js";
import { estimateText } from "../../src/print/scan/text.js";
import type { Context } from "../cli/context.js";
import { examples, numberBetween, repeated, surfaceOption, wholeNumber } from "../cli/options.js";

interface Flags
  extends Pick<DegradationOptions, "surface" | "seed" | "author" | "replicates" | "concurrency" | "maxCost"> {
  api?: string[];
  model?: string[];
  edit?: string[];
  brand?: string[];
  dryRun?: boolean;
}

async function experiment(name: ExperimentName | "degrade", flags: Flags, context: Context): Promise<void> {
  const { api: apis, model: models, edit: edits, brand: brands, dryRun, ...rest } = flags;
  if (name === "remove" && brands)
    throw new InputError("--brand is for the rename experiment, and for degrade. Leave it out.");
  if (name !== "degrade" && (flags.author ?? edits))
    throw new InputError("--author and --edit are for degrade. Leave them out.");
  const { progress, io } = context;
  const workspace = context.workspace();
  const setup = { ...rest, apis, models, edits, brands, env: io.env, progress };
  function show<T extends Pick<ExperimentResult, "skipped">>(result: T, text: (result: T) => string): T {
    for (const { api, reason } of result.skipped) progress.warn(`${api} is left out. ${reason}`);
    context.print(result, () => text(result));
    return result;
  }
  if (dryRun) {
    if (name === "degrade") show(await estimateDegradation(workspace, setup), degradeEstimateText);
    else show(await estimateExperiment(workspace, name, setup), ({ estimates }) => estimateText(estimates));
    return;
  }
  const { stopped } =
    name === "degrade"
      ? show(await runDegradation(workspace, setup), degradeText)
      : show(await runExperiment(workspace, name, setup), experimentText);
  if (stopped) throw new (stopped.cause === "provider" ? ServiceError : CheckError)(stopped.message);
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
    .addOption(surfaceOption())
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
    .action((name: ExperimentName | "degrade", flags: Flags) => experiment(name, flags, context));
}
