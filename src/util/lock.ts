import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, InputError } from "./errors.js";
import { listFolder } from "./files.js";

let claims = 0;

/** When a process started, where the system tells. It keeps apart two processes with one id, as containers give. */
function startOf(pid: number): string {
  try {
    return (
      fs
        .readFileSync(`/proc/${pid}/stat`, "utf8")
        .replace(/^.*\) /s, "")
        .split(" ")[19] ?? ""
    );
  } catch {
    return "";
  }
}

function isRunning(pid: number, start: string): boolean {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (codeOf(error) !== "EPERM") return false;
  }
  return [start, ""].includes(startOf(pid));
}

/** The process id of a live claim other than ours. The claims of dead processes are cleared on the way. */
function rival(folder: string, ours: string): number | undefined {
  for (const claim of listFolder(folder)) {
    if (claim === ours) continue;
    const [pid, start = ""] = claim.split("-");
    if (isRunning(Number(pid), start)) return Number(pid);
    fs.rmSync(join(folder, claim), { force: true });
  }
  return undefined;
}

/**
 * Runs `work` while no other command on this machine holds the lock kept in `folder`. `name` is for messages.
 * Each contender files a claim and goes on only if it stands alone, so a killed holder needs no time-out.
 */
export async function withFolderLock<T>(
  folder: string,
  name: string,
  work: () => T | Promise<T>,
  { waitMs = 30_000 }: { waitMs?: number } = {},
): Promise<T> {
  const ours = `${process.pid}-${startOf(process.pid)}-${++claims}`;
  const claim = join(folder, ours);
  fs.mkdirSync(folder, { recursive: true });
  const deadline = performance.now() + waitMs;
  try {
    for (;;) {
      fs.writeFileSync(claim, "");
      const holder = rival(folder, ours);
      if (holder === undefined) return await work();
      fs.rmSync(claim);
      if (performance.now() > deadline) {
        throw new InputError(
          `Another doclift command (process ${holder}) is working on ${name}. Wait for it, or delete ${folder} if that process is not doclift.`,
        );
      }
      await sleep(10 + Math.random() * 50);
    }
  } finally {
    fs.rmSync(claim, { force: true });
  }
}
