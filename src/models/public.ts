export type { Prompt } from "./model.js";
