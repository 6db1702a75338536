export type { Truth } from "../records/truth.js";
export { grade } from "./grade.js";
export type { Verdict } from "./verdict.js";
