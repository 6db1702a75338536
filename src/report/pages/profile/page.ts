import { describePassRate, twinRates, unconfirmedKeys } from "../../../evidence/counted.js";
import { describeSettled } from "../../../evidence/needs.js";
import {
  type Cells,
  details,
  type Figure,
  facts,
  figures,
  type Inline,
  link,
  md,
  type NotebookPage,
  note,
} from "../../../notebook/cells.js";
import { table } from "../../../notebook/table.js";
import type { Corpus } from "../../../records/corpus.js";
import { DESCRIPTIONS, nameOn, surfaceOf } from "../../../records/surface.js";
import type { Cohort, ScoredApi } from "../../../score/cohort.js";
import type { Floor } from "../../../score/floor.js";
import { doubtsOf } from "../../../score/provisional.js";
import { isOriginal } from "../../../score/results.js";
import { shownScore } from "../../../score/shown.js";
import { tasksThatAre } from "../../../score/working.js";
import { count, fixed, NONE, percent } from "../../../util/text.js";
import { type IndexEntry, surfaceOfEntry } from "../../formats.js";
import { apiPath, dataPath } from "../../paths.js";
import { overturnedBadge, urlLink } from "../labels.js";
import { auditCells, auditWarnings } from "./audits.js";
import { discoveryCells, fetchedCells, noticedCells, unaskedCells } from "./docs.js";
import { failuresCells } from "./failures.js";
import { fixesCells } from "./fixes.js";
import { historyCells } from "./history.js";
import { needsCells } from "./needs.js";
import type { ApiProfile } from "./profiles.js";
import { surfacesCells } from "./surfaces.js";
import { toolListCells } from "./tool-list.js";

const FLOORS: Record<Floor, string> = {
  "haiku-ready": "a small model builds its requests",
  "sonnet-ready": "it takes a middle-sized model to build its requests",
  "frontier-only": "only a frontier model builds its requests",
  "not-agent-ready": "no tier of model builds enough of its requests",
  indeterminate: "too few request tasks are eligible, or a tier that would decide was not run",
};

function keyFigures({ entry, needs }: ApiProfile): Cells {
  const { grade, rank, status, score, low, high, discovery, comprehension, completeness, eligible, twins } = entry;
  const shown: Figure[] = [
    entry.provisional.length > 0
      ? { label: "Grade", value: NONE, detail: "provisional" }
      : {
          label: "Grade",
          value: grade ?? NONE,
          detail: [rank === null ? status : `${status}, rank ${rank}`, overturnedBadge(entry)],
        },
    {
      label: "Score",
      value: shownScore(score),
      detail: score !== null && `95% interval ${fixed(low, 0)} to ${fixed(high, 0)}`,
    },
    {
      label: "Comprehension",
      value: fixed(comprehension),
      detail: count(eligible, "eligible task") + (twins > 0 ? `, ${twins} masked` : ""),
    },
    ...(completeness === null
      ? []
      : [{ label: "Completeness", value: fixed(completeness, 0), detail: describeSettled(needs) ?? "out of 100" }]),
    ...(surfaceOfEntry(entry) === "docs"
      ? [{ label: "Discovery", value: fixed(discovery, 0), detail: discovery === null ? "not measured" : "out of 100" }]
      : []),
    ...(entry.readingCost === null
      ? []
      : [
          {
            label: "Reading cost",
            value: entry.readingCost.toLocaleString("en-US"),
            detail: "characters to pass a task",
          },
        ]),
  ];
  return figures(...shown);
}

function provisionalCells({ api: { results, score } }: ApiProfile): Cells {
  if (score.provisional.length === 0) return undefined;
  return doubtsOf(results, score.working).map(({ why, next }) => note(md`**Provisional.** ${why} ${next}`));
}

/** The score's arithmetic, in this API's own numbers. */
function sumCells({ entry }: ApiProfile, { options }: Cohort): Cells {
  const { score, discovery, comprehension, completeness } = entry;
  if (score === null) return undefined;
  if (surfaceOfEntry(entry) !== "docs" && completeness !== null) {
    // Factors rounded to 100.0 and 70.0 would belie a score shown as 69.9.
    const places = shownScore(score) === fixed(score) ? 1 : 3;
    return md`The [score](method.html#the-score) is comprehension ${fixed(comprehension, places)} × completeness ${fixed(completeness, places)}%.`;
  }
  if (discovery === null) {
    const scaled = completeness === null ? "alone" : "× completeness";
    return note(`With no discovery score, the score is comprehension ${scaled}.`, "neutral");
  }
  const share = options.instrument.discoveryShare;
  const factor = completeness === null ? "" : ` × completeness ${fixed(completeness)}%`;
  const sum = `${share} × discovery ${fixed(discovery)} + ${Number((1 - share).toPrecision(12))} × comprehension ${fixed(comprehension)}${factor}`;
  return md`The [score](method.html#the-score) is ${sum}.`;
}

function requestCoverage({ api, taskSet }: ApiProfile): Inline {
  const built = api.results.tasks.filter((task) => task.kind === "request" && isOriginal(task)).length;
  return taskSet && `${count(built, "request task")} could be built from the docs`;
}

function whyNoLift({ entry }: ApiProfile): string {
  if (entry.status === "unguarded") return "not measured, with no closed-book answers";
  return entry.validRuns === 0 ? "not measured, with no valid open-book run" : "too few closed-book misses to measure";
}

