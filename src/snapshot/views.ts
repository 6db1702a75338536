/** The views that docs/sql.md promises. The `stored_` tables under them may change. */
export const VIEWS = `
CREATE VIEW scans AS SELECT * EXCLUDE (file) FROM stored_scans;

CREATE VIEW cells AS
SELECT
  concat_ws('|', id_field(api), id_field(task), id_field(model), condition, replicate) AS id,
  * EXCLUDE (format, file, round)
FROM stored_cells AS cell
ANTI JOIN (SELECT scan, api, task, model, condition, replicate, round FROM stored_cells WHERE round > 1) AS again
  ON (cell.scan, cell.api, cell.task, cell.model, cell.condition, cell.replicate)
    = (again.scan, again.api, again.task, again.model, again.condition, again.replicate)
  AND again.round > coalesce(cell.round, 1);
`;

export const MACROS = `CREATE MACRO id_field(text) AS replace(replace(text, '%', '%25'), '|', '%7C');`;
