// Each change is made on a copy of the results, which the real scoring function then scores.
import type { Corpus } from "../../records/corpus.js";
import type { Instrument } from "../../records/instrument.js";
import { completenessOf, type Need } from "../../records/needs.js";
import type { ScoredApi } from "../../score/cohort.js";
import type { ApiResults } from "../../score/results.js";
import { combineScore, type ScoreOptions, scoreApi } from "../../score/score.js";
import { discoveryScore } from "../../surfaces/docs/discovery/score.js";
import { groupBy } from "../../util/collections.js";
import { compareText } from "../../util/hash.js";
import type { Change, Fix } from "./fix.js";

/** What the changes are made to. */
export interface Unfixed extends Pick<ScoredApi, "results" | "score"> {
  needs: readonly Need[];
  signals: Corpus["discovery"]["signals"];
}

/** A gain on the stored figure, which was computed with the weights of its day. */
function discoveryAfter({ results, signals }: Unfixed, { signal }: Change, instrument: Instrument): number | null {
  const { discovery = null } = results;
  if (signal === undefined) return discovery;
  const found = { ...signals, [signal]: { ...signals[signal], state: "found" } };
  const [before, after] = [signals, found].map((each) => discoveryScore(each, instrument.discoveryWeights) ?? 0);
  return Math.min(100, (discovery ?? 0) + (after as number) - (before as number));
}

function resultsAfter(subject: Unfixed, change: Change, { model, instrument }: Required<ScoreOptions>): ApiResults {
  const { results, needs } = subject;
  const mended = new Map(change.mended?.map((need) => [need.id, need]));
  const passing = results.tasks.map(({ id }) => change.tasks?.includes(id));
  return {
    ...results,
    discovery: discoveryAfter(subject, change, instrument),
    completeness:
      mended.size > 0 ? completenessOf(needs.map((need) => mended.get(need.id) ?? need)) : results.completeness,
    runs: results.runs.map((run) =>
      run.model === model && run.condition === "open"
        ? {
            ...run,
            outcomes: run.outcomes.map((outcome, at) => (outcome === "fail" && passing[at] ? "pass" : outcome)),
          }
        : run,
    ),
  };
}

/** An unmet need and the failures that it caused are one fix, in the words of the need. */
function joined(changes: Change[]): Change {
  const [need, failures] = changes as [Change, Change?];
  if (!failures) return need;
  const write = need.contradictions ? need.write : `${need.write} ${failures.write}`;
  return { ...failures, ...need, page: need.page ?? failures.page, why: `${need.why} ${failures.why}`, write };
}

/** Without what is left of a rounding error. */
const settled = (points: number): number => Number(points.toFixed(9));

/** The greatest gain first. Where gains are equal or unknown, what a reader who is always right would gain decides. */
export function rankChanges(subject: Unfixed, changes: readonly Change[], options: Required<ScoreOptions>): Fix[] {
  const before = subject.score.score;
  return [...groupBy(changes, ({ id }) => id).values()]
    .map(joined)
    .map((change) => {
      const after = scoreApi(resultsAfter(subject, change, options), options);
      const { id, need, title, page, why, write, mended = [], tasks = [] } = change;
      const { operations = [], quotes = [], contradictions = [] } = change;
      const points = before === null || after.score === null ? null : settled(after.score - before);
      const concerns = { operations, needs: mended.map((each) => each.id), tasks, quotes, contradictions };
      const fix: Fix = { id, need, title, points, atMost: tasks.length > 0, page, why, write, ...concerns };
      return { fix, ceiling: settled(combineScore(after, 100, options.instrument)) };
    })
    .sort(
      (a, b) => (b.fix.points ?? 0) - (a.fix.points ?? 0) || b.ceiling - a.ceiling || compareText(a.fix.id, b.fix.id),
    )
    .map(({ fix }) => fix);
}