function twinFacts({ api, entry }: ApiProfile): Record<string, Inline> {
  const { working } = api.score;
  const rates = twinRates(working);
  const unknown = tasksThatAre(working, "unknown").filter((task) => !isOriginal(task)).length;
  if (!rates && entry.twins + unknown === 0) return {};
  const waiting = unknown > 0 ? `; ${unknown} without a valid closed-book answer` : "";
  const left = entry.eligible - entry.twins;
  return {
    "Masked twins": `${entry.twins} eligible, each in place of a known task and asked on docs whose names carry a tag${waiting}`,
    "Passes with the docs": rates
      ? `${describePassRate(rates.originals)} on tasks with a twin, ${describePassRate(rates.twins)} on their twins`
      : undefined,
    "Guarded score, without twins":
      entry.guarded === null ? `none, with ${count(left, "eligible task")}` : fixed(entry.guarded),
  };
}

function summaryCells(profile: ApiProfile): Cells {
  const { tasks, eligible, twins, known, raw, fame, lift, gain, harm, floor, validRuns, invalidRuns } = profile.entry;
  if (tasks === 0) return undefined;
  const unknown = tasksThatAre(profile.api.score.working, "unknown").filter(isOriginal).length;
  const unconfirmed = unconfirmedKeys(profile.api.score.working, profile.taskSet);
  const rows = facts({
    Tasks: `${eligible - twins} eligible, ${known} known without the docs, ${unknown} without a valid closed-book answer`,
    ...twinFacts(profile),
    "Unconfirmed keys": unconfirmed === null ? undefined : `${unconfirmed} of the ${eligible} that count`,
    Fame: percent(fame, 0),
    "Raw score, known tasks included": fixed(raw),
    Lift: lift === null ? whyNoLift(profile) : `${fixed(lift, 2)} (gain ${fixed(gain, 2)}, harm ${fixed(harm, 2)})`,
    "Capability floor": `${floor}: ${FLOORS[floor]}`,
    "Request coverage": requestCoverage(profile),
    "Invalid runs": `${invalidRuns} of ${validRuns + invalidRuns}`,
  });
  return [profile.corpus && md`## The quiz`, rows];
}

function runsCells({ results, score }: ScoredApi): Cells {
  const { shares, referenceRun } = score.working;
  const rows = results.runs.map((run) => {
    const tally = (outcome: string): number => run.outcomes.filter((each) => each === outcome).length;
    const open = run.condition === "open";
    const valid = shares.has(run);
    const reference = score.status === "scored" && run === referenceRun;
    const standing = valid ? "valid" : "invalid, not scored";
    return {
      Model: run.model,
      Condition: `${run.condition}-book`,
      Replicate: run.replicate,
      Passed: tally("pass"),
      Failed: tally("fail"),
      Invalid: tally("invalid"),
      Comprehension: valid && score.status === "scored" ? 100 * (shares.get(run) as number) : null,
      Run: open ? (reference ? "reference run" : standing) : "",
    };
  });
  return rows.length > 0 && details(`Every run (${rows.length})`, table(rows, { download: false, limit: rows.length }));
}

function receiptCells({ api, entry, taskSet }: ApiProfile): Cells {
  const { id, createdAt, stamp, corpus, models = [] } = api.scan;
  const mono = (text: string | undefined): Inline => text && md`\`${text}\``;
  const data = dataPath(apiPath(entry.api, surfaceOfEntry(entry)));
  return [
    md`## Receipt`,
    facts({
      Scan: [mono(id), ` of ${createdAt.slice(0, 10)}`],
      "Surface graded": stamp.surface,
      Reading: models.flatMap(({ name, reading }) => (reading ? `${reading} (${name})` : [])).join(", ") || undefined,
      Instrument: `${stamp.instrument}, in doclift ${stamp.doclift} on Node ${stamp.environment.node}`,
      "Grader version": stamp.grader,
      "Task banks":
        stamp.banks &&
        Object.entries(stamp.banks)
          .map((bank) => bank.join(" "))
          .join(", "),
      "Models that count for the guard": api.score.guardModels.join(", ") || "none",
      Corpus: mono(corpus),
      "Task set": mono(taskSet?.id),
      "Probe digest": mono(stamp.digest),
      Data: link(data, data),
    }),
    runsCells(api),
  ];
}

function leadOf(corpus: Corpus): Inline {
  const date = corpus.fetchedAt.slice(0, 10);
  const surface = surfaceOf(corpus);
  return surface === "docs"
    ? md`The docs at ${urlLink(corpus.url)}, as fetched on ${date}.`
    : `${DESCRIPTIONS[surface].pages}, as asked for on ${date}.`;
}

/** `surfaces` are the API's entries in the index. */
export function profilePage(profile: ApiProfile, cohort: Cohort, surfaces: readonly IndexEntry[]): NotebookPage {
  const { entry, corpus, taskSet } = profile;
  const surface = surfaceOfEntry(entry);
  const site = surface === "docs" ? corpus : undefined;
  return {
    title: nameOn(entry.api, surface),
    lead: corpus && leadOf(corpus),
    cells: [
      keyFigures(profile),
      auditWarnings(profile.audits, entry),
      entry.reason !== null && note(md`**No score.** ${entry.reason}`),
      sumCells(profile, cohort),
      provisionalCells(profile),
      surfacesCells(surfaces, entry),
      fixesCells(profile.fixes),
      needsCells(profile.needs, surface),
      site && discoveryCells(site),
      profile.toolList && toolListCells(profile.toolList),
      corpus && noticedCells(corpus),
      summaryCells(profile),
      failuresCells(profile, cohort.model),
      auditCells(profile.audits),
      taskSet && unaskedCells(taskSet),
      historyCells(profile, cohort),
      site && fetchedCells(site),
      receiptCells(profile),
    ],
  };
}
