export type { ReportOptions } from "./publish/publication.js";
export type { Verification } from "./publish/verify.js";
