export { concludeAudit } from "./conclude.js";
export type { Conclusion } from "./conclusion.js";
export { extendAudit } from "./extend.js";
export { type Auditor, type RulingEntry, recordRulings } from "./rulings.js";
export { type SampleOptions, sampleAudit } from "./sample.js";
export { signAudit } from "./signoff.js";
export { type Audit, listAudits, openAudit } from "./store.js";
