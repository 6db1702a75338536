import { type Command, Option } from "commander";
import type { SampleOptions } from "../../../src/index.js";
import { sampleAudit } from "../../../src/lazy.js";
import { DESIGNS, FRAMES } from "../../../src/print/audit/choices.js";
import { sampleJson, sampleText } from "../../../src/print/audit/sample.js";
import { listSome } from "../../../src/print/text.js";
import type { Context } from "../../cli/context.js";
import { examples, wholeNumber, withSelection } from "../../cli/options.js";
import { rate } from "./options.js";

function fieldList(text: string): string[] {
  const names = text.split(",").map((name) => name.trim());
  return names.filter((name) => name !== "" && name !== "none");
}

export function defineSample(audit: Command, context: Context): void {
  const command = audit
    .command("sample")
    .description("Freeze the frame and draw a sample from it")
    .argument("<id>", "a name for the audit")
    .addOption(new Option("--design <design>", "what is drawn").choices(DESIGNS).makeOptionMandatory())
    .requiredOption("--size <n>", "how many APIs, cells or needs; the budget of a sequential audit", wholeNumber(1))
    .requiredOption("--seed <seed>", "any text; it is the only randomness, and the report prints it")
    .addOption(
      new Option(
        "--frame <frame>",
        "the reference runs' failed eligible cells, every failed open-book cell, or the missing and contradicted needs",
      )
        .choices(FRAMES)
        .default("reference"),
    )
    .option(
      "--strata <a,b>",
      "api, model, kind, template, masked, unreadable, grade, fame, suspicion, an imported column, or none; for needs also need, state, source, scope",
      fieldList,
    )
    .option("--limit <rate>", "the error rate that a sequential audit is to certify (default: 5%)", rate)
    .option("--passes <n>", "add a control sample of passes", wholeNumber(0))
    .option("--excluded <n>", "add a control sample of tasks set aside as known", wholeNumber(0))
    .option(
      "--permitted <n>",
      "the control sample of failures that a passage was found to permit (default: up to 10)",
      wholeNumber(0),
    )
    .option("--follows <id>", "the audit before a correction round, to compare with");
  withSelection(command)
    .addHelpText(
      "after",
      examples(
        "doclift audit sample first --design api --size 8 --seed 2026",
        "doclift audit sample wide --design cell --size 200 --seed 2026 --frame failures --strata model",
        "doclift audit sample gate --design sequential --size 300 --seed 2026 --limit 5%",
        "doclift audit sample gaps --design cell --size 60 --seed 2026 --frame needs",
      ),
    )
    .action(async (id: string, options: SampleOptions) => {
      const drawn = await sampleAudit(context.workspace(), id, { ...options, progress: context.progress });
      const merged = drawn.plan.strata.filter((stratum) => stratum.merged).map(({ name }) => `"${name}"`);
      if (merged.length > 0) {
        context.progress.warn(
          `The size is too small for two units a stratum, so some were merged: ${listSome(merged)}.`,
        );
      }
      if (options.frame === "failures" && options.model !== undefined) {
        context.progress.warn("--frame failures takes every model's failed cells; --model only decides the grades.");
      }
      context.print(sampleJson(drawn), () => sampleText(drawn));
    });
}
