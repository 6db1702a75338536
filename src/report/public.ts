export { buildReport } from "./build.js";
export type { ReportOptions } from "./publication.js";
export { type Verification, verifyReport } from "./verify.js";
