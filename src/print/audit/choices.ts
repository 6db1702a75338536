export { DESIGNS, FRAMES } from "../../audit/records.js";
export { AUDITOR_KINDS } from "../../records/ruling.js";
