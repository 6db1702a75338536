import type { Condition, Outcome } from "../records/cell.js";
import { shortId } from "../records/git.js";
import { completenessOf, leastCompleteness, type NeedState, undeterminedShare } from "../records/needs.js";
import type { Scan } from "../records/scan.js";
import { type Surface, surfaceOf } from "../records/surface.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { groupBy } from "../util/collections.js";
import { compareText } from "../util/hash.js";
import { type ApiResults, compareRuns } from "./results.js";

/** An API within a scan. */
export interface Measurement {
  api: string;
  scan: Scan;
}

const OUTCOMES: Record<string, Outcome> = { p: "pass", f: "fail", i: "invalid" };
const CHOSEN =
  'SEMI JOIN (SELECT unnest(from_json($1, \'[{"scan": "VARCHAR", "api": "VARCHAR"}]\'), recursive := true)) USING (scan, api)';

// Lists cross from DuckDB as JSON text: a million separate values would take several times as long.
const TASKS = `
  SELECT scan, api, to_json(list([task, kind, template, twin_of, confirmed::VARCHAR]))::VARCHAR AS tasks
  FROM (
    SELECT scan, api, task, min(kind) AS kind, min(template) AS template, min(twin_of) AS twin_of,
      min(confirmed) AS confirmed
    FROM (
      SELECT scan, api, task, kind, template, twinOf AS twin_of, NULL::BOOLEAN AS confirmed FROM stored_cells
      -- A task that a stopped scan never reached is unknown, not absent.
      UNION ALL SELECT scan, api, task, kind, template, twin_of, confirmed FROM scan_tasks
    ) ${CHOSEN} GROUP BY ALL
  ) GROUP BY ALL`;
const RUNS = `
  SELECT scan, api, model, condition, replicate, to_json(list(outcome[1] || task))::VARCHAR AS cells
  FROM cells ${CHOSEN} GROUP BY ALL`;
const NEEDS = `
  SELECT scan, api, to_json(list([operation, state, credit::VARCHAR] ORDER BY position))::VARCHAR AS needs
  FROM needs ${CHOSEN} GROUP BY ALL`;
const UNFETCHED = `
  SELECT scan, api, list(DISTINCT url ORDER BY url) AS urls FROM scans ${CHOSEN} JOIN unfetched USING (api, corpus) GROUP BY ALL`;
const SERVED = `
  SELECT scan, api, model, list(DISTINCT name ORDER BY name) AS names
  FROM (
    SELECT scan, api, model, unnest(trace->>'$.calls[*].servedModel') AS name
    FROM stored_cells ${CHOSEN} WHERE trace IS NOT NULL AND outcome <> 'invalid'
  ) WHERE name <> '' GROUP BY scan, api, model ORDER BY model`;
const READ = `
  SELECT scan, api, model, task, characters_read AS characters
  FROM cells ${CHOSEN} WHERE trace IS NOT NULL AND outcome = 'pass' AND characters_read IS NOT NULL ORDER BY ALL`;

interface Keyed {
  scan: string;
  api: string;
}
type TaskRow = Keyed & { tasks: string };
type NeedRow = Keyed & { needs: string };
type UnfetchedRow = Keyed & { urls: string[] };
type ServedRow = Keyed & { model: string; names: string[] };
type ReadRow = Keyed & { model: string; task: string; characters: number };
type RunRow = Keyed & { model: string; condition: Condition; replicate: number; cells: string };

const keyOf = ({ scan, api }: Keyed): string => JSON.stringify([scan, api]);

function needMeasures(
  listed: string | undefined,
  surface: Surface,
): Pick<ApiResults, "completeness" | "undetermined" | "leastCompleteness"> {
  if (listed === undefined) return {};
  const needs = (JSON.parse(listed) as [string | null, NeedState, string | null][]).map(
    ([operation, state, credit]) => ({ operation, state, share: Number(credit) }),
  );
  return {
    completeness: completenessOf(needs),
    undetermined: undeterminedShare(needs, surface),
    leastCompleteness: leastCompleteness(needs),
  };
}

