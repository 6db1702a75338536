// The quotable conclusion, and the particulars that go beneath it. Every clause is computed, and every count stands beside its bound.

import type { Ruling } from "../../records/ruling.js";
import { distinct } from "../../util/collections.js";
import { listSome } from "../../util/errors.js";
import { count, fixed, percent } from "../../util/text.js";
import { isOfNeeds, nounOf, type Plan, provisionalApis, type Rate } from "../records.js";
import type { Agreement, Conclusion, Overturned } from "./conclusion.js";
import { needSentences } from "./need-sentences.js";

type Facts = Omit<Conclusion, "paragraph">;
type Sentences = (string | false | undefined)[];

const number = (n: number): string => n.toLocaleString("en-US");
const were = (n: number): string => (n > 1 ? `${number(n)} were` : `${n || "none"} was`);

/** A limit as it was set: 5%, 2.5%. */
export const describeLimit = (limit: number): string => `${Number((100 * limit).toPrecision(10))}%`;

export function describeInterval({ low, high, method }: Rate): string {
  if (method === null) return "nothing was ruled";
  return method === "census" ? "a census, so no sampling error" : `95% interval ${percent(low)} to ${percent(high)}`;
}

export function describeRate(rate: Rate): string {
  return `${percent(rate.estimate)} (${describeInterval(rate)})`;
}

export function describeFrame({ frame, model }: Plan): string {
  if (isOfNeeds(frame.kind))
    return count(frame.cells, `missing or contradicted ${frame.kind === "needs" ? "" : "general "}need`);
  return frame.kind === "reference"
    ? `${count(frame.cells, "failed cell")} in the reference runs of ${model}`
    : count(frame.cells, "failed open-book cell");
}

export function describeInstrument({ scans }: Plan): string {
  const versions = scans.map(({ stamp, regrade }) =>
    regrade ? `${stamp.instrument} regraded by grader ${regrade.grader}` : stamp.instrument,
  );
  const imports = scans.filter(({ kind }) => kind === "import").length;
  const origin = imports === 0 ? "" : `, ${imports < scans.length ? "partly " : ""}on imported results`;
  return distinct(versions).join(", ") + origin;
}

export function describeBound({ sampled, frame, atMost }: Overturned): string {
  if (sampled === frame) return "every API was audited";
  return `at most ${number(atMost)} of all ${number(frame)}, at 95% confidence`;
}

/** A frame of all failures also draws APIs that have no grade to overturn. */
export function countUngraded({ apis }: Overturned): number {
  return apis.filter(({ before }) => before.grade === null).length;
}

function describeOverturned(overturned: Overturned): string {
  const { sampled } = overturned;
  const ungraded = countUngraded(overturned);
  if (ungraded === 0)
    return `Of ${count(sampled, "grade")}, ${were(overturned.count)} overturned (${describeBound(overturned)}).`;
  if (ungraded === sampled && overturned.count === 0) return "No sampled API has a grade, so none could be overturned.";
  return `Of ${count(sampled, "API")}, ${number(ungraded)} of them without a grade, ${overturned.count || "none"} had a grade or status overturned (${describeBound(overturned)}).`;
}

export function describeAgreement({ kind, cells, disagreements, kappa, alpha }: Agreement, noun = "cell"): string {
  if (kind === null) return `No ${noun} was ruled by two auditors of one kind, so their agreement is unknown.`;
  const who = { person: "Auditors", model: "Model auditors", simulation: "Simulated auditors" }[kind];
  const figures = [
    kappa !== null && `Cohen's κ ${fixed(kappa, 2)}`,
    alpha !== null && `Krippendorff's α ${fixed(alpha, 2)}`,
  ];
  const detail = figures.filter(Boolean).join(", ") || "they gave one ruling throughout, so κ and α are undefined";
  return `${who} agreed on ${number(cells - disagreements)} of ${count(cells, noun)} that they ruled independently (${detail}).`;
}

function design(plan: Plan, { ruled }: Pick<Facts, "ruled">): string {
  if (plan.frame.units === 0) {
    return `We audited control samples only (seed ${plan.seed}; instrument ${describeInstrument(plan)}); the frame holds ${describeFrame(plan)}.`;
  }
  const size = plan.rounds.at(-1)?.size ?? 0;
  const strata = plan.strata.length > 1 ? `${plan.strata.length} strata by ${plan.strataBy.join(" and ")}; ` : "";
  const whole = size === plan.frame.units && plan.design !== "sequential";
  const how = `(${whole ? "" : `${strata}seed ${plan.seed}; `}instrument ${describeInstrument(plan)})`;
  const part = whole ? "all" : `a random sample of ${number(size)} of`;
  return {
    api: `We audited ${part} ${count(plan.frame.units, "API")} ${how}, ruling on every ${isOfNeeds(plan.frame.kind) ? "blamed need" : "failed cell"} of each; the frame holds ${describeFrame(plan)}.`,
    cell: `We audited ${part} ${describeFrame(plan)} ${how}.`,
    sequential: `We audited ${number(ruled)} of ${describeFrame(plan)}, one by one in random order ${how}.`,
  }[plan.design];
}

