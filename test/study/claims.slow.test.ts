// What the built-in studies say in words, on cohorts that a fixed sentence would get wrong.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { calibrationVerdict } from "../../analyses/parts/calibration-verdict.js";
import { degradeVerdict } from "../../analyses/parts/degrade-verdict.js";
import { experimentVerdict, reading } from "../../analyses/parts/experiment-verdict.js";
import { liftChart } from "../../analyses/parts/lift-chart.js";
import { reliabilityVerdict } from "../../analyses/parts/reliability-verdict.js";
import { beside, whole } from "../../analyses/parts/wording.js";
import { findAnalysis } from "../../src/notebook/host/analyses.js";
import { chart } from "../../src/notebook/public.js";
import { drawChart } from "../../src/notebook/render/chart.js";
import { cellsText } from "../../src/notebook/render/terminal.js";
import { runStudy } from "../../src/notebook/run.js";
import { scoreCohort } from "../../src/score/cohort.js";
import { withSnapshot } from "../../src/snapshot/snapshot.js";
import { leastPermutationP, permutationP } from "../../src/stats/permutation.js";
import { seededRandom } from "../../src/stats/random.js";
import { correlate } from "../../src/study/correlation.js";
import { EDITS } from "../../src/study/experiments/degrade/edits.js";
import { degradationsOf } from "../../src/study/experiments/degrade/findings.js";
import { storeTrial, variantOf } from "../../src/study/experiments/degrade/trial.js";
import { fameStudy } from "../../src/study/fame.js";
import { storeCells, tempWorkspace } from "../support/workspace.js";
import { passing, simulated, written } from "./cohorts.js";

const QUICK = { fame: { resamples: 100 }, calibration: { cohorts: 2, tasks: 8 } };
const upTo = (length) => Array.from({ length }, (_, n) => n);
/** An API that knows `known` tasks, and passes `passed` of 12 others. */
const api = (name, known, passed) =>
  written(`a${name}`, passing(known, known + 12), passing(known + passed, known + 12));

function stored(cohort, settings) {
  const workspace = tempWorkspace(settings);
  const cellsOf = ({ api, tasks, runs }) =>
    runs.flatMap(({ outcomes, ...run }) =>
      outcomes.map((outcome, at) => ({ api, task: tasks[at].id, ...run, outcome })),
    );
  storeCells(workspace, cohort.flatMap(cellsOf));
  return workspace;
}

async function study(workspace, name, parameters = QUICK[name]) {
  const run = await withSnapshot(workspace, async (snapshot) =>
    runStudy(findAnalysis(workspace, name), { snapshot, cohort: await scoreCohort(snapshot), parameters }),
  );
  if (run.error) throw run.error;
  return { ...run, headline: run.verdict.headline, text: cellsText(run.cells) };
}

const TOO_FEW = "Too few APIs to choose an estimator";
const NO_COMPARISON = {
  calibration: TOO_FEW,
  reliability: "Reliability is unknown",
  sensitivity: "Too little to compare",
};

describe.each([
  [
    "one API",
    [api(0, 1, 6)],
    { ...NO_COMPARISON, fame: "Inconclusive", lift: "The docs help", tasks: "No templates to judge" },
  ],
  [
    "APIs that all tie",
    upTo(8).map((n) => api(n, 2, 6)),
    { ...NO_COMPARISON, fame: "Inconclusive", lift: "The docs help", tasks: "14 of 14 templates should be reviewed" },
  ],
  [
    "answers that are all wrong",
    upTo(5).map((n) => written(`a${n}`, "------", ["------", "------"])),
    {
      ...NO_COMPARISON,
      fame: "Inconclusive",
      lift: "No clear effect of the docs",
      tasks: "These answers cannot judge the templates",
    },
  ],
  [
    "answers that are all right",
    upTo(5).map((n) => api(n, n, 12)),
    {
      ...NO_COMPARISON,
      fame: "Inconclusive",
      lift: "The docs help",
      tasks: "These answers cannot judge the templates",
    },
  ],
  [
    "scores that fall with fame, and docs that break what was known",
    upTo(7).map((n) => written(`a${n}`, passing(4 * n, 4 * n + 12), "-".repeat(4 * n) + passing(6 - n, 12))),
    {
      fame: "Still correlated",
      calibration: TOO_FEW,
      lift: "The docs do more harm than good",
      reliability: /ranking/,
      sensitivity: "No choice tried upsets the fame verdict",
      tasks: /template/,
    },
  ],
])("given %s", (_, cohort, headlines) => {
  const workspace = stored(cohort);
  test.each(Object.entries(headlines))("%s says %s, with no empty value or interval", async (name, headline) => {
    const run = await study(workspace, name);
    expect(run.headline).toMatch(headline);
    expect(run.text).not.toMatch(
      /\b(NaN|Infinity|null|false)\b|∞|\[object|(?<!ρ |is )undefined|interval (\S+) to \2\)|(is|of|from) –/,
    );
  });
});

