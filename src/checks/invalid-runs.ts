import { isFinished, withoutThinking } from "../graders/reply.js";
import { scoreSurfaces } from "../score/cohort.js";
import { addScoreTables } from "../score/sql-tables.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import type { Check, CheckFinding } from "./check.js";

// The median once more, in SQL and so apart from the scoring code.
const MEDIANS = `
  WITH runs AS (
    SELECT scan, api, replicate, count(*) AS cells,
      100 * sum(if(outcome = 'pass', weight, 0)) / sum(weight) AS share
    FROM (SELECT *, if(max(kind = 'request') OVER (PARTITION BY scan, api, task), $1::DOUBLE, 1) AS weight
          FROM (SELECT scan, api, task, model, condition, replicate, outcome, kind FROM cells))
    JOIN standings USING (scan, api, task) JOIN scores USING (scan, api, model)
    WHERE condition = 'open' AND standing = 'eligible' AND outcome <> 'invalid'
    GROUP BY scan, api, replicate, eligible HAVING count(*) = eligible
  ), medians AS (
    SELECT scan, api, list_sort(list(share))[(count(*) + 1) // 2] AS median FROM runs GROUP BY ALL
  )
  SELECT scan, api, comprehension, median FROM scores LEFT JOIN medians USING (scan, api)
  WHERE status = 'scored' AND (median IS NULL OR abs(median - comprehension) > 1e-9) ORDER BY ALL`;

const ERRORED = `
  SELECT scan, id AS cell, 'It counts as a ' || outcome || ' although it has an error: ' || error AS message
  FROM cells WHERE first_outcome <> 'invalid' AND outcome <> 'invalid' AND error <> '' ORDER BY ALL`;

async function wrongMedians(snapshot: Snapshot): Promise<CheckFinding[]> {
  await addScoreTables(snapshot, MEDIANS, () => scoreSurfaces(snapshot, { pool: true }));
  const rows = await snapshot.query<{ scan: string; api: string; comprehension: number; median: number | null }>(
    MEDIANS,
    [snapshot.workspace.settings.instrument.requestWeight],
  );
  return rows.map(({ scan, api, comprehension, median }) => ({
    scan,
    message: `${api} has a comprehension of ${comprehension}, but the median of its valid runs is ${median ?? "undefined"}.`,
  }));
}

export const invalidRuns: Check = {
  name: "invalid-runs",
  description: "No invalid run or errored cell is in a published median",
  severity: "error",
  inWorkspace: async (snapshot) => [
    ...(await snapshot.query<CheckFinding>(ERRORED)),
    ...(await wrongMedians(snapshot)),
  ],
  inAnswer({ outcome, trace }) {
    const broken = trace.calls.find(({ error, stop, reply }) => error || !isFinished(stop) || !withoutThinking(reply));
    if (outcome === "invalid" || !broken) return undefined;
    const cause = broken.error ?? (isFinished(broken.stop) ? "an empty reply" : broken.stop);
    return `It counts as a ${outcome} although its call gave no whole answer (${cause}).`;
  },
};
