import { type CellKey, cellId } from "../../records/ids.js";
import type { Cohort, ScoredApi } from "../../score/cohort.js";
import type { ApiScore } from "../../score/score.js";
import { tasksThatAre } from "../../score/working.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { toJson } from "../../util/files.js";
import { compareText } from "../../util/hash.js";
import type { FrameKind } from "../records.js";

/** What a frame covers. */
export interface Scope {
  cohort: Cohort;
  /** In order of name. */
  apis: ScoredApi[];
  scoreOf(api: string): ApiScore;
  /** Whether an open-book cell of these APIs belongs in the frame, should it fail. */
  holds(cell: Omit<CellKey, "condition">): boolean;
  /** Runs SQL in which `own` is the cells of these APIs. */
  stream<T>(sql: string): AsyncIterable<T[]>;
}

const OWN = `WITH own AS NOT MATERIALIZED (FROM cells SEMI JOIN
  (SELECT unnest(from_json($1, '[{"scan": "VARCHAR", "api": "VARCHAR"}]'), recursive := true)) USING (scan, api))`;

export function scopeOf(snapshot: Snapshot, cohort: Cohort, kind: FrameKind): Scope {
  const apis = cohort.apis.filter(({ score: { status } }) =>
    kind === "failures" ? status !== "fetch-failed" : status === "scored" || status === "docs-unreachable",
  );
  const scores = new Map(apis.map(({ score }) => [score.api, score]));
  const eligible = new Map(
    (kind === "failures" ? [] : apis).map(({ score }) => [
      score.api,
      new Set(tasksThatAre(score.working, "eligible").map(({ id }) => id)),
    ]),
  );
  const keys = toJson(apis.map(({ score: { scan, api } }) => ({ scan, api })));
  return {
    cohort,
    apis,
    scoreOf: (api) => scores.get(api) as ApiScore,
    holds: ({ api, task, model, replicate }) =>
      kind === "failures" ||
      (model === cohort.model && replicate === scores.get(api)?.referenceRun && eligible.get(api)?.has(task) === true),
    stream: (sql) => snapshot.stream(`${OWN} ${sql}`, [keys]),
  };
}

/** The ids of an API's open-book cells in the scope that have this outcome. */
export function cellsWith(scope: Scope, { results }: ScoredApi, outcome: "pass" | "fail"): string[] {
  const { api, tasks, runs } = results;
  return runs
    .filter(({ condition }) => condition === "open")
    .flatMap(({ outcomes, ...run }) =>
      tasks.flatMap(({ id: task }, at) =>
        outcomes[at] === outcome && scope.holds({ ...run, api, task }) ? cellId({ ...run, api, task }) : [],
      ),
    )
    .sort(compareText);
}
