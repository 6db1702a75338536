import { type Command, Option } from "commander";
import { describeFrame } from "../../../src/audit/conclusion/paragraph.js";
import { DESIGNS, FRAMES, isOfNeeds, nounOf } from "../../../src/audit/records.js";
import { type SampleOptions, sampleAudit } from "../../../src/audit/rounds/sample.js";
import type { Audit } from "../../../src/audit/store.js";
import { listSome } from "../../../src/util/errors.js";
import { count, textTable } from "../../../src/util/text.js";
import type { Context } from "../../cli/context.js";
import { examples, wholeNumber, withSelection } from "../../cli/options.js";
import { rate } from "./options.js";

function strataOf({ plan, sample }: Audit): { name: string; frame: number; cells: number; sampled: number }[] {
  return plan.strata.map(({ units, ...stratum }) => ({
    ...stratum,
    frame: units,
    sampled: sample.filter((unit) => unit.stratum === stratum.name).length,
  }));
}

export function sampleJson(audit: Audit): object {
  const { id, design, seed, model, frame, notices, strataBy } = audit.plan;
  const units = new Map(audit.sample.map(({ id, stratum, ticket, round }) => [id, { id, stratum, ticket, round }]));
  const cells = audit.evidence
    .filter(({ unit }) => units.has(unit))
    .map(({ id, api, subject, unit }) => ({ ...units.get(unit), id, api, subject }));
  const controls = audit.controls.map(({ id, stratum, ticket }) => ({ id, control: stratum, ticket }));
  return {
    id,
    design,
    seed,
    model,
    notices,
    frame,
    strataBy,
    strata: strataOf(audit),
    units: [...units.values()],
    cells,
    controls,
  };
}

export function sampleText(audit: Audit): string {
  const { plan, sample, controls, evidence } = audit;
  const byApi = plan.design === "api";
  const rows = strataOf(audit).map((s) => [s.name, s.frame, ...(byApi ? [s.cells] : []), s.sampled].map(String));
  const extra = controls.length > 0 ? `, with ${count(controls.length, "control")}` : "";
  const blamed = isOfNeeds(plan.frame.kind) ? "Blamed needs" : "Failed cells";
  const census = sample.length === plan.frame.units ? " That is the whole frame: a census." : "";
  const next = `Next: "doclift audit serve ${plan.id}", or "doclift audit sheet ${plan.id} --out sheet.csv".`;
  if (plan.frame.units === 0) {
    return [
      `The frame holds ${describeFrame(plan)}, so this audit gives no instrument-error rate.`,
      `Seed ${plan.seed} drew ${count(controls.length, "control")} to rule on.`,
      ...plan.notices,
      next,
    ].join("\n");
  }
  return [
    textTable(["Stratum", ...(byApi ? ["APIs", blamed] : [blamed]), "Sampled"], rows),
    "",
    `The frame holds ${byApi ? `${count(plan.frame.units, "API")} with ` : ""}${describeFrame(plan)}.`,
    `Seed ${plan.seed} drew ${count(sample.length, byApi ? "API" : nounOf(plan))}: ${plan.design === "sequential" ? "at most " : ""}${count(evidence.length, "ruling")} to make${extra}.${census}`,
    ...plan.notices,
    next,
  ].join("\n");
}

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
