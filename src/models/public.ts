export type { Model, Prompt, Reply } from "./model.js";
export { openModel } from "./open.js";
