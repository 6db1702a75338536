import { execFile } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { seededRandom } from "../../src/stats/random.js";
import { tempFolder } from "../support/workspace.js";

const BIN = join(import.meta.dirname, "../../dist/scripts/bin.js");

/** Runs the compiled command in a process of its own, with the fault that fault.cjs describes. */
export function runWithFault(folder, args, fault = { kind: "none", at: 1e9 }) {
  const command = ["--require", join(import.meta.dirname, "fault.cjs"), BIN, "-C", folder, ...args];
  return new Promise((resolve) => {
    execFile(process.execPath, command, { env: { DOCLIFT_TEST_FAULT: JSON.stringify(fault) } }, (error, _, stderr) => {
      const changes = Number(/changes: (\d+)\n$/.exec(stderr)?.[1]);
      resolve({ killed: error?.signal === "SIGKILL", code: error?.code ?? 0, stderr, changes });
    });
  });
}

export function copyOf(folder) {
  const copy = tempFolder();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

/**
 * Runs a command on copies of a workspace: once whole, then `kills` times killed at a seeded random point, then
 * twice on a disk that fills up. `examine(copy, whole)` gets each copy that was struck, and the one that was not.
 */
export async function underFaults({ folder, args, kills, prepare = async () => {}, examine }) {
  const random = seededRandom(args[0]);
  const run = async (fault) => {
    const copy = copyOf(folder);
    await prepare(copy);
    return { copy, ...(await runWithFault(copy, args, fault)) };
  };
  const whole = await run();
  if (whole.code !== 0) throw new Error(whole.stderr);
  const struck = { killed: 0, full: 0 };
  for (let tries = 0; (struck.killed < kills || struck.full < 2) && tries < 4 * kills + 20; tries++) {
    const kind = struck.killed >= kills ? "full" : tries % 3 === 2 ? "kill-later" : "kill";
    const result = await run({ kind, at: 1 + Math.floor(random() * whole.changes), delayMs: random() * 200 });
    if (result.killed) struck.killed++;
    else if (result.code === 0) continue;
    else if (kind === "full" && /disk is full/.test(result.stderr)) struck.full++;
    else throw new Error(result.stderr);
    await examine(result.copy, whole.copy);
  }
  return struck;
}
