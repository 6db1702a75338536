import { count, fameStudy, MissingData, md, note, notebook, withoutTasks } from "doclift";
import { heldOutSection, influenceSection, subgroupSection } from "./parts/fame-checks.js";
import { dropouts } from "./parts/fame-dropouts.js";
import { correlationChart, correlationTable, dropProse, scatterPlots, twinProse } from "./parts/fame-sections.js";
import { fameSource } from "./parts/fame-source.js";
import { fameVerdict } from "./parts/fame-verdict.js";
import { GET_RESULTS } from "./parts/wording.js";

export default notebook({
  title: "Fame",
  question: "Does the score measure the docs, or how well the models already knew the API?",
  parameters: {
    resamples: {
      description: "permutations and bootstrap resamples",
      default: 10_000,
      min: 100,
      max: 1e6,
      whole: true,
    },
    fame: { description: "a table of each API's fame, such as stars or downloads", file: true },
    heldOut: { description: "take fame from half of the tasks, and score the other half", default: false },
    without: { description: "a table whose `task` column lists tasks to leave out", file: true },
  },
  async run({ cohort: whole, seed, parameters, show, sql }) {
    if (whole.apis.length === 0) throw new MissingData("There are no results yet.", GET_RESULTS);
    const { without, heldOut, resamples } = parameters;
    const { cohort, dropped } = without ? await withoutTasks(whole, without) : { cohort: whole, dropped: 0 };
    const { fame, definition, caveat } = await fameSource(cohort, parameters.fame, heldOut);
    const study = fameStudy(cohort, { seed, resamples, fame });
    const caveats = [
      caveat !== undefined && note(caveat, "neutral"),
      dropped > 0 &&
        note(`This leaves out ${count(dropped, "task")}, so scores may differ from the index's.`, "neutral"),
    ];

    show(
      caveats,
      md`## Correlation with fame

        An API's **fame** is ${definition}. A score that measures docs should not rise or fall with it. Of
        ${count(cohort.apis.length, "API")}, ${study.correlations.masked.n} had both a fame and a score.

        A measure is **decorrelated** only if its 90% interval lies within the margin of ±${study.margin}, which the
        settings fix. Otherwise it is **correlated** if its 95% interval excludes 0, and **inconclusive** if not.
        With few APIs or many ties, an interval is widened to 0 where an exact test cannot rule 0 out.`,
      correlationChart(study),
      correlationTable(study),
      dropProse(study),
      twinProse(study),
      scatterPlots(study),
      dropouts(study),
    );
    if (!fame && dropped === 0) {
      await sql(
        `SELECT status, count(*) AS apis, median(fame) AS median_fame, median(eligible) AS median_eligible
FROM scores GROUP BY status ORDER BY apis DESC, status`,
        { caption: "APIs by status" },
      );
    }
    show(
      influenceSection(study),
      heldOutSection(study),
      subgroupSection(study),
      md`## Verdict

        A correlation cannot tell a leak from famous APIs having better docs. The rename and remove experiments
        test that, and the calibration study tests each measure for bias on data like these.`,
      fameVerdict(study),
    );
    return { result: study, summary: [caveats, correlationTable(study), dropProse(study), twinProse(study)] };
  },
});
