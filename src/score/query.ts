import type { Workspace } from "../records/workspace.js";
import { type Row, withSnapshot } from "../snapshot/snapshot.js";
import { type Selection, scoreSurfaces } from "./cohort.js";
import { addScoreTables } from "./sql-tables.js";

/** Runs read-only SQL over the views. The tables of scores are computed under `selection` if the query names them. */
export function queryWorkspace(
  workspace: Workspace,
  query: string,
  selection: Selection = {},
): Promise<{ columns: string[]; rows: Row[] }> {
  return withSnapshot(workspace, async (snapshot) => {
    await addScoreTables(snapshot, query, () => scoreSurfaces(snapshot, selection));
    return snapshot.table(query);
  });
}
