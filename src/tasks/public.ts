export type { Task, TaskSet } from "../records/task.js";
export { makeTasks } from "./make.js";
export type { Reviewer } from "./review/record.js";
