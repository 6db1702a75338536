import type { Cohort } from "../score/cohort.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { ratesOf } from "./rates.js";

/** A page with which the reference model lost answers that it knew without the docs. */
export interface HarmfulPage {
  api: string;
  /** The URL that the tasks cite, else the start of an imported `doc`; null where neither was recorded. */
  page: string | null;
  /** Sums of pass rates, so a task known in two replicates of three counts ⅔. */
  known: number;
  broken: number;
  /** The most harmed task, with a wrong open-book answer. */
  task: string;
  question: string | null;
  answer: string | null;
}

const COLUMNS = { scan: "VARCHAR", api: "VARCHAR", task: "VARCHAR", known: "DOUBLE", broken: "DOUBLE" };

// Sums go through DECIMAL, whose result does not depend on the order of the rows.
const PAGES = `
  WITH shown AS (
    SELECT scan, api, task, min(left(doc, 2000)) AS doc, min(left(question, 300)) AS question,
      arg_min(left(answer, 300), replicate) FILTER (outcome = 'fail') AS answer
    FROM cells SEMI JOIN known_tasks USING (scan, api, task)
    WHERE model = $1 AND condition = 'open' GROUP BY ALL
  ),
  cited AS (SELECT scan, api, task, url FROM scan_tasks),
  pages AS (
    SELECT api, coalesce(url, doc) AS source,
      sum(known::DECIMAL(18, 9))::DOUBLE AS known, sum(broken::DECIMAL(18, 9))::DOUBLE AS broken,
      first({'task': task, 'question': question, 'answer': answer} ORDER BY known_tasks.broken DESC, task) AS worst
    FROM known_tasks JOIN shown USING (scan, api, task) LEFT JOIN cited USING (scan, api, task)
    GROUP BY api, source
  )
  SELECT api, left(source, 300) AS page, known, broken, worst.task, worst.question, worst.answer
  FROM pages WHERE broken > 0 ORDER BY broken DESC, known, api, source LIMIT $2`;

/** The pages that break the most known answers, worst first. */
export async function harmfulPages(snapshot: Snapshot, cohort: Cohort, limit = 200): Promise<HarmfulPage[]> {
  const rows = cohort.apis.flatMap(({ results }) => {
    const { scan, api } = results;
    return ratesOf(results, cohort.options)
      .filter(({ closed }) => closed > 0)
      .map(({ task, closed, open }) => ({
        scan,
        api,
        task: task.id,
        known: closed,
        broken: Math.max(closed - open, 0),
      }));
  });
  if (rows.every(({ broken }) => broken === 0)) return [];
  await snapshot.addTable("known_tasks", COLUMNS, rows);
  return snapshot.query<HarmfulPage>(PAGES, [cohort.options.model, limit]);
}
