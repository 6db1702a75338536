export type { Truth } from "../records/truth.js";
export { gradeFile } from "./file.js";
export { grade } from "./grade.js";
export type { Verdict } from "./verdict.js";
