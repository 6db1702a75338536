import {
  type Cells,
  chart,
  count,
  details,
  md,
  note,
  notebook,
  type SensitivityStudy,
  sensitivityStudy,
  table,
  verdict,
} from "doclift";
import { fameSource } from "./parts/fame-source.js";
import { specificationChart } from "./parts/specification-chart.js";
import { beside, listed, needScores, range, signed, verdictBadge, whole } from "./parts/wording.js";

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
  if (apis.every(({ lowest, highest }) => lowest === highest))
    return md`## Who moves\n\nNo choice changes the score of an API that stays scored.`;
  return [
    md`## Who moves

      Some variant gives another letter to ${movers} of ${count(apis.length, "scored API")}.`,
    table(apis, {
      caption: "The scores that move most",
      limit: 10,
      columns: [
        { key: "api", label: "API" },
        { key: "score", label: "Published", digits: 1 },
        { key: "lowest", label: "Lowest", digits: 1 },
        { key: "highest", label: "Highest", digits: 1 },
        {
          key: "letters",
          label: "Letters",
          format: (row) => (row.provisional ? "provisional" : row.letters.join(", ")),
        },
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
    return {
      name,
      holds: null,
      evidence:
        "Fewer than two variants have a fame result, which needs 4 scored APIs that differ in fame and in score.",
    };
  }
  const rhos = tested.map(({ rho }) => rho as number);
  const span = range({ low: Math.min(...rhos), high: Math.max(...rhos) });
  // Correlations of opposite signs share a verdict, but are no one finding.
  const readings = tested.map(({ verdict, rho }) =>
    verdict === "correlated" ? `correlated ${(rho as number) > 0 ? "positively" : "negatively"}` : verdict,
  );
  const verdicts = [...new Set(readings)]
    .sort()
    .map((each) => `${readings.filter((own) => own === each).length} ${each}`);
  const scope =
    tested.length < variants.length
      ? `the ${tested.length} variants that can be tested`
      : count(tested.length, "variant");
  const evidence = `Over ${scope}, comprehension's ρ with fame runs from ${span}: ${listed(verdicts)}.`;
  return { name, holds: verdicts.length === 1, evidence };
}

function rankingFinding(variants: Variant[]): Finding {
  const name = "the ranking";
  const published = variants.find((variant) => variant.published);
  // The minimum decides only who is scored, so it agrees with the published ranking whatever the data.
  const others = variants.filter(
    ({ model, guard, requestWeight }) =>
      model !== published?.model || guard !== published.guard || requestWeight !== published.requestWeight,
  );
  if (others.length === 0) {
    return { name, holds: null, evidence: "Only the minimum can be varied here, and it cannot reorder APIs." };
  }
  const agreements = others.flatMap(({ ranking }) => ranking ?? []);
  if (agreements.length === 0) return { name, holds: null, evidence: "A ranking needs 4 APIs that differ in score." };
  const lowest = Math.min(...agreements);
  const unranked = others.length - agreements.length;
  const scope =
    unranked > 0 ? ` That leaves out ${count(unranked, "variant")} with too few APIs, or too alike, to rank.` : "";
  const evidence = `The least agreement with the published ranking is ${beside(lowest, SAME_RANKING)}, against a bar of ${SAME_RANKING}.${scope}`;
  return { name, holds: lowest >= SAME_RANKING, evidence };
}

function sensitivityVerdict(variants: Variant[], caveats: string[]): Cells {
  const findings = [fameFinding(variants), rankingFinding(variants)];
  const evidence = [...findings.map((finding) => finding.evidence), ...caveats].join(" ");
  const named = (holds: boolean): string[] => findings.filter((each) => each.holds === holds).map(({ name }) => name);
  const [steady, moved] = [named(true), named(false)];
  if (moved.length > 0)
    return verdict(`The choices change ${listed(moved)}`, evidence, moved.length > 1 ? "bad" : "unsure");
  if (steady.length === 0) return verdict("Too little to compare", evidence, "unsure");
  // A verdict that is inconclusive throughout is steady, but no good news.
  const settled = steady.length === findings.length && variants.some((each) => each.verdict !== "inconclusive");
  return verdict(`No choice tried upsets ${listed(steady, "or")}`, evidence, settled ? "good" : "unsure");
}

/** The fame study's own settings do not reach this study, so the two can differ. */
function settingsCaveat(own: Record<string, unknown>, hasFile: boolean): string | undefined {
  const ignored = ["fame", "heldOut", "without"].filter((name) => own[name] && !(name === "fame" && hasFile));
  if (ignored.length === 0) return undefined;
  const advice = ignored.includes("fame") ? ' To use that file here, give this study the parameter "fame" too.' : "";
  return `The settings give the fame study ${listed(ignored.map((name) => `"${name}"`))}, which this study does not use, so its ρ may differ.${advice}`;
}

export default notebook({
  title: "Sensitivity",
  question: "Do the fame result and the ranking survive other reasonable choices in the method?",
  parameters: { fame: { description: "a table of each API's fame, such as stars or downloads", file: true } },
  async run({ cohort, snapshot, parameters, show }) {
    needScores(cohort);
    const { fame, definition, caveat } = await fameSource(cohort, parameters.fame);
    const study = sensitivityStudy(cohort, { fame: typeof fame === "object" ? fame : undefined });
    const { variants } = study;
    const ignored = settingsCaveat(snapshot.workspace.settings.studies.fame || {}, fame !== undefined);
    const caveats = [caveat, ignored].filter((text) => text !== undefined);

    show(
      caveats.map((text) => note(text, "neutral")),
      md`## The choices

        The cohort is scored ${count(variants.length, "way")}: with each **model** as the reference, with a **guard**
        that counts all models or only its own (where there are several), with several **weights** for request tasks
        (where there are any), and with several **minimums** of eligible tasks. **Ranking** is Spearman's ρ with the
        published scores, over the APIs that are scored both ways. An API's **fame** is
        ${fame ? definition : "the share of its tasks that the variant's guard finds known"}.`,
      variants.some(({ rho }) => rho !== null) &&
        chart(specificationChart(variants, cohort.options.instrument.fameMargin), {
          alt: "The fame correlation and the agreement with the published ranking for every variant, as in the table.",
          caption:
            "ρ with fame in every variant. Each column is one, with its 95% interval and, below, its choices. The shaded column is the published one.",
        }),
      details("The variants as a table", variantTable(variants)),
      moverSection(study),
      md`## Verdict`,
      sensitivityVerdict(variants, caveats),
    );
    return { result: study };
  },
});
