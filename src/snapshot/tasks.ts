import { readRecord } from "../records/record-file.js";
import { type TaskSet, taskSetSchema } from "../records/task.js";
import { TASK_SETS_FOLDER } from "../records/task-store.js";
import { ANY_NAME, type Columns, type TableSource } from "./source.js";

function taskSetTable(name: string, columns: Columns, rowsOf: (taskSet: TaskSet) => object[]): TableSource {
  return {
    table: `stored_${name}`,
    view: name,
    path: ["artifacts", TASK_SETS_FOLDER, ANY_NAME, /\.json$/],
    columns: { api: "VARCHAR", task_set: "VARCHAR", ...columns },
    rows(path) {
      const taskSet = readRecord(path, taskSetSchema);
      return rowsOf(taskSet).map((row) => ({ ...row, api: taskSet.api, task_set: taskSet.id }));
    },
  };
}

export const TASK_SOURCES: TableSource[] = [
  taskSetTable(
    "tasks",
    {
      task: "VARCHAR",
      kind: "VARCHAR",
      template: "VARCHAR",
      source: "VARCHAR",
      grader: "VARCHAR",
      question: "VARCHAR",
      expected: "JSON",
      url: "VARCHAR",
      page: "VARCHAR",
      quote: "VARCHAR",
      reference: "VARCHAR",
      confirmed: "BOOLEAN",
      twin_of: "VARCHAR",
    },
    ({ tasks, twins = [] }) =>
      [...tasks, ...twins].map(({ id, twinOf, citation, ...task }) => ({
        task: id,
        twin_of: twinOf,
        ...task,
        ...citation,
      })),
  ),
  taskSetTable("gaps", { template: "VARCHAR", cause: "VARCHAR", detail: "VARCHAR" }, ({ gaps }) => gaps),
  taskSetTable("task_sets", { contract: "VARCHAR", surface: "VARCHAR" }, ({ contract, stamp }) => [
    { contract, surface: stamp.surface },
  ]),
];
