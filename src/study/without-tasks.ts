import type { Cohort } from "../score/cohort.js";
import { keepTasks } from "../score/results.js";
import { scoreApi } from "../score/score.js";
import { readRows } from "../tables/table.js";
import { sumBy } from "../util/collections.js";
import { InputError } from "../util/errors.js";

const keyOf = (api: string, task: string): string => JSON.stringify([api, task]);

/** Scores a cohort again without the tasks in a table's `task` column: in every API, or in the row's `api`. */
export async function withoutTasks(cohort: Cohort, path: string): Promise<{ cohort: Cohort; dropped: number }> {
  const rows = await readRows(path, { required: ["task"], optional: ["api"] });
  const listed = new Set(rows.map((row) => keyOf(row.text("api"), row.text("task"))));
  const isListed = (api: string, id: string): boolean => listed.has(keyOf(api, id)) || listed.has(keyOf("", id));
  const apis = cohort.apis.map(({ scan, results: all }) => {
    const results = keepTasks(all, ({ id }) => !isListed(all.api, id));
    return { scan, results, score: scoreApi(results, cohort.options) };
  });
  const dropped = sumBy(
    cohort.apis,
    ({ results: { api, tasks } }) => tasks.filter(({ id }) => isListed(api, id)).length,
  );
  if (dropped === 0) {
    throw new InputError(
      `${path} names no task of this cohort. To list them: doclift sql "SELECT api, task FROM standings".`,
    );
  }
  return { cohort: { ...cohort, apis }, dropped };
}
