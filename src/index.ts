// The public library. Each folder's public.ts lists the names that it promises to keep.
export * from "./audit/public.js";
export * from "./contract/public.js";
export * from "./delta/public.js";
export * from "./desk/public.js";
export * from "./graders/public.js";
export * from "./import/public.js";
export * from "./jobs/public.js";
// These bring heavy code, which loads at their first call, so that a notebook starts without it.
export {
  buildContract,
  buildReport,
  buildTasks,
  checkRequests,
  checkWorkspace,
  estimateDegradation,
  estimateExperiment,
  estimateScan,
  fetchSurface,
  importResults,
  listStudies,
  listTargets,
  planAudit,
  probeSetup,
  readAuditSheet,
  readScorecards,
  recheckAudit,
  renderDelta,
  reviewKeys,
  runDegradation,
  runExperiment,
  sampleAudit,
  saveScorecards,
  scanApis,
  serveAudit,
  serveKeys,
  verifyReport,
  watchStudy,
  writeAuditSheet,
  writeKeySheet,
  writeStudy,
} from "./lazy.js";
export * from "./models/public.js";
export * from "./notebook/public.js";
export * from "./pipeline/public.js";
export * from "./quiz/public.js";
export * from "./records/public.js";
export * from "./report/public.js";
export * from "./score/public.js";
export * from "./snapshot/public.js";
export * from "./study/public.js";
export * from "./surfaces/docs/public.js";
export * from "./surfaces/public.js";
export * from "./tasks/public.js";
