import { describeMasks, describePassRate } from "../../evidence/counted.js";
import { describeSettled } from "../../evidence/needs.js";
import { describeAnswerPlace, describeSteps } from "../../evidence/path.js";
import { confusionRows, describeCostliest, describeListCost, describeProtocol } from "../../evidence/tool-list.js";
import { sumCosts } from "../../models/tokens.js";
import type { Profile } from "../../pipeline/profile.js";
import type { DryRun, Scanned, ScanRun } from "../../pipeline/scan.js";
import { moneyText } from "../../quiz/budget.js";
import { type Estimate, mergeEstimates, USUAL_TURNS } from "../../quiz/estimate.js";
import type { Tally } from "../../quiz/tally.js";
import { SIGNALS } from "../../records/corpus.js";
import { nameOn, surfaceFlag, surfaceOf, surfaceStamped } from "../../records/surface.js";
import { TASK_KINDS } from "../../records/task.js";
import { STEPS } from "../../records/trace.js";
import type { Cohort } from "../../score/cohort.js";
import type { ApiScore } from "../../score/score.js";
import { shownScore } from "../../score/shown.js";
import { distinct, groupBy, sumBy } from "../../util/collections.js";
import { count, ending, excerpt, fixed, percent, textTable } from "../../util/text.js";
import { fixesText, needsText, quoteRows } from "./docs-text.js";
import { type Labelled, LINE, labelled, section } from "./layout.js";

const number = (value: number): string => value.toLocaleString("en-US");

function headline({ grade, score, status, reason, ...rest }: ApiScore, { doubts }: Profile): string[] {
  const api = nameOn(rest.api, surfaceStamped(rest.surface));
  // A letter would be quoted without its caveat.
  if (doubts.length > 0) {
    return [`${api}: provisional, score ${fixed(score)}`, ...doubts.map(({ why, next }) => `  ${why} ${next}`)];
  }
  if (status === "scored") return [`${api}: grade ${grade}, score ${shownScore(score)}`];
  return [`${api}: ${grade ? `grade ${grade}` : "no grade"} (${status})`, reason ?? ""];
}

function figures(score: ApiScore, profile: Profile, cohort: Cohort): Labelled[] {
  const quizzed = score.tasks > 0;
  const isDocs = surfaceStamped(profile.surface) === "docs";
  const signals = groupBy(SIGNALS, (name) => profile.signals[name].state);
  const outcomes = groupBy(profile.urls, ({ outcome }) => outcome);
  const { built, eligible } = profile.requests;
  const { twinRates, unconfirmed, failures, toolList } = profile;
  const unreadable = failures.filter((failure) => failure.unreadable).length;
  const tasks = `${score.eligible - score.twins} eligible, ${score.known} known without the docs, ${score.unknown} unknown`;
  return [
    ["Status", score.status],
    ["Surface", `${profile.surface}, ${count(profile.pages, "page")}`],
    ["Protocol", toolList !== null && describeProtocol(toolList)],
    ["Tool list", toolList !== null && describeListCost(toolList)],
    ["Costliest tools", toolList !== null && describeCostliest(toolList)],
    ["URLs", isDocs && ([...outcomes].map(([outcome, own]) => `${own.length} ${outcome}`).join(", ") || "none")],
    [
      "Discovery",
      isDocs &&
        `${fixed(score.discovery, 0)} (${[...signals].map(([state, own]) => `${state}: ${own.join(", ")}`).join("; ")})`,
    ],
    [
      "Comprehension",
      quizzed && `${fixed(score.comprehension)} (raw ${fixed(score.raw)}, lift ${fixed(score.lift, 2)})`,
    ],
    [
      "Completeness",
      profile.needs.length > 0 && `${fixed(score.completeness)} ${describeSettled(profile.needs) ?? ""}`.trim(),
    ],
    ["Reading", quizzed && (profile.reading ?? false)],
    [
      "Reading cost",
      score.readingCost !== null && `${count(score.readingCost, "character")}, the median of passed cells`,
    ],
    ["Tasks", quizzed && `${score.tasks}: ${tasks} (fame ${percent(score.fame, 0)})`],
    [
      "Masked twins",
      twinRates !== null &&
        `${score.twins} eligible, in place of known tasks; without them, ${score.guarded === null ? "there is no score" : `comprehension is ${fixed(score.guarded)}`}`,
    ],
    [
      "",
      twinRates !== null &&
        `With the docs, originals pass ${describePassRate(twinRates.originals)}, twins ${describePassRate(twinRates.twins)}`,
    ],
    [
      "Keys",
      unconfirmed !== null &&
        `${unconfirmed} of the ${score.eligible} that count ${unconfirmed === 1 ? "is" : "are"} unconfirmed`,
    ],
    [
      "Unreadable",
      unreadable > 0 &&
        `${unreadable} of ${count(failures.length, "failed reply", "failed replies")} held no readable answer`,
    ],
    ["Request coverage", quizzed && `${built} built, ${eligible} eligible`],
    ["Capability floor", quizzed && score.floor],
    ["Reference model", quizzed && (cohort.model ?? "none")],
    ["Runs", quizzed && `${score.validRuns} valid, ${score.invalidRuns} invalid`],
  ];
}