describe("a correlation", () => {
  const oneApart = (n) => upTo(n).map((at) => Number(at === 0));

  test.each([
    ["four in perfect order", upTo(4), upTo(4), "inconclusive"],
    ["four in reverse order", upTo(4), upTo(4).reverse(), "inconclusive"],
    ["five in perfect order", upTo(5), upTo(5), "correlated"],
    ["two tied groups of three", [0, 0, 0, 1, 1, 1], [0, 0, 0, 1, 1, 1], "inconclusive"],
    ["one API apart from eleven", oneApart(12), oneApart(12), "inconclusive"],
    ["one API apart from 29", oneApart(30), oneApart(30), "correlated"],
  ])("of %s agrees with its permutation test", (_, x, y, expected) => {
    const { verdict, low, high, needed } = correlate(x, y, 0.2);
    expect([verdict, low < high, needed]).toEqual([expected, true, null]);
    expect(permutationP(x, y, 20_000, seededRandom(1)) <= 0.05).toBe(expected === "correlated");
  });

  test("of tied pairs has the hypergeometric chance as its least p-value", () => {
    const halves = upTo(10).map((n) => n % 2);
    expect(leastPermutationP(halves, halves)).toBeCloseTo(1 / 252, 12);
  });
});

describe("fame", () => {
  test.each([
    ["below", written("thin", "---", "+--")],
    ["above", written("known", "++++++--", "++++++++")],
  ])("says that those who dropped out lie %s the others", async (side, dropout) => {
    const { text } = await study(stored([dropout, ...upTo(4).map((n) => api(n, n + 1, n))]), "fame");
    expect(text).toMatch(new RegExp(`Their median fame is \\d+%, ${side} the scored`));
    expect(text).toContain("Verdict: Inconclusive");
  });

  test("says how many of those who dropped out have a fame", async () => {
    const dropouts = [written("thin", "---", "+--"), written("blank", "???", "+--")];
    const { text } = await study(stored([...dropouts, ...upTo(4).map((n) => api(n, n + 1, n))]), "fame");
    expect(text).toMatch(/2 of 6 APIs went unscored.* of the 1 for which it is known is 0%/s);
  });

  test("takes the median of many held-out splits, whatever the seed", () => {
    const cohort = simulated("fuzzy", { apis: 16, tasks: 16, replicates: 1 });
    const { heldOut } = fameStudy(cohort, { seed: 1, resamples: 100 });
    const { rho, low, verdict, lowest, highest, splits } = heldOut.masked;
    expect([splits, lowest < rho - 0.1, highest > rho + 0.1]).toEqual([51, true, true]);
    const decided = fameStudy(cohort, { seed: 2, resamples: 100, fame: "held-out" });
    expect([decided.heldOut, decided.correlations.masked]).toMatchObject([heldOut, { rho, low, verdict }]);
  });

  test("draws the 90% intervals that its rule uses", async () => {
    const { cells, result } = await study(stored(upTo(8).map((n) => api(n, n, (5 * n) % 8))), "fame");
    const { spec } = cells.find(({ kind }) => kind === "chart");
    expect(spec.data.values[0].low90).toBe(result.correlations.raw.low90);
    expect(spec.layer.map(({ encoding }) => encoding.x.field)).toContain("low90");
  });
});

test("the lift chart tells apart names that begin alike", async () => {
  const names = ["question-answering", "summarization"].map((end) => `huggingface/natural-language-processing-${end}`);
  const rows = names.map((name) => ({ name, lift: 0, low: 0, high: 1, gain: 1, harm: 1 }));
  const { svg } = await drawChart(chart(liftChart(rows), { alt: "Lift" }));
  for (const name of names) expect(svg).toContain(`>${name}</text>`);
});

test("a share reads as none or all only where it is", () => {
  expect([0, 0.002, 0.5, 0.998, 1].map(whole)).toEqual(["0%", "<1%", "50%", ">99%", "100%"]);
});

test.each([
  [0.02, 0.01, 100, 8, "Trust the adjusted lift"],
  [0.02, 0.01, 100, 2, "No estimator is shown to be safe"],
  [0.02, 0.01, 12, 8, TOO_FEW],
  [0.09, 0.02, 100, 8, "No estimator is shown to be safe"],
  [0.02, null, 100, 8, "No estimator is shown to be safe"],
  [-0.3, 0.02, 100, 8, "No estimator is safe here"],
])(
  "calibration, for a bias of %s ± %s with %i APIs and %i cohorts, says %s",
  (bias, error, lifts, cohorts, headline) => {
    const resemblance = { worlds: ["crisp"], judgedIn: ["crisp"], hasTemplates: true };
    const worstBias = [{ estimator: "adjustedLift", bias, error }];
    const found = calibrationVerdict({ resemblance, worstBias, design: { replicates: 3, cohorts } }, lifts);
    expect([found.headline, found.explanation.includes("Simulation error could put")]).toEqual([
      headline,
      headline.includes("shown"),
    ]);
  },
);

