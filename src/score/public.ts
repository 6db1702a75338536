export { type Cohort, type ScoredApi, type Selection, scoreCohort, scoreSurfaces } from "./cohort.js";
export type { Floor } from "./floor.js";
export { queryWorkspace } from "./query.js";
export { type ApiResults, keepTasks, type Run, resultsFromCells, type TaskInfo } from "./results.js";
export { type ApiScore, type Grade, type ScoreOptions, type Status, scoreApi } from "./score.js";
export type { Working } from "./working.js";
