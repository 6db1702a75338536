export { type BuildOptions, buildTaskSet } from "./build.js";
export { makeTasks } from "./make.js";
export { loadTaskSources, type TaskSources } from "./sources.js";
