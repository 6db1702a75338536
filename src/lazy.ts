// `doclift/lazy`: what the commands call. Each function is the library's own, and its code loads at its first call.
export { initWorkspace, isWorkspace, openWorkspace } from "./records/workspace.js";
export { CheckError, DocliftError, InputError, ServiceError } from "./util/errors.js";

type Work = (...args: never[]) => unknown;
type Later<F extends Work> =
  ReturnType<F> extends Promise<unknown> ? F : (...args: Parameters<F>) => Promise<ReturnType<F>>;

function later<F extends Work>(load: () => Promise<F>): Later<F> {
  return (async (...args: Parameters<F>) => (await load())(...args)) as Later<F>;
}

export const setUpWorkspace = later(async () => (await import("./records/workspace.js")).setUpWorkspace);
export const importResults = later(async () => (await import("./import/import.js")).importResults);
export const gradeFile = later(async () => (await import("./graders/file.js")).gradeFile);
export const regrade = later(async () => (await import("./pipeline/regrade.js")).regrade);
export const refreshSnapshot = later(async () => (await import("./snapshot/refresh.js")).refreshSnapshot);
export const exportParquet = later(async () => (await import("./snapshot/parquet.js")).exportParquet);
export const queryWorkspace = later(async () => (await import("./score/query.js")).queryWorkspace);
export const checkWorkspace = later(async () => (await import("./audit/check.js")).checkWorkspace);
export const buildReport = later(async () => (await import("./report/publish/build.js")).buildReport);
export const verifyReport = later(async () => (await import("./report/publish/verify.js")).verifyReport);
export const probeSetup = later(async () => (await import("./pipeline/probe-setup.js")).probeSetup);
export const writeStudy = later(async () => (await import("./notebook/host/write.js")).writeStudy);
export const watchStudy = later(async () => (await import("./notebook/host/watch.js")).watchStudy);
export const listStudies = later(async () => (await import("./notebook/host/catalog.js")).listStudies);
export const newStudy = later(async () => (await import("./notebook/host/catalog.js")).newStudy);
export const compareScans = later(async () => (await import("./jobs/compare.js")).compareScans);
export const compareHistory = later(async () => (await import("./jobs/compare.js")).compareHistory);
export const renderDelta = later(async () => (await import("./jobs/render-delta.js")).renderDelta);
export const requireNoRegression = later(async () => (await import("./delta/require.js")).requireNoRegression);
export const readScorecards = later(async () => (await import("./delta/scorecards/files.js")).readSeries);
export const compareScorecards = later(async () => (await import("./delta/scorecards/files.js")).compareSeries);
export const saveScorecards = later(async () => (await import("./delta/scorecards/files.js")).saveScorecards);
export const runExperiment = later(async () => (await import("./study/experiments/start.js")).runExperiment);
export const estimateExperiment = later(async () => (await import("./study/experiments/start.js")).estimateExperiment);
export const runDegradation = later(async () => (await import("./study/experiments/start.js")).runDegradation);
export const estimateDegradation = later(
  async () => (await import("./study/experiments/start.js")).estimateDegradation,
);
export const latestCorpus = later(async () => (await import("./records/latest-corpus.js")).latestCorpus);
export const writeKeySheet = later(async () => (await import("./tasks/review/api.js")).writeKeySheet);
export const reviewKeys = later(async () => (await import("./tasks/review/api.js")).reviewKeys);
export const serveAudit = later(async () => (await import("./desk/serve.js")).serveAudit);
export const serveKeys = later(async () => (await import("./desk/serve.js")).serveKeys);
export const buildTasks = later(async () => (await import("./pipeline/tasks.js")).buildTasks);
export const openAudit = later(async () => (await import("./audit/store.js")).openAudit);
export const listAudits = later(async () => (await import("./audit/store.js")).listAudits);
export const sampleAudit = later(async () => (await import("./audit/rounds/sample.js")).sampleAudit);
export const extendAudit = later(async () => (await import("./audit/rounds/extend.js")).extendAudit);
export const recordRulings = later(async () => (await import("./audit/rulings/rulings.js")).recordRulings);
export const concludeAudit = later(async () => (await import("./audit/conclusion/conclude.js")).concludeAudit);
export const signAudit = later(async () => (await import("./audit/conclusion/signoff.js")).signAudit);
export const auditStatus = later(async () => (await import("./audit/conclusion/status.js")).auditStatus);
export const writeAuditSheet = later(async () => (await import("./audit/rulings/sheet.js")).writeSheet);
export const readAuditSheet = later(async () => (await import("./audit/rulings/sheet.js")).readSheet);
export const recheckAudit = later(async () => (await import("./audit/rulings/recheck.js")).recheckAudit);
export const regressionSet = later(async () => (await import("./audit/rulings/recheck.js")).regressionSet);
export const planAudit = later(async () => (await import("./audit/rounds/plan.js")).planAudit);
export const listTargets = later(async () => (await import("./pipeline/target-list.js")).listTargets);
export const shardOf = later(async () => (await import("./pipeline/targets.js")).shardOf);
export const fetchSurface = later(async () => (await import("./surfaces/fetch.js")).fetchSurface);
export const rankApis = later(async () => (await import("./jobs/ranking.js")).rankApis);
export const requireScanned = later(async () => (await import("./pipeline/require.js")).requireScanned);
export const requireScore = later(async () => (await import("./pipeline/require.js")).requireScore);
export const scanApis = later(async () => (await import("./pipeline/scan.js")).scanApis);
export const estimateScan = later(async () => (await import("./pipeline/scan.js")).estimateScan);
export const scoreScan = later(async () => (await import("./jobs/score-scan.js")).scoreScan);
export const checkRequests = later(async () => (await import("./pipeline/check-requests.js")).checkRequests);
export const buildContract = later(async () => (await import("./pipeline/contract.js")).buildContract);
export const toOpenapi = later(async () => (await import("./contract/openapi/export.js")).toOpenapi);