function certificate({ sequential, needs, ...cells }: Facts): Sentences {
  if (!sequential) return [];
  const { limit, certified } = sequential;
  const { errorRate } = needs ?? cells;
  const name = needs ? "share of needs wrongly blamed" : "instrument-error rate";
  return [
    certified
      ? `The ${name} is certified to be below ${describeLimit(limit)}, at 95% confidence.`
      : `The budget ended first: the ${name} is not certified to be below ${describeLimit(limit)}.`,
    certified &&
      (errorRate.high ?? 0) > limit &&
      "That test is one-sided; the interval that follows is two-sided, and so reaches past the limit.",
  ];
}

function afterStop({ sequential, needs }: Facts): Sentences {
  const { ruled = 0, errors = 0 } = sequential?.beyond ?? {};
  return [
    ruled > 0 &&
      `${count(ruled, needs ? "need" : "cell")} ruled after the stop, with ${count(errors, "error")}, ${ruled === 1 ? "is" : "are"} not counted.`,
  ];
}

function rate({ ruled, errors, errorRate, cautious }: Facts, { follows }: Plan): Sentences {
  if (ruled === 0) return ["The sample holds no failed cell, so it gives no instrument-error rate."];
  const found = `${were(errors)} ${errors > 1 ? "instrument errors" : "an instrument error"}`;
  const weighted = errorRate.method === "census" ? "a rate" : "an estimated rate";
  return [
    `Of ${count(ruled, "failed cell")} ruled, ${found}: ${weighted} of ${describeRate(errorRate)}.`,
    cautious !== null &&
      `The sample shows too little variation within its strata for such intervals to be relied on; for the whole rate, a cautious one is ${percent(cautious.low)} to ${percent(cautious.high)}.`,
    follows &&
      `Before the correction round, the audit "${follows.id}" found ${describeRate(follows.errorRate)}; this sample was drawn afresh.`,
  ];
}

function otherRates({ errors, unsure, withoutUnsure, withoutSlips, unreadable }: Facts): Sentences {
  const slips = errors - withoutSlips.errors;
  return [
    unsure > 0 &&
      `The rate includes ${count(unsure, "unsure ruling")}; without, it is ${describeRate(withoutUnsure.errorRate)}.`,
    slips > 0 && `Without ${count(slips, "model slip")} on clear docs it is ${describeRate(withoutSlips.errorRate)}.`,
    unreadable &&
      `${count(unreadable.ruled, "cell")} of those ruled failed for a reply with no readable answer; of these, ${were(unreadable.errors)} ruled an instrument error.`,
  ];
}

function causes(facts: Facts): Sentences {
  const named = (ruling: Ruling): string[] =>
    facts.causes.flatMap((each) => (each.ruling === ruling && each.cause ? `${each.cause} ${each.cells}` : []));
  const parts = [
    ["instrument errors", named("instrument-error")],
    ["documentation failures", named("doc-failure")],
  ] as const;
  const given = parts.filter(([, list]) => list.length > 0).map(([of, list]) => `of ${of}: ${list.join(", ")}`);
  return [given.length > 0 && `Causes ${given.join("; ")}.`];
}

function grades({ overturned, withoutSlips, unreachable, lowGrades }: Facts): Sentences {
  if (!overturned) return [];
  const fewer = withoutSlips.overturned;
  const decoded = lowGrades.filter((grade) => grade.decoded).length;
  return [
    fewer !== null &&
      fewer.count !== overturned.count &&
      `Without model slips, ${were(fewer.count)} overturned (${describeBound(fewer)}).`,
    lowGrades.length > 0 &&
      `Of ${count(lowGrades.length, "sampled grade")} of C or below, ${were(decoded)} traced mainly to the docs.`,
    unreachable.ruled > 0 &&
      `Apart from the rate, ${unreachable.ruled - unreachable.errors} of ${count(unreachable.ruled, "verdict")} of unreachable docs held.`,
  ];
}

