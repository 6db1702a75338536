import * as fs from "node:fs";
import { codeOf } from "./errors.js";

const HELD = ["EPERM", "EACCES", "EBUSY"];
/** About five seconds in all, which outlasts a virus scanner or an indexer. */
const WAITS_MS = [10, 20, 40, 80, 160, 320, 640, 1280, 2560];

const SYSTEM = {
  platform: process.platform as string,
  rename: (from: string, to: string): void => fs.renameSync(from, to),
  wait: (ms: number): void => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms),
};

/** Renames a file or folder. Windows refuses while another program holds it, so there it is tried again. */
export function rename(from: string, to: string, system = SYSTEM): void {
  for (let attempt = 0; ; attempt++) {
    try {
      system.rename(from, to);
      return;
    } catch (error) {
      if (system.platform !== "win32" || !HELD.includes(codeOf(error) ?? "")) throw error;
      const ms = WAITS_MS[attempt];
      if (ms === undefined) {
        (error as Error).message += ". If another program has it open, close that and run the command again.";
        throw error;
      }
      system.wait(ms);
    }
  }
}