describe("reliability", () => {
  test("gives no interval where the halves run against each other", async () => {
    const { result, text } = await study(stored(upTo(40).map((n) => api(n, 0, n === 0 ? 7 : 6))), "reliability");
    expect(result.splitHalf).toMatchObject({ rho: 0, low: null, high: null });
    expect(text).toContain("opposite orders");
  });

  test("keeps what single runs showed apart from what is predicted of their median", async () => {
    const runs = (n) => [passing(n, 10), passing(n < 6 ? 10 : n, 10), passing(n, 10)];
    const { text } = await study(
      stored([2, 4, 6, 8, 9].map((n) => written(`a${n}`, passing(0, 10), runs(n)))),
      "reliability",
    );
    expect(text).toMatch(/one run alone.* for 2 of 5 APIs\. A published letter rests on the median .* predicted/);
  });

  test.each([
    [3, "The ranking is reliable, but single letters are not shown to be"],
    [5, "The ranking and the letters are reliable"],
  ])("judges the letters by the %i runs that were made", (runs, headline) => {
    const designs = [3, 5].map((replicates) => ({ tasks: 20, replicates, sameLetter: replicates === 5 ? 0.9 : 0.7 }));
    const splitHalf = { n: 50, rho: 0.9, low: 0.85, high: 0.95 };
    const own = {
      splitHalf,
      designs,
      apis: [{ runs }],
      medianEligible: 20,
      betweenRuns: null,
      betweenScans: null,
      changeChance: 0.1,
    };
    expect(reliabilityVerdict(own, 0.8, true).headline).toBe(headline);
  });
});

test("sensitivity uses a fame file that it is given, and names one that it is not", async () => {
  const workspace = stored(
    upTo(6).map((n) => api(n, n, n)),
    { studies: { fame: { fame: "stars.csv" } } },
  );
  const fame = join(workspace.root, "stars.csv");
  writeFileSync(
    fame,
    `api,stars\n${upTo(6)
      .map((n) => `a${n},${9 - n}\n`)
      .join("")}`,
  );
  const [plain, given] = [await study(workspace, "sensitivity"), await study(workspace, "sensitivity", { fame })];
  expect([plain, given].map(({ result }) => result.variants[0].rho)).toEqual([1, -1]);
  expect([plain, given].map(({ verdict }) => verdict.explanation.includes("this study does not use"))).toEqual([
    true,
    false,
  ]);
});

test("tasks flags no group of unshared tasks as a template", async () => {
  const { result, headline } = await study(stored([api(0, 0, 12)]), "tasks");
  expect([headline, result.templates]).toMatchObject([
    "No templates to judge",
    [{ pooled: true, eligible: 12, flag: null }],
  ]);
});

test.each([
  ["remove", 80, -40, -15, "good", "lowers the score"],
  ["remove", 80, -8, -2, "bad", "does not need"],
  ["remove", 80, -14, -2, "unsure", "perhaps by less than the margin"],
  ["remove", 80, -14, 5, "unsure", "inconclusive"],
  ["remove", 40, 15, 30, "bad", "rises without"],
  ["remove", 5, -5, -1, "unsure", "passes too little"],
  ["rename", 80, -8, -2, "good", "holds"],
  ["rename", 80, -14, -2, "unsure", "perhaps by less than the margin"],
  ["rename", 80, -40, -15, "bad", "falls"],
  ["rename", 5, 15, 30, "bad", "rises"],
  ["rename", 80, 0, 0, "good", "holds"],
])("under %s from %i, a change of %i to %i is %s: %s", (experiment, control, low, high, tone, words) => {
  expect(reading({ experiment, control, low, high }, 10)).toEqual([expect.stringContaining(words), tone]);
});

test("a figure is not rounded onto the bar that it misses", () => {
  expect([0.897, 0.9, 0.5].map((value) => beside(value, 0.9))).toEqual(["0.897", "0.90", "0.50"]);
});

test("sensitivity takes correlations of opposite signs for different findings", async () => {
  const cohort = upTo(8).map((n) => {
    const [own, reversed] = [api(n, n, n), api(n, n, 8 - n)];
    return { ...own, runs: [...own.runs, ...reversed.runs.map((run) => ({ ...run, model: "contrary" }))] };
  });
  const { headline, text } = await study(stored(cohort), "sensitivity");
  expect(headline).toBe("The choices change the fame verdict and the ranking");
  expect(text).toMatch(/8 correlated negatively and 8 correlated positively/);
});

