export { buildReport } from "./publish/build.js";
export type { ReportOptions } from "./publish/publication.js";
export { type Verification, verifyReport } from "./publish/verify.js";
