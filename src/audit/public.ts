export type { CheckResult } from "../checks/run.js";
export { checkWorkspace } from "./check.js";
export { concludeAudit } from "./conclusion/conclude.js";
export type { Conclusion } from "./conclusion/conclusion.js";
export { signAudit } from "./conclusion/signoff.js";
export { extendAudit } from "./rounds/extend.js";
export { type SampleOptions, sampleAudit } from "./rounds/sample.js";
export { type Auditor, type RulingEntry, recordRulings } from "./rulings/rulings.js";
export { type Audit, listAudits, openAudit } from "./store.js";
