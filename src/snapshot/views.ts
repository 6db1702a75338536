/** The views that docs/sql.md promises, beside those that show one table as it is. The `stored_` tables may change. */
export const VIEWS = `
CREATE MACRO id_field(text) AS replace(replace(text, '%', '%25'), '|', '%7C');
CREATE MACRO id_part(id, part) AS replace(replace(split_part(id, '|', part), '%7C', '|'), '%25', '%');

CREATE VIEW cells AS
WITH again AS (FROM stored_cells WHERE round > 1),
later AS (
  -- The id is taken apart here so that a query builds no id for the cells that it does not show.
  SELECT scan, id_part(cell, 1) AS api, id_part(cell, 2) AS task, id_part(cell, 3) AS model,
    id_part(cell, 4) AS condition, TRY_CAST(id_part(cell, 5) AS INTEGER) AS replicate, round, outcome, extracted, reason
  FROM stored_regrades QUALIFY number = max(number) OVER (PARTITION BY scan, cell, round)
)
SELECT
  concat_ws('|', id_field(cell.api), id_field(cell.task), id_field(cell.model), cell.condition, cell.replicate) AS id,
  cell.* EXCLUDE (format, file) REPLACE (
    coalesce(cell.round, 1) AS round,
    coalesce(later.outcome, cell.outcome) AS outcome,
    if(later.outcome IS NULL, cell.extracted, later.extracted) AS extracted,
    coalesce(later.reason, cell.reason) AS reason
  ),
  cell.outcome AS first_outcome
FROM stored_cells AS cell
ANTI JOIN again ON ${sameCell("again")} AND again.round > coalesce(cell.round, 1)
LEFT JOIN later ON ${sameCell("later")} AND later.round = coalesce(cell.round, 1);
`;

function sameCell(other: string): string {
  const key = ["scan", "api", "task", "model", "condition", "replicate"];
  return key.map((column) => `${other}.${column} = cell.${column}`).join(" AND ");
}
