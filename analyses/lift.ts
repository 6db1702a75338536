import {
  type Cells,
  type Column,
  chart,
  count,
  figures,
  fixed,
  type HarmfulPage,
  harmfulPages,
  type LiftEstimate,
  type LiftStudy,
  liftStudy,
  MissingData,
  md,
  notebook,
  table,
  verdict,
} from "doclift";
import { liftChart } from "./parts/lift-chart.js";
import { GET_RESULTS, plain, range, signed, whole } from "./parts/wording.js";

const MOST_IN_CHART = 30;
const MOST_PAGES = 200;

const lowered = (label: string): string => (label === "API" ? label : label.toLowerCase());

function liftTable<T extends LiftEstimate>(rows: T[], label: string, extra: Column<T>[]): Cells {
  return table(rows, {
    caption: `Weighted lift by ${lowered(label)}`,
    limit: rows.length > 40 ? 20 : 40,
    columns: [
      { key: "name", label },
      { key: "tasks", label: "Tasks" },
      { key: "lift", label: "Lift", format: ({ lift }) => signed(lift) },
      { key: "low", label: "95% from", format: ({ low }) => signed(low) },
      { key: "high", label: "to", format: ({ high }) => signed(high) },
      { key: "gain", label: "Gain", digits: 2 },
      { key: "harm", label: "Harm", digits: 2 },
      ...extra,
    ],
  });
}

function breakdown<T extends LiftEstimate>(rows: T[], label: string, extra: Column<T>[] = []): Cells {
  const cut = rows.length > MOST_IN_CHART;
  const sorted = rows.toSorted((a, b) => b.lift - a.lift);
  const shown = cut ? [...sorted.slice(0, MOST_IN_CHART / 2), ...sorted.slice(-MOST_IN_CHART / 2)] : sorted;
  const which = cut ? `The highest and lowest ${MOST_IN_CHART / 2} of ${rows.length}. ` : "";
  return [
    chart(liftChart(shown), {
      alt: `Gain, harm and lift for ${shown.length} rows of the table that follows.`,
      caption: `Weighted lift by ${lowered(label)}. ${which}Gain runs right and harm left. The dot is the lift, with its 95% interval.`,
    }),
    liftTable(rows, label, extra),
  ];
}

function modelSection({ byTier, byModel }: LiftStudy): Cells {
  if (byModel.length < 2 && byTier.length === 0) return null;
  return [
    md`## By tier and model

      Each model's lift is over its own headroom. ${byModel.every(({ tier }) => tier === null) && "None of these models has a tier."}`,
    byTier.length > 0 && liftTable(byTier, "Tier", []),
    breakdown(byModel, "Model", byTier.length > 0 ? [{ key: "tier", label: "Tier" }] : []),
  ];
}

function pageSection(pages: HarmfulPage[]): Cells {
  if (pages.length === 0)
    return md`## Pages that break known answers\n\nOn no task did the model pass less often with the docs.`;
  const brief = (text: string | null, length: number): string =>
    text === null ? "not recorded" : text.slice(0, length).toWellFormed() + (text.length > length ? "…" : "");
  const pageColumn: Column<HarmfulPage> = { key: "page", label: "Page", format: ({ page }) => brief(page, 110) };
  return [
    md`## Pages that break known answers

      The model answered these tasks without the docs, and less often with them. The page is the one that the task
      cites, or the imported \`doc\`. A lucky closed-book guess looks the same, so read the answers before blaming a page.`,
    pages.some(({ page }) => page === null) && md`Tasks with no recorded page are grouped by API.`,
    pages.length === MOST_PAGES && md`The list stops at the worst ${MOST_PAGES}.`,
    table(pages, {
      caption: "Pages by known answers lost",
      limit: 10,
      columns: [
        { key: "api", label: "API" },
        ...(pages.some(({ page }) => page !== null) ? [pageColumn] : []),
        { key: "broken", label: "Lost", digits: 1 },
        { key: "known", label: "Known", digits: 1 },
        { key: "task", label: "Worst task" },
        { key: "answer", label: "Its answer", format: ({ answer }) => brief(answer, 80) },
      ],
    }),
  ];
}

function liftVerdict(overall: LiftEstimate): Cells {
  const { lift, low, high, gain, harm, broken, apis } = overall;
  const lost =
    broken === null
      ? "The model knew no answer without them."
      : `With them it loses ${whole(broken)} of the answers that it knew or guessed.`;
  const explanation = md`Over ${count(apis, "API")}, weighted lift is ${signed(lift)} (95% interval ${range(overall)}): a gain of ${plain(gain)}
    less a harm of ${plain(harm)}. The docs fill ${whole(gain)} of the model's headroom. ${lost}`;
  if (low > 0) return verdict("The docs help", explanation, "good");
  if (high < 0) return verdict("The docs do more harm than good", explanation, "bad");
  return verdict("No clear effect of the docs", explanation, "unsure");
}

export default notebook({
  title: "Weighted lift",
  question: "How much of what the model did not know do the docs supply, and how much of what it knew do they break?",
  async run({ cohort, snapshot, show }) {
    const study = liftStudy(cohort);
    const { overall, byApi, byTemplate } = study;
    const least = cohort.options.instrument.minimumHeadroom;
    if (!overall) {
      const reason = `Lift needs ${count(least, "task")} that the reference model failed closed-book and also answered open-book.`;
      throw new MissingData(reason, GET_RESULTS);
    }
    const pages = await harmfulPages(snapshot, cohort, MOST_PAGES);

    show(
      md`## Over all APIs

        The model's **headroom** is what it gets wrong without the docs. **Gain** is the share of it that the docs fill.
        **Harm** is what they break, on the same scale, so it can pass 1 where the model knew most answers already.
        **Lift** is gain less harm. Here it covers ${count(overall.tasks, "task")} of ${count(overall.apis, "API")}.`,
      figures(
        { label: "Lift", value: signed(overall.lift), detail: range(overall) },
        { label: "Gain", value: fixed(overall.gain, 2) },
        { label: "Harm", value: fixed(overall.harm, 2) },
        { label: "Known answers lost", value: whole(overall.broken) },
      ),
      modelSection(study),
      md`## By API

        A lift needs a headroom of ${count(least, "task")}, which is there for ${byApi.length} of
        ${count(cohort.apis.length, "API")}. The smaller the headroom, the more a lost answer weighs; adjusted lift is
        built to allow for that.`,
      byApi.length > 0 && breakdown(byApi, "API", [{ key: "adjustedLift", label: "Adjusted", digits: 2 }]),
      byTemplate.length > 1 && [md`## By template`, breakdown(byTemplate, "Template")],
      pageSection(pages),
      md`## Verdict`,
      liftVerdict(overall),
    );
    return { result: { ...study, pages }, summary: liftTable(study.byModel, "Model", []) };
  },
});