/** Every API in every scan, experiments included, by API and then oldest first. */
export async function listMeasurements(snapshot: Snapshot): Promise<Measurement[]> {
  const scans = await snapshot.query<{ record: string; apis: string[] | null }>(`
    SELECT record::VARCHAR AS record, apis FROM scans
    LEFT JOIN (SELECT scan, list(DISTINCT api) AS apis FROM stored_cells GROUP BY scan) USING (scan)
    -- A copied folder is still one scan.
    QUALIFY row_number() OVER (PARTITION BY scan ORDER BY created_at, record) = 1
    ORDER BY created_at, scan`);
  return scans
    .flatMap(({ record, apis }) => {
      const scan = JSON.parse(record) as Scan;
      return (scan.api === undefined ? (apis ?? []) : [scan.api]).map((api) => ({ api, scan }));
    })
    .sort((a, b) => compareText(a.api, b.api));
}

/** The results of each measurement, in the order given. */
export async function loadResults(snapshot: Snapshot, measurements: readonly Measurement[]): Promise<ApiResults[]> {
  const keys = measurements.map(({ api, scan }) => ({ api, scan: scan.id }));
  const chosen = [JSON.stringify(keys)];
  const taskRows = new Map((await snapshot.query<TaskRow>(TASKS, chosen)).map((row) => [keyOf(row), row.tasks]));
  const runRows = groupBy(await snapshot.query<RunRow>(RUNS, chosen), keyOf);
  const needRows = new Map((await snapshot.query<NeedRow>(NEEDS, chosen)).map((row) => [keyOf(row), row.needs]));
  const unfetched = new Map(
    (await snapshot.query<UnfetchedRow>(UNFETCHED, chosen)).map((row) => [keyOf(row), row.urls]),
  );
  const served = groupBy(await snapshot.query<ServedRow>(SERVED, chosen), keyOf);
  const isBrowsed = measurements.some(({ scan }) => scan.models?.some(({ reading }) => reading === "browse"));
  const read = groupBy(isBrowsed ? await snapshot.query<ReadRow>(READ, chosen) : [], keyOf);
  return keys.map((key, at) => {
    const { discovery, noDocs, unsearched, stamp } = (measurements[at] as Measurement).scan;
    const tasks = (JSON.parse(taskRows.get(keyOf(key)) ?? "[]") as [string, ...(string | null)[]][])
      .map(([id, kind, template, twinOf, confirmed]) => ({
        id,
        kind: kind ?? undefined,
        template: template ?? undefined,
        twinOf: twinOf ?? undefined,
        ...(confirmed && { confirmed: confirmed === "true" }),
      }))
      .sort((a, b) => compareText(a.id, b.id));
    const position = new Map(tasks.map((task, at) => [task.id, at]));
    const runs = (runRows.get(keyOf(key)) ?? []).map(({ model, condition, replicate, cells }) => {
      const outcomes = new Array<Outcome | undefined>(tasks.length).fill(undefined);
      for (const cell of JSON.parse(cells) as string[]) {
        outcomes[position.get(cell.slice(1)) as number] = OUTCOMES[cell.charAt(0)];
      }
      return { model, condition, replicate, outcomes };
    });
    const scanned = {
      surface: stamp.surface,
      discovery,
      noDocs,
      unsearched,
      unfetched: unfetched.get(keyOf(key)),
      served: served.get(keyOf(key))?.map(({ model, names }) => ({ model, names })),
      read: read.get(keyOf(key))?.map(({ model, task, characters }) => ({ model, task, characters })),
      ...needMeasures(needRows.get(keyOf(key)), surfaceOf({ stamp })),
    };
    return { ...key, tasks, runs: runs.sort(compareRuns), ...scanned };
  });
}

/** The measurements of the scan with this id. The hash that ends an id may be left out where that leaves one scan. */
export function inScan(all: readonly Measurement[], id: string): Measurement[] {
  const exact = all.filter(({ scan }) => scan.id === id);
  const short = all.filter(({ scan }) => scan.kind === "scan" && shortId(scan.id) === id);
  return exact.length === 0 && short.length === 1 ? short : exact;
}
