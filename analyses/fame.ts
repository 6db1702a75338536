import { count, fameStudy, MissingData, md, notebook } from "doclift";
import { correlationChart, correlationTable, dropouts, dropProse, scatterPlots } from "./parts/fame-sections.js";
import { fameVerdict } from "./parts/fame-verdict.js";
import { GET_RESULTS } from "./parts/wording.js";

export default notebook({
  title: "Fame",
  question: "Does the score measure the docs, or how well the models already knew the API?",
  parameters: {
    resamples: { description: "permutations and bootstrap resamples", default: 10_000, min: 100, whole: true },
  },
  async run({ cohort, seed, parameters, show, sql }) {
    if (cohort.apis.length === 0) throw new MissingData("There are no results yet.", GET_RESULTS);
    const study = fameStudy(cohort, { seed, resamples: parameters.resamples });

    show(
      md`## Correlation with fame

        An API's **fame** is the share of its tasks that some model answered without the docs. A score that measures
        docs should not rise or fall with it. Of ${count(cohort.apis.length, "API")}, ${study.correlations.guarded.n}
        have a score to test.

        A measure is **decorrelated** only if its 90% interval lies within the margin of ±${study.margin}, which the
        settings fix. Otherwise it is **correlated** if its 95% interval excludes 0, and **inconclusive** if not.`,
      correlationChart(study),
      correlationTable(study),
      dropProse(study),
      scatterPlots(study),
      dropouts(cohort, study),
    );
    await sql(
      `SELECT status, count(*) AS apis, median(fame) AS median_fame, median(eligible) AS median_eligible
FROM scores GROUP BY status ORDER BY apis DESC, status`,
      { caption: "APIs by status" },
    );
    show(md`## Verdict`, fameVerdict(study));
    return { result: study, summary: [correlationTable(study), dropProse(study)] };
  },
});
