import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  CheckError,
  estimateExperiment,
  fetchSurface,
  InputError,
  newStudy,
  planAudit,
  renderDelta,
  requireNoRegression,
  requireScore,
  runDegradation,
  runExperiment,
  ServiceError,
  scanApis,
  scoreScan,
  shardOf,
  watchStudy,
} from "../../src/index.js";
import { tempWorkspace } from "../support/workspace.js";

test("a delta's gate refuses a regression, and one that cannot be ruled out", () => {
  expect(() => requireNoRegression({ regressions: [] })).not.toThrow();
  expect(() => requireNoRegression({ regressions: ["lost"] })).toThrow(CheckError);
  expect(() => requireNoRegression({ regressions: [], undecided: ["unread"] })).toThrow(/cannot be ruled out: unread/);
});

test("a scan's gate passes neither a lost API nor a minimum that is no score", () => {
  const run = { scanned: [], authoring: [], failures: [], stopped: null };
  const scored = { cohorts: [{ apis: [{ score: { api: "acme", surface: "docs", score: 70, provisional: [] } }] }] };
  expect(() => requireScore(run, scored, 70)).not.toThrow();
  expect(() => requireScore(run, scored, 71)).toThrow(CheckError);
  for (const least of [Number.NaN, undefined, null, 101])
    expect(() => requireScore(run, scored, least)).toThrow(InputError);
  const failures = [{ api: "other", message: "The author did not answer.", exitCode: 3 }];
  expect(() => requireScore({ ...run, failures }, scored, 70)).toThrow(ServiceError);
});

test("an audit's plan refuses a claim that it cannot size", async () => {
  expect(await planAudit(undefined, { margin: 0.05, failures: 1000 })).toMatchObject({ failures: 1000, expected: 0.5 });
  for (const claim of [
    { limit: 5, failures: 9 },
    { margin: 0.05 },
    { overturned: 1, failures: 9 },
    { failures: 9 },
    { margin: 0.05, failures: -1 },
  ]) {
    await expect(planAudit(undefined, claim)).rejects.toThrow(InputError);
  }
});

test("a watch ends with its signal, and frees its port", async () => {
  const workspace = tempWorkspace();
  const stop = new AbortController();
  const told = {};
  newStudy(workspace, "mine");
  await watchStudy(workspace, "mine", {
    signal: stop.signal,
    onServe: (url) => Object.assign(told, { url }),
    onRun(outcome) {
      told.outcome = outcome;
      stop.abort();
    },
  });
  expect(told.outcome).toContain("mine");
  await expect(fetch(told.url)).rejects.toMatchObject({ cause: { code: "ECONNREFUSED" } });
});

const DOCS = [{ api: "Kilnworks", url: join(import.meta.dirname, "../../example/sites/kilnworks") }];

test("an argument that a command would refuse is refused before anything is asked or stored", async () => {
  const workspace = tempWorkspace();
  await scanApis(workspace, DOCS, { replicates: 1 });
  const scans = () => readdirSync(join(workspace.root, "artifacts"));
  const before = scans();
  for (const [call, message] of [
    [() => runExperiment(workspace, "degrade"), 'no experiment "degrade"'],
    [() => estimateExperiment(workspace, "Remove"), 'no experiment "Remove"'],
    [() => runExperiment(workspace, "remove", { replicates: 0 }), "replicates is 0"],
    [() => runDegradation(workspace, { concurrency: 0 }), "concurrency is 0"],
    [() => scanApis(workspace, DOCS, { replicates: 0 }), "replicates is 0"],
    [() => scanApis(workspace, DOCS, { concurrency: 0 }), "concurrency is 0"],
    [() => fetchSurface(workspace, { ...DOCS[0], surface: "MCP" }), 'no surface "MCP"'],
    [() => renderDelta({}, "md"), 'no format "md"'],
    [async () => shardOf(DOCS, { index: 0, count: 2 }), "index is 0"],
    [async () => shardOf(DOCS, { index: 3, count: 2 }), "no shard 3 of 2"],
  ]) {
    await expect(call()).rejects.toMatchObject({ name: "InputError", message: expect.stringContaining(message) });
  }
  expect(scans()).toEqual(before);
  // An empty list of models means the usual ones, to the estimate as to the run.
  const { estimates } = await estimateExperiment(workspace, "remove", { models: [] });
  expect(estimates[0].cells).toBe((await runExperiment(workspace, "remove", { models: [] })).asked);
});

test("a scan's gate takes no other run's scores", async () => {
  const workspace = tempWorkspace();
  const first = await scanApis(workspace, DOCS, { replicates: 1 });
  const scored = await scoreScan(workspace, first);
  const second = await scanApis(workspace, DOCS, { replicates: 1, fresh: true });
  expect(() => requireScore(first, scored, 0)).not.toThrow();
  expect(() => requireScore(second, scored, 0)).toThrow(/These scores lack the scan/);
});
