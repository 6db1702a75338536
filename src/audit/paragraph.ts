// The quotable conclusion. Every clause is computed, and every count stands beside its bound.
import { distinct } from "../records/collections.js";
import { count, percent } from "../records/text.js";
import type { Conclusion, Overturned, Rate } from "./conclusion.js";
import type { Plan } from "./records.js";

type Facts = Omit<Conclusion, "paragraph">;

const number = (n: number): string => n.toLocaleString("en-US");

export function describeInterval({ low, high, method }: Rate): string {
  if (method === null) return "no failed cell was ruled";
  return method === "census" ? "a census, so no sampling error" : `95% interval ${percent(low)} to ${percent(high)}`;
}

export function describeRate(rate: Rate): string {
  return `${percent(rate.estimate)} (${describeInterval(rate)})`;
}

export function describeFrame({ frame, model }: Plan): string {
  return frame.kind === "reference"
    ? `${count(frame.cells, "failed cell")} in the reference runs of ${model}`
    : count(frame.cells, "failed open-book cell");
}

function design(plan: Plan): string {
  const size = plan.rounds.at(-1)?.size ?? 0;
  const versions = distinct(plan.scans.map(({ stamp }) => stamp.instrument)).join(", ");
  const strata = plan.strata.length > 1 ? `${plan.strata.length} strata by ${plan.strataBy.join(" and ")}, ` : "";
  const whole = size === plan.frame.units;
  const how = `(${whole ? "" : `${strata}seed ${plan.seed}, `}instrument ${versions})`;
  const part = whole ? "all" : `a random sample of ${number(size)} of`;
  return plan.design === "api"
    ? `We audited ${part} ${count(plan.frame.units, "API")} ${how}, ruling on every failed cell of each; the frame holds ${describeFrame(plan)}.`
    : `We audited ${part} ${describeFrame(plan)} ${how}.`;
}

function rate({ ruled, errors, unsure, errorRate, withoutUnsure, withoutSlips }: Facts): string[] {
  if (ruled === 0) return ["The sample holds no failed cell, so it gives no instrument-error rate."];
  const found = `${number(errors)} ${errors === 1 ? "was an instrument error" : "were instrument errors"}`;
  const weighted = errorRate.method === "census" ? "a rate" : "an estimated rate";
  const slips = errors - withoutSlips.errors;
  return [
    `Of ${count(ruled, "failed cell")} ruled, ${found}: ${weighted} of ${describeRate(errorRate)}.`,
    unsure > 0 &&
      `That counts ${count(unsure, "unsure ruling")} as errors; without, it is ${describeRate(withoutUnsure.errorRate)}.`,
    slips > 0 && `Without ${count(slips, "model slip")} on clear docs it is ${describeRate(withoutSlips.errorRate)}.`,
  ].filter((sentence) => sentence !== false);
}

export function describeBound({ sampled, frame, atMost }: Overturned): string {
  return sampled === frame
    ? "every API was audited"
    : `at most ${number(atMost)} of all ${number(frame)}, at 95% confidence`;
}

function grades({ overturned, withoutSlips, unreachable }: Facts): string[] {
  if (!overturned) return [];
  const fewer = withoutSlips.overturned;
  const were = (n: number): string => (n === 1 ? "was" : "were");
  return [
    `Of ${count(overturned.sampled, "grade")}, ${overturned.count || "none"} ${were(overturned.count || 1)} overturned (${describeBound(overturned)}).`,
    fewer !== null &&
      fewer.count !== overturned.count &&
      `Without model slips, ${fewer.count || "none"} ${were(fewer.count || 1)} (${describeBound(fewer)}).`,
    unreachable.ruled > 0 &&
      `Apart from the rate, ${unreachable.ruled - unreachable.errors} of ${count(unreachable.ruled, "verdict")} of unreachable docs held.`,
  ].filter((sentence) => sentence !== false);
}

/** What a reader must know of who ruled. */
export function rulingNotices({ person, model, simulation }: Conclusion["decidedBy"]): string[] {
  const total = person + model + simulation;
  const some = (n: number): string =>
    n === total ? "The rulings are" : `${number(n)} of the ${number(total)} rulings are`;
  return [
    model > 0 && `${some(model)} model-labelled: made by a model, not by a person.`,
    simulation > 0 && `${some(simulation)} simulated: nobody read those cells.`,
  ].filter((notice) => notice !== false);
}

export function paragraph(plan: Plan, facts: Facts): string {
  return [design(plan), ...rate(facts), ...grades(facts), ...facts.notices].join(" ");
}
