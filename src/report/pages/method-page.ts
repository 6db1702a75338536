import { type Cells, facts, list, md, type NotebookPage } from "../../notebook/cells.js";
import { table } from "../../notebook/table.js";
import { SIGNALS } from "../../records/corpus.js";
import { DEFAULT_INSTRUMENT, type Instrument, TIERS } from "../../records/instrument.js";
import { definitionOf, type NeedName } from "../../records/needs.js";
import { DESCRIPTIONS, type Surface, surfaceHeading } from "../../records/surface.js";
import { GENERAL_NEEDS, OPERATION_NEEDS } from "../../records/surfaces/docs.js";
import { STEPS } from "../../records/trace.js";
import { type Cohort, type Cohorts, surfaceOfCohort } from "../../score/cohort.js";
import { PROVISIONAL, PROVISIONAL_REASONS } from "../../score/provisional.js";
import { distinct } from "../../util/collections.js";
import { percent } from "../../util/text.js";
import { QUOTE_LENGTH, SIGNAL_LABELS } from "./labels.js";

const exact = (share: number): number => Number(share.toPrecision(12));

function guardCells({ model, options }: Cohort): Cells {
  return md`## The contamination guard

    Each task is asked closed-book, with no docs, and then open-book, with the docs in the prompt. A task is **known** if
    ${options.guard === "own" ? md`${model} itself` : "any model in the scan (the lexical baseline only where there is no other)"} passed it closed-book in any replicate. It is
    **unknown** if a valid closed-book answer is lacking, and otherwise **eligible**. Only eligible tasks are scored. An API's
    **fame** is known ÷ (known + eligible).

    A known task may have a **masked twin**: the same task on a copy of the docs in which names carry a tag, so that memory
    no longer gives the answer. A twin is guarded like any task, and then stands in for its original in comprehension and the
    floor. Fame, raw and lift leave twins out, and so does the **guarded** score.

    An error, a cut-off reply or an empty one is **invalid**, never a fail. A run without a valid answer to every eligible
    task is counted and not scored. No model judges another's answers in doclift's own scans; imported results keep the
    verdicts that they came with.

    Keys come from a spec, from rules, or from an **author** model whose quotes are checked against the docs. Where there is
    an author, it looks for a passage that permits each failed answer. One that it finds widens the key, and all of the
    scan's answers are graded again, closed-book ones too. A reply with no readable answer fails, and is counted apart.`;
}

function scoreCells({ requestWeight, discoveryShare, discoveryWeights, grades }: Instrument): Cells {
  const weights = SIGNALS.map((name) => `${SIGNAL_LABELS[name]} ${discoveryWeights[name]}`).join(", ");
  return [
    md`## The score`,
    facts({
      Comprehension: `100 × the weighted share of eligible tasks passed, as the lower median of the reference model's valid runs. A request task weighs ${requestWeight}, any other 1.`,
      Discovery: `The share of these points that the site earns: ${weights}. A GraphQL schema earns what OpenAPI does. A file must hold or lead to docs. A signal that the site blocks counts as absent, and one that a fault left unknown is left out. Discovery is computed when the docs are fetched, with the rules and points of that day.`,
      Completeness:
        "100 × the mean of two shares: that of the general needs which the docs meet, and that of the operations' needs.",
      Score: `${discoveryShare} × discovery + ${exact(1 - discoveryShare)} × comprehension × completeness ÷ 100. A scan without needs is not scaled by completeness, and without discovery the second term is the whole score.`,
      Interval:
        "The 95% interval over other tasks of the same sort: Wilson's, on the effective number of eligible tasks. Discovery and completeness are taken as exact.",
      "Reading cost": `Where docs are browsed, a reader starts at llms.txt or the entry page and has ${STEPS} steps. This is the lower median of the characters that the reference model read in passed cells of eligible tasks. It is no part of the score.`,
      Grade: `A from ${grades.A}, B from ${grades.B}, C from ${grades.C}, D from ${grades.D}, else F.`,
    }),
  ];
}

const defined = (names: readonly NeedName[], surface: Surface): Cells =>
  facts(names.map((name) => [md`\`${name}\``, definitionOf(name, surface)]));

function surfaceCells(surface: Surface): Cells {
  if (surface === "docs") return undefined;
  const { general, operation, method } = DESCRIPTIONS[surface];
  return [
    md`## ${surfaceHeading(surface)}

      ${method} Discovery does not apply, so the score is comprehension × completeness, and is ranked apart. The needs are:`,
    defined([...general, ...operation], surface),
  ];
}

function needsCells(): Cells {
  return [
    md`## Needs

      A quiz made from what docs say cannot see what they omit, so all docs are held against one list. A *missing* or
      *contradicted* need counts 0, and only these are faults of the docs. One that is *undetermined* or does not apply is
      left out. In general, the docs should give:`,
    defined(GENERAL_NEEDS, "docs"),
    md`And for each operation:`,
    defined(OPERATION_NEEDS, "docs"),
    md`A fix's **points** come from scoring again as if that change alone were made.`,
  ];
}

function provisionalCells(): Cells {
  return [
    md`## Provisional scores

      With any of these, pages show no letter and the score is ranked apart.`,
    facts(PROVISIONAL_REASONS.map((reason) => [reason, PROVISIONAL[reason].why])),
  ];
}

