// The small helpers with which a command words its own result.

export { groupBy } from "../util/collections.js";
export { listSome } from "../util/errors.js";
export { count, excerpt, fixed, NONE, percent, textTable } from "../util/text.js";
