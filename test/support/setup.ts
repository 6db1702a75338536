// Runs anew before each test file. The files of one worker share a process, so each must leave it as it found it.
import fc from "fast-check";
import { afterAll, vi } from "vitest";
import { cleanUp } from "./cleanup.js";

fc.configureGlobal({ seed: 2026, numRuns: 100 });

afterAll(async () => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
  vi.useRealTimers();
  await cleanUp();
});
