import { describeFrame } from "../../audit/conclusion/paragraph.js";
import type { Plan } from "../../audit/records.js";
import { isOfNeeds, nounOf } from "../../audit/records.js";
import { narrowing } from "../../audit/rounds/extend.js";
import type { Audit } from "../../audit/store.js";
import { count, percent, textTable } from "../../util/text.js";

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

function effect(plan: Plan): string[] {
  const share = narrowing(plan);
  const width =
    share === 0
      ? "Once all is ruled there will be no sampling error."
      : `If the rate stays as it is, the interval will be about ${percent(share, 0)} as wide as at the earlier size.`;
  if (plan.design === "sequential")
    return [width, "The test of the limit stays valid, however often the budget grows."];
  if (share === 0 || plan.rounds.at(-1)?.ruledBefore === 0) return [width];
  return [
    width,
    "It is a 95% interval only if this extension did not depend on the rulings so far: extending until a bound passes",
    "makes it pass too often. The conclusion will say so. To stop on what you see, use --design sequential.",
  ];
}

const addedTo = ({ plan, sample }: Audit): number => sample.filter(({ round }) => round === plan.rounds.length).length;

export function extendedJson(audit: Audit): object {
  return { ...sampleJson(audit), added: addedTo(audit), widthRatio: narrowing(audit.plan) };
}

export function extendedText(audit: Audit): string {
  const { plan } = audit;
  const news = `Added ${count(addedTo(audit), plan.design === "api" ? "API" : nounOf(plan))}; earlier rulings stand.`;
  return [news, ...effect(plan), "", sampleText(audit)].join("\n");
}