test("tasks blames no template where every answer passes, and marks those too small for a flag", async () => {
  const { headline, result, text } = await study(stored(upTo(8).map((n) => api(n, n < 2 ? 2 : 0, 12))), "tasks");
  expect(headline).toBe("These answers cannot judge the templates");
  const marks = result.templates.map(({ eligible, flag, tooFew }) => `${eligible} ${flag} ${tooFew}`);
  expect(new Set(marks)).toEqual(new Set(["8 everybody passes false", "6 null true", "2 null true"]));
  expect(text).toContain("4 templates have too few eligible tasks");
});

test("an experiment that another model contradicts is no good news", () => {
  const effect = (model, low, high) => ({
    experiment: "rename",
    model,
    control: 80,
    treated: 80 + low,
    effect: low,
    low,
    high,
    tasks: 50,
    apis: [],
  });
  const holds = [effect("reference", -5, 5)];
  expect(experimentVerdict(holds, [effect("other", -4, 4)], 10).tone).toBe("good");
  const doubted = experimentVerdict(holds, [effect("other", -40, -20)], 10);
  expect([doubted.tone, cellsText([doubted])]).toEqual([
    "unsure",
    expect.stringMatching(/With\s+other,\s+the\s+score\s+falls/),
  ]);
});

describe("degrade", () => {
  const TARGETS = { share: 0.9, margin: 3 };
  /** A move of null loses the score. */
  const variants = (defect, harmless, rest) => [
    variantOf("control", "scored", { score: 50 }),
    ...EDITS.map(({ name, kind }) => {
      const move = kind === "defect" ? defect : harmless;
      return move === null ? variantOf(name, "unscored") : variantOf(name, "scored", { score: 50 + move, ...rest });
    }),
  ];
  const found = (sites, model = "m") =>
    degradationsOf(sites.map((site, n) => ({ api: `a${n}`, model, author: null, variants: variants(...site) })))[0];

  test.each([
    ["one site", [-5, 0], "good", /On 1 API, the score meets/],
    ["a score that never moves", [0, 0], "bad", /lowered the score on 0 of 1 site\./],
    ["a score that runs backwards", [5, -20], "bad", /raised the score on 1 site.*by −20\.00 points/],
    ["defects that leave no score", [null, 0], "bad", /on 0 of 1 site and left 1 site without a score/],
    ["provisional scores", [-5, 0, { provisional: true }], "unsure", /moves rest on a provisional score/],
  ])("says what it found, given %s", async (_, site, tone, words) => {
    const workspace = stored([api(0, 1, 6)]);
    const { apis } = await withSnapshot(workspace, scoreCohort);
    const trial = {
      format: 1,
      api: "a0",
      of: apis[0].scan.id,
      setup: "s",
      at: "2026-01-01T00:00:00Z",
      model: "m",
      author: null,
    };
    storeTrial(workspace, { ...trial, variants: variants(-1, 1) });
    const earlier = await study(workspace, "degrade");
    storeTrial(workspace, { ...trial, variants: variants(...site) });
    const { verdict, text, snapshot } = await study(workspace, "degrade");
    expect(snapshot).not.toBe(earlier.snapshot);
    expect([verdict.tone, text.replace(/\s+/g, " ")]).toEqual([tone, expect.stringMatching(words)]);
    expect(text).not.toMatch(/NaN|undefined|null/);
  });

  test("counts only the APIs on which an edit was measured", () => {
    const [control, first, ...rest] = variants(-5, 0);
    const [own] = degradationsOf(
      [
        [control, first, ...rest],
        [control, variantOf(first.edit, "not-applicable"), ...rest],
        [variantOf("control", "unscored"), first, ...rest],
        [control, variantOf(first.edit, "not-applicable")],
      ].map((variants, n) => ({ api: `a${n}`, model: "m", author: null, variants })),
    );
    const { headline, explanation } = degradeVerdict(own, [own], TARGETS);
    expect(headline).toMatch(/^On 2 APIs, the score meets/);
    expect(explanation).toMatch(/^On 2 APIs.*No edit was measured on 2 more APIs\..*as few as 1 site\./);
  });

  test("meets a share that is reached exactly", () => {
    const own = found(upTo(25).map((n) => [n < 14 ? -5 : 0, 0]));
    expect(degradeVerdict(own, [own], { ...TARGETS, share: 0.56 }).tone).toBe("good");
  });

  test("names another reader that misses the target", () => {
    const [own, other] = [found([[-5, 0]]), found([[0, 0]], "other")];
    const { tone, explanation } = degradeVerdict(own, [own, other], TARGETS);
    expect([tone, explanation]).toEqual([
      "unsure",
      expect.stringContaining("read by other, with no author, the target is missed"),
    ]);
  });
});
