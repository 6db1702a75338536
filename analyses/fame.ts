import {
  type Cohort,
  count,
  type FameOptions,
  fameStudy,
  type Inline,
  InputError,
  MissingData,
  md,
  note,
  notebook,
  readFame,
  withoutTasks,
} from "doclift";
import { heldOutSection, influenceSection, subgroupSection } from "./parts/fame-checks.js";
import { dropouts } from "./parts/fame-dropouts.js";
import { correlationChart, correlationTable, dropProse, scatterPlots, twinProse } from "./parts/fame-sections.js";
import { fameVerdict } from "./parts/fame-verdict.js";
import { GET_RESULTS } from "./parts/wording.js";

interface FameSource {
  fame?: FameOptions["fame"];
  definition: Inline;
  /** What a reader must know where fame is not the usual one. */
  caveat?: string;
}

async function fameSource(cohort: Cohort, file: string | undefined, heldOut: boolean): Promise<FameSource> {
  if (file !== undefined && heldOut) throw new InputError("Fame can have one source. Leave out --fame or heldOut.");
  if (heldOut) {
    const caveat = "Fame comes from a random half of each API's tasks, and the scores from the other half.";
    return { fame: "held-out", definition: "the share of its held-out tasks that some model knew", caveat };
  }
  if (file === undefined) return { definition: "the share of its tasks that some model answered without the docs" };
  const { fame, column, missing, unmatched } = await readFame(
    file,
    cohort.apis.map(({ score }) => score.api),
  );
  const some = (names: string[]): string => names.slice(0, 3).join(", ") + (names.length > 3 ? "…" : "");
  const caveat = [
    `Fame is the column "${column}" of the file given.`,
    missing.length > 0 && `It has no value for ${count(missing.length, "API")}, left out here (${some(missing)}).`,
    unmatched.length > 0 && `${count(unmatched.length, "row")} matched no API (${some(unmatched)}).`,
  ];
  return { fame, definition: `its "${column}"`, caveat: caveat.filter(Boolean).join(" ") };
}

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
      dropped > 0 && note(`This leaves out ${count(dropped, "task")}, so scores differ from the index's.`, "neutral"),
    ];

    show(
      caveats,
      md`## Correlation with fame

        An API's **fame** is ${definition}. A score that measures docs should not rise or fall with it. Of
        ${count(cohort.apis.length, "API")}, ${study.correlations.masked.n} can be tested.

        A measure is **decorrelated** only if its 90% interval lies within the margin of ±${study.margin}, which the
        settings fix. Otherwise it is **correlated** if its 95% interval excludes 0, and **inconclusive** if not.`,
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

        A correlation cannot tell a leak from famous APIs having better docs. The rename and remove experiments can, and
        the calibration study says which measure to trust on data like these.`,
      fameVerdict(study),
    );
    return { result: study, summary: [caveats, correlationTable(study), dropProse(study), twinProse(study)] };
  },
});
