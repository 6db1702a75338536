import type { CellKey } from "../../records/ids.js";
import { InputError } from "../../util/errors.js";
import { compareText } from "../../util/hash.js";
import type { Progress } from "../../util/progress.js";
import type { Field } from "./fields.js";
import { freezeResults } from "./frozen.js";
import { cellsWith, type Scope } from "./scope.js";
import { type Candidate, stratumName } from "./strata.js";
import { type Failure, suspicionBand, suspicions } from "./suspicion.js";

type FailedRow = Omit<CellKey, "condition"> & Failure & { id: string; [field: `field${number}`]: string | null };

// Long texts are cut, which bounds the memory and the time for a cell.
const SIGNS = `, left(question, 2000) AS question, left(expected, 2000) AS expected, left(answer, 4000) AS answer, models,
  list_contains(trace ->> '$.calls[*].citedShown', 'false') AND characters_read IS NULL AS citedNotShown,
  unreadable OR (trace IS NOT NULL AND extracted IS NULL) AS unreadable`;
const MODELS = `JOIN (
  SELECT api, task, count(DISTINCT model) AS models FROM own WHERE condition = 'open' AND outcome <> 'invalid' GROUP BY ALL
) USING (api, task)`;

/** The failed open-book cells, a task at a time. */
async function* failedTasks(scope: Scope, fields: readonly Field[], signs: boolean): AsyncGenerator<FailedRow[]> {
  const columns = fields.map((field, at) => ("sql" in field ? `, ${field.sql} AS field${at}` : "")).join("");
  const sql = `SELECT id, api, task, model, replicate ${columns} ${signs ? SIGNS : ""} FROM own ${signs ? MODELS : ""}
    WHERE condition = 'open' AND outcome = 'fail' ORDER BY api, task, model, replicate`;
  let task: FailedRow[] = [];
  for await (const rows of scope.stream<FailedRow>(sql)) {
    for (const row of rows) {
      if (task[0] && (task[0].api !== row.api || task[0].task !== row.task)) {
        yield task;
        task = [];
      }
      task.push(row);
    }
  }
  yield task;
}

/** The frame whose units are cells, in order of id. */
export async function cellFrame(
  scope: Scope,
  fields: readonly Field[],
  size: number,
  progress: Progress,
): Promise<Candidate[]> {
  const signs = fields.some((field) => "suspicion" in field);
  const frame: Candidate[] = [];
  for await (const rows of failedTasks(scope, fields, signs)) {
    const suspicion = signs && rows.some(scope.holds) ? suspicions(rows) : [];
    for (const [at, row] of rows.entries()) {
      if (!scope.holds(row)) continue;
      const values = fields.map((field, column) => {
        if ("sql" in field) return row[`field${column}`];
        return "ofApi" in field ? field.ofApi(scope.scoreOf(row.api)) : suspicionBand(suspicion[at] ?? 0, size);
      });
      frame.push({ id: row.id, stratum: stratumName(values) });
    }
    progress.step("Reading failed cells", frame.length);
  }
  return frame.sort((a, b) => compareText(a.id, b.id));
}

/** A field's value for each API. */
async function valueByApi(scope: Scope, field: Field): Promise<(api: string) => string | null | undefined> {
  if ("ofApi" in field) return (api) => field.ofApi(scope.scoreOf(api));
  const refusal = (cause: string): InputError =>
    new InputError(
      `--strata: the api design draws whole APIs, but ${cause}. Name a field that is the same throughout an API, or use --design cell.`,
    );
  if ("suspicion" in field) throw refusal("suspicion belongs to a cell");
  const values = new Map<string, string | null>();
  const sql = `SELECT api, min(${field.sql}) AS least, max(${field.sql}) AS most FROM own GROUP BY api ORDER BY api`;
  for await (const rows of scope.stream<{ api: string; least: string | null; most: string | null }>(sql)) {
    for (const { api, least, most } of rows) {
      if (least !== most) throw refusal(`${api} has more than one ${field.name} ("${least}" and "${most}")`);
      values.set(api, least);
    }
  }
  return (api) => values.get(api);
}

/** The frame whose units are APIs, in order of name. Those without failures stay in it. */
export async function apiFrame(scope: Scope, fields: readonly Field[]): Promise<Candidate[]> {
  const readers: Awaited<ReturnType<typeof valueByApi>>[] = [];
  for (const field of fields) readers.push(await valueByApi(scope, field));
  const stratumOf = (api: string): string => stratumName(readers.map((read) => read(api)));
  return scope.apis.map((each) => ({
    id: each.score.api,
    stratum: stratumOf(each.score.api),
    cells: cellsWith(scope, each, "fail"),
    results: freezeResults(each.results),
  }));
}
