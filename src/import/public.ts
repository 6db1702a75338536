export { type ImportOptions, type ImportResult, importResults } from "./import.js";
