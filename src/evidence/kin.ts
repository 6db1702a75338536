// The other answers that shed light on a cell: those to its task, and to the original of a masked twin.
import type { Condition, Outcome } from "../records/cell.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { groupBy } from "../util/collections.js";
import type { StandingCell } from "./cells.js";
import type { PassRate } from "./counted.js";

type TaskKey = Pick<StandingCell, "scan" | "api" | "task">;

export interface Kin {
  model: string;
  condition: Condition;
  replicate: number;
  outcome: Outcome;
  /** Only closed-book. */
  answer: string | null;
}

const KIN = `
  SELECT scan, api, task, model, condition, replicate, outcome, if(condition = 'closed', answer, NULL) AS answer
  FROM cells SEMI JOIN (
    SELECT unnest(from_json($1, '[{"scan": "VARCHAR", "api": "VARCHAR", "task": "VARCHAR"}]'), recursive := true)
  ) USING (scan, api, task) ORDER BY model, condition, replicate`;

const keyOf = ({ scan, api, task }: TaskKey): string => JSON.stringify([scan, api, task]);

/** Gives every answer to a task of these cells, or to the original of one. */
export async function loadKin(snapshot: Snapshot, cells: readonly StandingCell[]): Promise<(task: TaskKey) => Kin[]> {
  const tasks = cells.flatMap(({ scan, api, task, twinOf }) =>
    [task, twinOf ?? task].map((id) => ({ scan, api, task: id })),
  );
  const byTask = groupBy(await snapshot.query<Kin & TaskKey>(KIN, [JSON.stringify(tasks)]), keyOf);
  return (task) => byTask.get(keyOf(task)) ?? [];
}

/** Over every model and replicate. */
export function passRates(kin: readonly Kin[]): Record<Condition, PassRate> {
  const rateIn = (condition: Condition): PassRate => {
    const valid = kin.filter((cell) => cell.condition === condition && cell.outcome !== "invalid");
    return { passed: valid.filter(({ outcome }) => outcome === "pass").length, cells: valid.length };
  };
  return { closed: rateIn("closed"), open: rateIn("open") };
}
