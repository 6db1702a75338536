// `doclift/lazy`: what the commands call. Each function is the library's own, and its code loads at its first call.
export { isWorkspace, openWorkspace } from "./records/workspace.js";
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
