import { groupBy } from "../records/collections.js";
import { InputError } from "../records/errors.js";
import { compareText } from "../records/hash.js";
import type { Cohort, ScoredApi } from "../score/cohort.js";
import { guardFor } from "../score/score.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import type { Field } from "./fields.js";
import { freezeResults } from "./frozen.js";
import type { FrameKind } from "./records.js";
import { type Candidate, stratumName } from "./strata.js";

/** The APIs that a frame covers. */
export function apisInFrame(cohort: Cohort, kind: FrameKind): ScoredApi[] {
  if (kind === "failures") return cohort.apis.filter(({ score }) => score.status !== "fetch-failed");
  return cohort.apis.filter(({ score }) => score.status === "scored" || score.status === "docs-unreachable");
}

/** Makes the table `audit_apis`, and gives the SQL that follows FROM for the frame's failed cells. */
async function failedCells(snapshot: Snapshot, cohort: Cohort, kind: FrameKind): Promise<string> {
  const apis = apisInFrame(cohort, kind);
  const keys = { scan: "VARCHAR", api: "VARCHAR" };
  await snapshot.addTable(
    "audit_apis",
    keys,
    apis.map(({ score: { scan, api } }) => ({ scan, api })),
  );
  const failed = "WHERE condition = 'open' AND outcome = 'fail'";
  if (kind === "failures") return `cells SEMI JOIN audit_apis USING (scan, api) ${failed}`;
  const runs = apis.map(({ results, score: { scan, api, referenceRun } }) => {
    const { standings } = guardFor(results, cohort.options);
    const tasks = results.tasks.filter((_, at) => standings[at] === "eligible").map(({ id }) => id);
    return { scan, api, model: cohort.model, replicate: referenceRun, tasks };
  });
  await snapshot.addTable("audit_runs", { ...keys, model: "VARCHAR", replicate: "INTEGER", tasks: "VARCHAR[]" }, runs);
  const eligible = "(SELECT * EXCLUDE (tasks), unnest(tasks) AS task FROM audit_runs)";
  return `cells SEMI JOIN ${eligible} USING (scan, api, model, replicate, task) ${failed}`;
}

const byId = (a: Candidate, b: Candidate): number => compareText(a.id, b.id);

/** The frame whose units are cells, in order of id. */
export async function cellFrame(
  snapshot: Snapshot,
  cohort: Cohort,
  kind: FrameKind,
  fields: readonly Field[],
): Promise<Candidate[]> {
  const scores = new Map(cohort.apis.map(({ score }) => [score.api, score]));
  const columns = fields.map((field, at) => ("sql" in field ? `, ${field.sql} AS field${at}` : "")).join("");
  const rows = await snapshot.query<{ id: string; api: string } & Record<string, string | null>>(
    `SELECT id, api ${columns} FROM ${await failedCells(snapshot, cohort, kind)}`,
  );
  return rows
    .map((row) => {
      const score = scores.get(row.api);
      const values = fields.map((field, at) => ("sql" in field ? row[`field${at}`] : score && field.ofApi(score)));
      return { id: row.id, stratum: stratumName(values) };
    })
    .sort(byId);
}

/** A cell field's value for each API, where every API has just one. */
async function valueByApi(snapshot: Snapshot, name: string, sql: string): Promise<Map<string, string | null>> {
  const rows = await snapshot.query<{ api: string; least: string | null; most: string | null }>(`
    SELECT api, min(${sql}) AS least, max(${sql}) AS most
    FROM cells SEMI JOIN audit_apis USING (scan, api) GROUP BY api ORDER BY api`);
  const mixed = rows.find(({ least, most }) => least !== most);
  if (mixed) {
    throw new InputError(
      `--strata: the api design draws whole APIs, but ${mixed.api} has more than one ${name} ("${mixed.least}" and "${mixed.most}"). Name a field that is the same throughout an API, or use --design cell.`,
    );
  }
  return new Map(rows.map(({ api, least }) => [api, least]));
}

/** The frame whose units are APIs, in order of name. Those without failures stay in it. */
export async function apiFrame(
  snapshot: Snapshot,
  cohort: Cohort,
  kind: FrameKind,
  fields: readonly Field[],
): Promise<Candidate[]> {
  const rows = await snapshot.query<{ id: string; api: string }>(
    `SELECT id, api FROM ${await failedCells(snapshot, cohort, kind)}`,
  );
  const failures = groupBy(rows, (row) => row.api);
  const byApi = await Promise.all(fields.map((f) => ("sql" in f ? valueByApi(snapshot, f.name, f.sql) : undefined)));
  return apisInFrame(cohort, kind)
    .map(({ score, results }) => ({
      id: score.api,
      stratum: stratumName(
        fields.map((field, at) => ("sql" in field ? byApi[at]?.get(score.api) : field.ofApi(score))),
      ),
      cells: (failures.get(score.api) ?? []).map(({ id }) => id).sort(compareText),
      results: freezeResults(results),
    }))
    .sort(byId);
}