function failureText(failure: Profile["failures"][number]): string {
  const cited = failure.citations.flatMap((citation) => quoteRows("Docs say", citation));
  const rows: Labelled[] = [
    [
      "Masked twin",
      failure.twinOf !== null && excerpt(`of ${failure.twinOf}: ${describeMasks(failure.masks)}`, 2 * LINE),
    ],
    ["Asked", excerpt(failure.question, 2 * LINE)],
    ["Expected", excerpt(failure.expected, 2 * LINE)],
    ...failure.accepted.map((line, at): [string, string] => [at === 0 ? "Accepted" : "", excerpt(line, LINE)]),
    ["Answered", excerpt(ending(failure.answer.trim(), 2 * LINE), 2 * LINE)],
    ["Why", excerpt(failure.reason, 2 * LINE)],
    ...cited,
    ...failure.paths.flatMap((path) =>
      [...describeSteps(path).map((step, at) => `${at + 1}. ${step}`), describeAnswerPlace(path)].map(
        (line, at): Labelled => [at === 0 ? "Path" : "", excerpt(line, 2 * LINE)],
      ),
    ),
    [
      "Note",
      !failure.citedShown && failure.paths.length === 0 && "The cited passage was not among those shown to the model.",
    ],
    ["Note", failure.confirmed === false && "Its key is unconfirmed."],
  ];
  return [`  ${failure.task}`, ...labelled(rows, "    ")].join("\n");
}

/** A question that was not asked may be our own miss, so it is never called the docs' gap. */
function unaskedLines(gaps: Profile["gaps"]): string[] {
  const groups = groupBy(distinct(gaps.map(({ template }) => template)), (template) =>
    TASK_KINDS.some((kind) => kind === template),
  );
  return [...groups].map(
    ([isKind, own]) =>
      `  ${isKind ? "Fewer tasks than wanted of the kind" : "doclift settled on no single answer to"}: ${own.join(", ")}`,
  );
}

const confusionLines = ({ toolList }: Profile): string[] =>
  (toolList ? confusionRows(toolList) : []).map(
    ({ Needed, Taken, Tasks }) => `  ${Taken} for ${Needed}, in ${count(Tasks, "task")}`,
  );

/** One API's score and first fixes, with each failed task beside its cited passage. */
export function profileText(score: ApiScore, profile: Profile, cohort: Cohort): string {
  const { failures, gaps, findings, urls } = profile;
  const tried = urls.map(({ url, status, outcome }) => `  ${url}: ${outcome}${status === null ? "" : ` (${status})`}`);
  return [
    ...headline(score, profile),
    ...fixesText(profile.fixes),
    "",
    ...labelled(figures(score, profile, cohort), "  "),
    ...needsText(profile.needs),
    ...section("Tools taken for others", confusionLines(profile)),
    ...section(`Failed tasks in run ${profile.run}`, failures.map(failureText), Infinity),
    ...section("Not asked, and not counted against the docs", unaskedLines(gaps)),
    ...section(
      "Findings",
      findings.map(({ message, url }) => `  ${excerpt(message, 2 * LINE)}${url ? ` (${url})` : ""}`),
    ),
    ...section("URLs tried", score.status === "docs-unreachable" || score.status === "fetch-failed" ? tried : []),
    ...(cohort.notices.length > 0 ? ["", ...cohort.notices] : []),
  ].join("\n");
}

