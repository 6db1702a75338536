export type { ImportOptions, ImportResult } from "./import.js";
