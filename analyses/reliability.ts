import {
  type Cells,
  chart,
  count,
  md,
  note,
  notebook,
  type ReliabilityStudy,
  reliabilityStudy,
  sideBySide,
  table,
} from "doclift";
import { scatterChart } from "./parts/charts.js";
import { designChart, scoreChart } from "./parts/reliability-charts.js";
import { neededDesigns, neededSentence, reliabilityVerdict } from "./parts/reliability-verdict.js";
import { needScores, plain, whole } from "./parts/wording.js";

function agreementTable({ splitHalf, betweenRuns, betweenScans }: ReliabilityStudy): Cells {
  const rows = [
    { comparison: "Two halves of the tasks", sameLetter: null, meanGap: null, ...splitHalf },
    betweenRuns && { comparison: "First and second run, each alone", ...betweenRuns },
    betweenScans && { comparison: "Previous and latest scan", ...betweenScans },
  ].filter((row) => row !== null);
  return table(rows, {
    caption: "Agreement between measurements of the same APIs",
    columns: [
      { key: "comparison", label: "Comparison" },
      { key: "n", label: "APIs" },
      { key: "rho", label: "Agreement", digits: 2 },
      { key: "low", label: "95% from", digits: 2 },
      { key: "high", label: "to", digits: 2 },
      { key: "sameLetter", label: "Same letter", format: ({ sameLetter }) => whole(sameLetter) },
      { key: "meanGap", label: "Mean gap", digits: 1 },
    ],
  });
}

function retestPlot(retest: ReliabilityStudy["betweenRuns"], earlier: string, later: string): Cells {
  if (!retest) return null;
  const dots = retest.pairs.map(({ api, first, second }) => ({ name: api, x: first, y: second }));
  const title = `Scores: ρ = ${plain(retest.rho)}`;
  const spec = scatterChart(dots, title, { title: earlier, domain: [0, 100] }, { title: later, domain: [0, 100] });
  return chart(spec, { alt: `${later} against ${earlier.toLowerCase()}. ${title}.` });
}

function scoreTable({ apis }: ReliabilityStudy): Cells {
  return table(apis, {
    caption: "Every score with its interval",
    limit: 20,
    columns: [
      { key: "api", label: "API" },
      { key: "grade", label: "Grade", format: (row) => (row.provisional ? "provisional" : row.grade) },
      { key: "score", label: "Score", digits: 1 },
      { key: "low", label: "95% from", digits: 1 },
      { key: "high", label: "to", digits: 1 },
      { key: "eligible", label: "Eligible" },
      { key: "runs", label: "Runs" },
      { key: "changeChance", label: "Other letter", format: ({ changeChance }) => whole(changeChance) },
    ],
  });
}

export default notebook({
  title: "Reliability",
  question: "Would the scores and letters hold if the APIs were measured again?",
  parameters: {
    target: { description: "the share of letters that two scans should agree on", default: 0.8, min: 0.3, max: 0.99 },
  },
  async run({ cohort, snapshot, seed, parameters: { target }, show }) {
    needScores(cohort);
    const study = await reliabilityStudy(snapshot, cohort, { seed });
    const { betweenRuns, betweenScans, apis } = study;

    show(
      md`## Agreement

        **Split-half** agreement ranks the APIs by their comprehension on two random halves of their eligible tasks, and steps the correlation
        up to the full length. It shows how much depends on which tasks were asked. **Test-retest** agreement asks the
        same tasks again, and shows how much depends on the model's luck.
        ${betweenScans ? "Between scans the docs may have changed too." : ""}`,
      agreementTable(study),
      !betweenRuns &&
        note(md`No scored API has two valid runs. For test-retest agreement, scan with \`--replicates 3\`.`),
      (betweenRuns ?? betweenScans) &&
        sideBySide(
          retestPlot(betweenRuns, "First run", "Second run"),
          retestPlot(betweenScans, "Previous scan", "Latest scan"),
        ),
      md`## An interval on every score

        The interval allows for having asked only a few of the tasks that could be asked, and takes the
        rest of the score as exact. **Other letter** is the
        predicted chance that asking the same eligible tasks again, in as many runs, gives another grade.`,
      chart(scoreChart(apis, cohort.options.instrument.grades), {
        alt: `The scores of ${count(apis.length, "API")} in rank order, each with its interval, against the grade bands.`,
        caption: "Scores in rank order, with 95% intervals. The dashed lines are the grade boundaries.",
      }),
      scoreTable(study),
      md`## What a stable grade needs

        ${neededSentence(study, target)} Replicates reduce only the model's luck; more tasks also reduce the luck of which tasks
        are asked. A score on a grade boundary has no stable letter at any size.`,
      chart(designChart(study.designs, target), {
        alt: "The chance that two scans give the same letter, by the number of eligible tasks.",
        caption: "The chance that two scans, each on tasks of its own, give an API the same letter.",
      }),
      md`## Verdict`,
      reliabilityVerdict(
        study,
        target,
        cohort.apis.every(({ score }) => score.status !== "scored" || score.score === score.comprehension),
      ),
    );
    return { result: { ...study, needed: neededDesigns(study, target) }, summary: agreementTable(study) };
  },
});
