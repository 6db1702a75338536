// The small helpers with which a command words its own result.

export { listSome } from "../util/errors.js";
export { count, excerpt, NONE, textTable } from "../util/text.js";
