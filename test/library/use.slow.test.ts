import { expect, test } from "vitest";
import {
  CheckError,
  InputError,
  newStudy,
  planAudit,
  requireNoRegression,
  requireScore,
  ServiceError,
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