export function describeControls(samples: Facts["controls"]): string[] {
  return samples.map(({ name, ruled, errors, errorRate }) => {
    const sampled = {
      pass: count(ruled, "pass", "passes"),
      excluded: count(ruled, "excluded task"),
      permitted: count(ruled, "permitted answer"),
    }[name];
    return `In a control sample of ${sampled}, ${were(errors)} wrong or unsure: ${describeRate(errorRate)}.`;
  });
}

function checks(facts: Facts, { scans }: Plan): string {
  const gates = facts.checks.filter(({ severity }) => severity === "error");
  const failed = gates.filter(({ passed }) => !passed).map(({ name }) => name);
  const warned = facts.checks.filter(({ severity, findings }) => severity === "warning" && findings > 0);
  const warnings = warned.length > 0 ? `, with warnings from ${listSome(warned.map(({ name }) => name))}` : "";
  const idle = scans.some(({ kind }) => kind === "scan")
    ? ""
    : "; most have nothing to examine in these results, which hold no traces";
  const outcome = failed.length > 0 ? `${failed.length} failed (${listSome(failed)})` : "none failed";
  return `Of ${count(gates.length, "mechanical check")} over all artifacts, ${outcome}${warnings}${idle}.`;
}

export function provisionalNotice(plan: Plan): string | false {
  const doubted = [...provisionalApis(plan)];
  return (
    doubted.length > 0 &&
    `The score is provisional for ${listSome(doubted, 3)}. Such a score has no letter, and counts as overturned where rulings would take it across a grade's boundary.`
  );
}

/** What a reader must be told beside any figure of this audit. */
export function noticesOf(plan: Plan, { person, model, simulation }: Conclusion["decidedBy"]): string[] {
  const total = person + model + simulation;
  const some = (n: number): string => (n === total ? "The rulings are" : `Of the ${number(total)} rulings, ${were(n)}`);
  const looks = plan.rounds.filter(({ ruledBefore }) => ruledBefore > 0).length;
  const own = [
    ...plan.notices,
    provisionalNotice(plan),
    model > 0 && `${some(model)} model-labelled: made by a model, not by a person.`,
    simulation > 0 && `${some(simulation)} simulated: nobody read those ${nounOf(plan)}s.`,
    looks > 0 &&
      `The sample was extended ${looks === 1 ? "once" : `${looks} times`} after ruling had begun, so the intervals hold only if that did not depend on the rulings${plan.design === "sequential" ? "; the test of the limit holds regardless" : ""}.`,
  ].filter((notice) => notice !== false);
  const inherited = plan.follows?.notices.filter((notice) => !own.includes(notice)) ?? [];
  return [...own, ...inherited.map((notice) => `Of the audit "${plan.follows?.id}": ${notice}`)];
}

const join = (sentences: Sentences): string => sentences.filter(Boolean).join(" ");

/** Short enough to quote. It leaves out nothing that counts against the instrument. */
export function paragraph(plan: Plan, facts: Facts): string {
  const { needs, overturned, sequential, adjudicated = 0 } = facts;
  return join([
    design(plan, needs ?? facts),
    ...certificate(facts),
    ...(needs ? needSentences(plan, facts, describeRate) : rate(facts, plan)),
    !needs && overturned !== null && describeOverturned(overturned),
    ...describeControls(facts.controls.filter(({ errors }) => errors > 0 || facts.ruled === 0)),
    ...(sequential?.beyond.errors ? afterStop(facts) : []),
    adjudicated > 0 &&
      `The auditors disagreed on ${count(adjudicated, nounOf(plan))}, which ${adjudicated === 1 ? "was" : "were"} adjudicated.`,
    facts.checks.some(({ passed }) => !passed) && checks(facts, plan),
    ...facts.notices,
  ]);
}

/** The rest of the conclusion, by subject. */
export function particulars(plan: Plan, facts: Facts): [subject: string, text: string][] {
  const budget = count(plan.rounds.at(-1)?.size ?? 0, nounOf(plan));
  const subjects: Record<string, Sentences> = {
    Stopping: [facts.sequential !== null && `The budget was ${budget}.`, ...afterStop(facts)],
    "Other rates": otherRates(facts),
    Causes: causes(facts),
    Grades: facts.needs ? [] : grades(facts),
    Controls: facts.ruled > 0 ? describeControls(facts.controls) : [],
    Agreement: [describeAgreement(facts.agreement, nounOf(plan))],
    Checks: [checks(facts, plan)],
  };
  return Object.entries(subjects).flatMap(([subject, own]) => (join(own) ? [[subject, join(own)]] : []));
}