export function scanLine({ scan, newBecause }: Pick<Scanned, "scan" | "newBecause">): string {
  return newBecause === null ? `Scan ${scan.id} goes on.` : `Scan ${scan.id} is new: ${newBecause}.`;
}

export function tallyText({ kept, reused, shared, asked, invalid, pending, batched, left, cost }: Tally): string {
  const parts = [
    `${count(asked, "cell")} answered${invalid > 0 ? ` (${number(invalid)} invalid)` : ""}`,
    kept > 0 && `${number(kept)} already there`,
    reused > 0 && `${number(reused)} reused from an earlier scan`,
    shared > 0 && `${number(shared)} of twins filled from their originals`,
    pending > batched && `${number(pending - batched)} waiting for replies`,
    left > 0 && `${number(left)} left to ask`,
  ];
  const waiting = `\n${count(batched, "cell is", "cells are")} in batches that have not ended, so these scores are not final. To collect them, run this command with --collect in place of --batch.`;
  const spent = cost === 0 ? "" : ` Cost: ${moneyText(cost)}.`;
  return `${parts.filter(Boolean).join(", ")}.${spent}${batched > 0 ? waiting : ""}`;
}

export const LEFT_TO_ASK =
  "These scores are not final. To ask what is left, such as the masked twins of tasks that proved known, run this command without --collect; with --batch, it is submitted.";

/** What to do once an exchange's prompts are answered. */
export function nextStep({ scanned }: ScanRun): string {
  const fresh = scanned.some(({ scan, newBecause }) => scan.fresh && newBecause !== null);
  return `Then run this command again${fresh ? ", without --fresh" : ""}; with --collect it does not fetch the docs anew. Until then the scores are not final.`;
}

export function estimateText(estimates: readonly Estimate[]): string {
  if (estimates.length === 0) return "There is nothing to ask.";
  const total = mergeEstimates(estimates.map((each) => ({ ...each, model: "Total" })));
  const rows = [...estimates, ...(estimates.length > 1 ? total : [])].map((each) => [
    each.model,
    ...[each.cells, each.calls, each.inputTokens].map(number),
    ...[each.cost, each.mostCost].map(moneyText),
  ]);
  const twins = total[0]?.possibleTwins ?? 0;
  const { calls = 0, mostCalls = 0 } = total[0] ?? {};
  const unpriced = sumCosts(estimates.map(({ cost }) => cost)) === null;
  return [
    textTable(["Model", "Cells", "Calls", "Input tokens", "Cost", "At most"], rows),
    "",
    'Tokens are estimated from length. "Cost" assumes short replies and no cache hit; "At most" puts every reply at its limit.',
    ...(mostCalls > calls
      ? [
          `Browsing is taken to need ${USUAL_TURNS} calls a question. "At most" has all ${STEPS}: ${count(mostCalls, "call")} in all.`,
        ]
      : []),
    ...(twins > 0
      ? [
          `These are upper bounds: they count ${count(twins, "cell")} of masked twins, asked only where the original proves known.`,
        ]
      : []),
    ...(unpriced ? ['A cost is unknown until the model has prices under "models" in doclift.json.'] : []),
  ].join("\n");
}

export function dryRunText({ apis }: DryRun): string {
  const lines = apis.map(({ scan, tasks, unwritten, newBecause }) => {
    const name = nameOn(scan.api, surfaceOf(scan));
    if (unwritten > 0)
      return `${name}: up to ${count(tasks + unwritten, "task")}, all counted below. "doclift contract ${scan.api}${surfaceFlag(surfaceOf(scan))} --author SPEC" has the docs read first, for a closer estimate.`;
    const next = newBecause === null ? `${scan.id} would go on` : `a new scan, as ${newBecause}`;
    return `${name}: ${scan.noDocs ? `${scan.noDocs.status}. ${scan.noDocs.reason}` : `${count(tasks, "task")}; ${next}.`}`;
  });
  const estimates = mergeEstimates(apis.flatMap((api) => api.estimates));
  const carried = sumBy(apis, (api) => api.carried);
  const why =
    carried > 0 ? [`The table includes ${count(carried, "cell")} of earlier tasks, for "doclift delta".`] : [];
  return [...lines, "", estimateText(estimates), ...why, "This was a dry run: no model was called."].join("\n");
}
