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

function sensitivityVerdict(variants: Variant[]): Cells {
  const tested = variants.filter(({ low }) => low !== null);
  if (tested.length < 2) {
    return verdict(
      "Too few APIs to tell",
      "A fame result needs 4 scored APIs that differ in fame and in score.",
      "unsure",
    );
  }
  const rhos = tested.map(({ rho }) => rho as number);
  const verdicts = (["decorrelated", "correlated", "inconclusive"] as const)
    .map((name) => ({ name, times: tested.filter((variant) => variant.verdict === name).length }))
    .filter(({ times }) => times > 0);
  const lowest = Math.min(1, ...variants.flatMap(({ ranking }) => ranking ?? []));
  const scope =
    tested.length < variants.length
      ? `the ${tested.length} of ${variants.length} variants that can be tested`
      : count(tested.length, "variant");
  const explanation = `Over ${scope}, the guarded score's ρ with fame runs from ${range({ low: Math.min(...rhos), high: Math.max(...rhos) })}: ${listed(verdicts.map(({ name, times }) => `${times} ${name}`))}. The least agreement with the published ranking is ${plain(lowest)}, against a bar of ${SAME_RANKING}.`;
  const [fameHolds, rankingHolds] = [verdicts.length === 1, lowest >= SAME_RANKING];
  if (fameHolds && rankingHolds)
    return verdict("No choice changes the fame verdict or the ranking much", explanation, "good");
  if (fameHolds) return verdict("The ranking depends on the choices", explanation, "unsure");
  if (rankingHolds) return verdict("The fame verdict depends on the choices", explanation, "unsure");
  return verdict("The fame verdict and the ranking depend on the choices", explanation, "bad");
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
