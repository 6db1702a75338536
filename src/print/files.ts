// Printing to a file that the user names.
export { checkOutput } from "../records/output.js";
export { printableJson, toJson, writeFileAtomic } from "../util/files.js";
