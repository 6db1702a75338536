// Which cell and verdict stand is the rule of records/standing.ts, which a property test ties to this SQL.
import { DISPUTED } from "../records/standing.js";
import { sqlText } from "./database.js";

const KEY = "scan, api, task, model, condition, replicate";

/** The line that stands for each cell that is stored more than once. It is made after each load, to spare each query. */
export const SETTLE = `
CREATE OR REPLACE TABLE stored_repeats AS
WITH repeated AS (SELECT hash(${KEY}) AS key FROM stored_cells GROUP BY ALL HAVING count(*) > 1),
latest AS (
  FROM stored_cells SEMI JOIN repeated ON hash(${KEY}) = key
  QUALIFY coalesce(round, 1) = max(coalesce(round, 1)) OVER (PARTITION BY ${KEY})
),
compared AS (
  SELECT *, count(*) OVER cell AS copies, min(outcome) OVER cell <> max(outcome) OVER cell AS disputed
  FROM latest WINDOW cell AS (PARTITION BY ${KEY})
  QUALIFY row_number() OVER (PARTITION BY ${KEY} ORDER BY outcome, coalesce(answer, '')) = 1
)
SELECT * REPLACE (if(disputed, 'invalid', outcome) AS outcome, if(disputed, ${sqlText(DISPUTED)}, error) AS error)
FROM compared;
`;

/** The views that docs/sql.md promises, beside those that show one table as it is. The tables may change. */
export const VIEWS = `
CREATE MACRO id_field(text) AS replace(replace(text, '%', '%25'), '|', '%7C');
CREATE MACRO id_part(id, part) AS replace(replace(split_part(id, '|', part), '%7C', '|'), '%25', '%');

CREATE VIEW cells AS
WITH standing AS (
  FROM stored_cells ANTI JOIN stored_repeats USING (${KEY})
  UNION ALL SELECT * EXCLUDE (copies, disputed) FROM stored_repeats
),
later AS (
  -- The id is taken apart here so that a query builds no id for the cells that it does not show.
  SELECT scan, id_part(cell, 1) AS api, id_part(cell, 2) AS task, id_part(cell, 3) AS model,
    id_part(cell, 4) AS condition, TRY_CAST(id_part(cell, 5) AS INTEGER) AS replicate, round,
    outcome, extracted, reason, unreadable
  FROM stored_regrades QUALIFY row_number() OVER (PARTITION BY scan, cell, round ORDER BY number DESC, position DESC) = 1
)
SELECT
  concat_ws('|', id_field(cell.api), id_field(cell.task), id_field(cell.model), cell.condition, cell.replicate) AS id,
  cell.* EXCLUDE (format, file, twinOf, unreadable) REPLACE (
    coalesce(cell.round, 1) AS round,
    coalesce(later.outcome, cell.outcome) AS outcome,
    if(later.outcome IS NULL, cell.extracted, later.extracted) AS extracted,
    coalesce(later.reason, cell.reason) AS reason
  ),
  cell.outcome AS first_outcome,
  cell.twinOf AS twin_of,
  coalesce(if(later.outcome IS NULL, cell.unreadable, later.unreadable), false) AS unreadable,
  cell.reason AS first_reason,
  list_sum((cell.trace ->> '$.calls[*].step.characters')::INTEGER[])::INTEGER AS characters_read
FROM standing AS cell
LEFT JOIN later ON ${sameCell("later")} AND later.round = coalesce(cell.round, 1);

CREATE VIEW regrades AS SELECT * EXCLUDE (position, file) FROM stored_regrades;

CREATE MACRO standing_sets() AS TABLE
WITH rekeyed AS (SELECT scan, arg_max(task_set, number) AS task_set FROM stored_rekeyings GROUP BY scan)
SELECT DISTINCT scan, api, coalesce(rekeyed.task_set, scans.task_set) AS task_set FROM scans LEFT JOIN rekeyed USING (scan);

CREATE VIEW scan_tasks AS FROM standing_sets() JOIN tasks USING (api, task_set);

CREATE VIEW needs AS
WITH measured AS (
  -- A regrade gives a scan no needs that it was made without. The rule is that of standingNeeds.
  SELECT scan FROM scans JOIN task_sets USING (api, task_set) SEMI JOIN stored_needs USING (api, contract)
),
standing AS (SELECT DISTINCT scan, api, contract FROM standing_sets() JOIN task_sets USING (api, task_set))
SELECT * EXCLUDE (file) FROM standing SEMI JOIN measured USING (scan) JOIN stored_needs USING (api, contract);
`;

function sameCell(other: string): string {
  return KEY.split(", ")
    .map((column) => `${other}.${column} = cell.${column}`)
    .join(" AND ");
}