function statusCells({ minimumEligible }: Instrument): Cells {
  return [
    md`## Statuses

      The first that applies is given.`,
    facts({
      "fetch-failed": "The site did not answer. The fault may be ours, so there is no grade.",
      "docs-unreachable": "A plain fetch, without JavaScript, gave no readable docs. The grade is F.",
      unguarded: "Nothing was asked closed-book, so only the raw score is given.",
      "insufficient-coverage": `Fewer than ${minimumEligible} tasks are eligible or unknown.`,
      indeterminate: `No run is valid, or unknown tasks leave fewer than ${minimumEligible} eligible, or the author has yet to look for passages that permit failed answers.`,
      scored: "Otherwise.",
    }),
  ];
}

function liftAndFloorCells({ options: { instrument, tiers } }: Cohort): Cells {
  const modelsOf = (tier: string): string[] => [...tiers].filter(([, own]) => own === tier).map(([model]) => model);
  return [
    md`## Lift and capability floor

      With *c* and *o* the reference model's closed-book and open-book pass rates on a task, and *w* its weight, **lift** is
      Σ *w*(*o* − *c*) ÷ Σ *w*(1 − *c*). It is **gain**, from the tasks where the docs help, less **harm**, from those where
      they hurt. It needs Σ(1 − *c*) of at least ${instrument.minimumHeadroom}.

      The **capability floor** is the weakest tier whose median run passes ${percent(instrument.floorShare, 0)} of the
      eligible request tasks: haiku-ready (small), sonnet-ready (middle), frontier-only, or else not-agent-ready. It is
      indeterminate with fewer than ${instrument.floorMinimumTasks} such tasks, or where a tier that would decide it was not run.`,
    tiers.size > 0 && facts(TIERS.map((tier) => [`Tier: ${tier}`, modelsOf(tier).join(", ") || "not run"])),
  ];
}

const LIMITS = [
  md`**One model's reading.** Another reference model can give another ranking.`,
  md`**Few tasks.** A score rests on a handful of eligible tasks, so its interval is wide and neighbouring ranks mean little.`,
  md`**The guard does not remove fame in every world.** Where models half know a task, or know the easy ones, a score still moves with fame. The best-known APIs lose so many tasks that they may get no score. The [studies](studies.html) measure this.`,
  md`**Masks are no clean slate.** Memory still tells a model which name to look for, and tags may trouble a weak model. A profile shows the pass rates of originals and twins side by side.`,
  md`**The instrument errs.** Ground truth, wording and graders can fail a right answer, or pass a wrong one. Only an [audit](audits.html) says how often.`,
  md`**No request is sent to any API.** Answers are checked against the docs, so docs that are clear but wrong score well.`,
  md`**A fixed list of needs.** Completeness sees only those omissions, and in prose only for the operations that were read.`,
  md`**A plain fetch.** Docs behind JavaScript, a login or a bot challenge are not read, and a large site is read only in part.`,
  md`**One moment.** Docs and models change. A rescan is the appeal: the profile updates and its history stays.`,
];

function flatSettings(instrument: Instrument): [string, number][] {
  return Object.entries(instrument).flatMap(([name, value]): [string, number][] =>
    typeof value === "number" ? [[name, value]] : Object.entries(value).map(([key, each]) => [`${name}.${key}`, each]),
  );
}

function settingsCells(cohorts: Cohorts): Cells {
  const [{ options }] = cohorts;
  const apis = cohorts.flatMap((cohort) => cohort.apis);
  const models = distinct(cohorts.flatMap((cohort) => cohort.models));
  const defaults = new Map(flatSettings(DEFAULT_INSTRUMENT));
  const rows = flatSettings(options.instrument).map(([name, value]) => ({
    Setting: name,
    "In force": String(value),
    Default: value === defaults.get(name) ? "the same" : String(defaults.get(name)),
  }));
  const stamped = (field: "instrument" | "surface" | "digest"): string | undefined =>
    distinct(apis.flatMap(({ scan }) => scan.stamp[field] ?? [])).join(", ") || undefined;
  return [
    md`## Settings in force`,
    facts({
      "Models asked": models.join(", ") || "none",
      Guard: options.guard,
      "Instrument version": stamped("instrument"),
      "Surface graded": stamped("surface"),
      "Probe digest": stamped("digest"),
    }),
    table(rows),
  ];
}

export function methodPage(cohorts: Cohorts, checks: Cells): NotebookPage {
  const [cohort] = cohorts;
  const { instrument } = cohort.options;
  return {
    title: "Method",
    lead: "How the scores were computed, written from the settings in force.",
    cells: [
      md`The outline follows the [Discry methodology](https://discry.ai/methodology), which publishes no weights or
        thresholds. doclift is an independent implementation: the numbers here are its own, and its scores are not Discry's.
        Docs appear on this site only as quotes of at most ${QUOTE_LENGTH} characters.`,
      guardCells(cohort),
      scoreCells(instrument),
      needsCells(),
      cohorts.map((each) => surfaceCells(surfaceOfCohort(each))),
      statusCells(instrument),
      provisionalCells(),
      liftAndFloorCells(cohort),
      md`## Known limits`,
      list(LIMITS),
      checks,
      settingsCells(cohorts),
    ],
  };
}
