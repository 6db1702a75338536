import {
  type Cells,
  chart,
  count,
  details,
  md,
  notebook,
  type SensitivityStudy,
  sensitivityStudy,
  table,
  verdict,
} from "doclift";
import { specificationChart } from "./parts/specification-chart.js";
import { listed, needScores, plain, range, signed, verdictBadge, whole } from "./parts/wording.js";

/** A ranking that agrees this well with the published one tells the same story. */
const SAME_RANKING = 0.9;

type Variant = SensitivityStudy["variants"][number];

function variantTable(variants: Variant[]): Cells {
  return table(variants, {
    caption: "Every variant",
    limit: 200,
    columns: [
      { key: "model", label: "Model" },
      { key: "guard", label: "Guard" },
      { key: "requestWeight", label: "Weight" },
      { key: "minimumEligible", label: "Minimum" },
      { key: "n", label: "APIs" },
      { key: "rho", label: "ρ", format: ({ rho }) => signed(rho) },
      { key: "verdict", label: "Verdict", format: (row) => verdictBadge(row) },
      { key: "ranking", label: "Ranking", digits: 2 },
      { key: "sameLetter", label: "Same letter", format: ({ sameLetter }) => whole(sameLetter) },
    ],
  });
}

function moverSection({ apis }: SensitivityStudy): Cells {
  const movers = apis.filter(({ letters }) => letters.length > 1).length;
  if (apis.every(({ lowest, highest }) => lowest === highest)) return md`## Who moves\n\nNo choice changes any score.`;
  return [
    md`## Who moves

      Some variant gives another letter to ${movers} of the ${count(apis.length, "scored API")}.`,
    table(apis, {
      caption: "The scores that move most",
      limit: 10,
      columns: [
        { key: "api", label: "API" },
        { key: "score", label: "Published", digits: 1 },
        { key: "lowest", label: "Lowest", digits: 1 },
        { key: "highest", label: "Highest", digits: 1 },
        { key: "letters", label: "Letters", format: ({ letters }) => letters.join(", ") },
      ],
    }),
  ];
}

/** Whether a finding holds in every variant, and the evidence; `holds` is null where it cannot be tested. */
interface Finding {
  name: string;
  holds: boolean | null;
  evidence: string;
}

function fameFinding(variants: Variant[]): Finding {
  const name = "the fame verdict";
  const tested = variants.filter(({ low }) => low !== null);
  if (tested.length < 2) {
    return { name, holds: null, evidence: "A fame result needs 4 scored APIs that differ in fame and in score." };
  }
  const rhos = tested.map(({ rho }) => rho as number);
  const span = range({ low: Math.min(...rhos), high: Math.max(...rhos) });
  const verdicts = (["decorrelated", "correlated", "inconclusive"] as const).flatMap((each) => {
    const times = tested.filter((variant) => variant.verdict === each).length;
    return times > 0 ? `${times} ${each}` : [];
  });
  const scope =
    tested.length < variants.length
      ? `the ${tested.length} variants that can be tested`
      : count(tested.length, "variant");
  const evidence = `Over ${scope}, comprehension's ρ with fame runs from ${span}: ${listed(verdicts)}.`;
  return { name, holds: verdicts.length === 1, evidence };
}

function rankingFinding(variants: Variant[]): Finding {
  const name = "the ranking";
  const agreements = variants.flatMap(({ published, ranking }) => (published ? [] : (ranking ?? [])));
  if (agreements.length === 0) return { name, holds: null, evidence: "A ranking needs 4 APIs that differ in score." };
  const lowest = Math.min(...agreements);
  const evidence = `The least agreement with the published ranking is ${plain(lowest)}, against a bar of ${SAME_RANKING}.`;
  return { name, holds: lowest >= SAME_RANKING, evidence };
}

function sensitivityVerdict(variants: Variant[]): Cells {
  const findings = [fameFinding(variants), rankingFinding(variants)];
  const evidence = findings.map((finding) => finding.evidence).join(" ");
  const named = (holds: boolean): string[] => findings.filter((each) => each.holds === holds).map(({ name }) => name);
  const [steady, moved] = [named(true), named(false)];
  if (moved.length > 0)
    return verdict(`The choices change ${listed(moved)}`, evidence, moved.length > 1 ? "bad" : "unsure");
  if (steady.length === 0) return verdict("Too little to compare", evidence, "unsure");
  return verdict(`No choice changes ${listed(steady, "or")} much`, evidence, "good");
}

export default notebook({
  title: "Sensitivity",
  question: "Do the fame result and the ranking survive other reasonable choices in the method?",
  run({ cohort, show }) {
    needScores(cohort);
    const study = sensitivityStudy(cohort);
    const { variants } = study;

    show(
      md`## Every reasonable choice

        The cohort is scored ${count(variants.length, "way")}: with each **model** as the reference, with a **guard**
        that counts all models or only its own, with several **weights** for request tasks, and with several
        **minimums** of eligible tasks. A choice that cannot matter here is not varied. **Ranking** is Spearman's ρ with
        the published scores, over the APIs that are scored both ways.`,
      variants.some(({ rho }) => rho !== null) &&
        chart(specificationChart(variants, cohort.options.instrument.fameMargin), {
          alt: "The fame correlation and the agreement with the published ranking for every variant, as in the table.",
          caption:
            "Each column is one variant, in order of ρ, with its choices below. The shaded column is the published one.",
        }),
      details("The variants as a table", variantTable(variants)),
      moverSection(study),
      md`## Verdict`,
      sensitivityVerdict(variants),
    );
    return { result: study };
  },
});
