import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { accessSync, constants, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import type { Environment } from "../util/environment.js";
import { InputError } from "../util/errors.js";

export interface Limits {
  seconds: number;
  /** Of stdout. */
  bytes: number;
}

export interface Ran {
  /** The exit code, the signal that ended it, or the limit that it passed. */
  ended: number | NodeJS.Signals | keyof Limits;
  stdout: string;
  /** Its start. */
  stderr: string;
}

const STDERR_BYTES = 4096;
/** A process that left the group may hold the pipes open for ever. */
const DRAIN_MS = 1000;
export const HAS_GROUPS = process.platform !== "win32";
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Found before any call, and from the current folder, since the program may start in another. */
export function locateProgram(name: string, program: string, env: Environment): string {
  const onPath = basename(program) === program;
  const folders = onPath ? (env.PATH ?? env.Path ?? "").split(delimiter).filter(Boolean) : ["."];
  const endings = process.platform === "win32" ? [".exe", ""] : [""];
  const found = folders.flatMap((folder) => endings.map((ending) => resolve(folder, program + ending))).find(isProgram);
  if (found) return found;
  const cause = onPath ? "is not on the PATH. Install it, or give its path" : "is no executable file. Check the path";
  throw new InputError(`${name}: the program "${program}" ${cause}.`);
}

/** Each running process's id, then its parent's. */
function parentage(): number[][] {
  if (process.platform !== "linux") {
    const table = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid="], { encoding: "utf8" }).stdout ?? "";
    return table.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  }
  return readdirSync("/proc").flatMap((name) => {
    try {
      const stat = /^\d+$/.test(name) ? readFileSync(`/proc/${name}/stat`, "utf8") : "";
      return stat ? [[Number(name), Number(stat.slice(stat.lastIndexOf(")")).split(" ")[2])]] : [];
    } catch {
      return [];
    }
  });
}

/** Also those that left its group, which can be traced only while it runs. */
export function descendantsOf({ pid, exitCode, signalCode }: ChildProcess): number[] {
  if (!HAS_GROUPS || pid === undefined || exitCode !== null || signalCode !== null) return [];
  const [table, found] = [parentage(), new Set([pid])];
  for (const each of found) for (const [id, parent] of table) if (parent === each) found.add(id as number);
  return [...found].slice(1);
}

export function killTree({ pid }: ChildProcess, strays: readonly number[] = []): void {
  if (pid === undefined) return;
  if (!HAS_GROUPS) spawn("taskkill", ["/pid", String(pid), "/t", "/f"], { stdio: "ignore" }).on("error", () => {});
  for (const id of HAS_GROUPS ? [-pid, ...strays] : []) {
    try {
      process.kill(id, "SIGKILL");
    } catch {
      // It has ended already.
    }
  }
}

/** A program in a group of its own misses the terminal's Ctrl-C, so doclift ends it as it ends itself. */
const running = new Set<() => void>();

function endAll(): void {
  for (const end of running) end();
  running.clear();
  listen("off");
}

function onSignal(signal: NodeJS.Signals): void {
  endAll();
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}

function listen(how: "on" | "off"): void {
  process[how]("exit", endAll);
  for (const signal of SIGNALS) process[how](signal, onSignal);
}

/** Calls `end` if doclift exits or is interrupted first. Returns what calls that off. */
export function whenDocliftEnds(end: () => void): () => void {
  if (running.add(end).size === 1) listen("on");
  return () => {
    if (running.delete(end) && running.size === 0) listen("off");
  };
}

/**
 * Runs a program with no shell, in an empty folder, and leaves nothing of it behind. It rejects if it cannot start.
 * With `stderr: "whole"`, that is kept and bounded as stdout is.
 */
export function runProgram(
  argv: readonly string[],
  input: string,
  env: Environment,
  limits: Limits,
  stderr: "start" | "whole" = "start",
): Promise<Ran> {
  const [program = "", ...args] = argv;
  const cwd = mkdtempSync(join(tmpdir(), "doclift-"));
  const child = spawn(program, args, { cwd, env: { ...env, PWD: cwd, OLDPWD: undefined }, detached: HAS_GROUPS });
  const [out, err]: [Buffer[], Buffer[]] = [[], []];
  let [outBytes, errBytes] = [0, 0];
  let passed: keyof Limits | undefined;
  const stopAt = (limit: keyof Limits): void => {
    passed ??= limit;
    killTree(child, descendantsOf(child));
  };
  let timer = setTimeout(() => stopAt("seconds"), limits.seconds * 1000);
  const end = (): void => {
    clearTimeout(timer);
    if (child.exitCode === null && child.signalCode === null) killTree(child, descendantsOf(child));
    release();
    try {
      rmSync(cwd, { recursive: true, force: true, maxRetries: 2 });
    } catch {
      // The reply is worth more than a temporary folder.
    }
  };
  const release = whenDocliftEnds(end);

  child.stdout.on("data", (chunk: Buffer) => {
    outBytes += chunk.length;
    if (outBytes > limits.bytes) stopAt("bytes");
    else out.push(chunk);
  });
  child.stderr.on("data", (chunk: Buffer) => {
    if (errBytes < (stderr === "whole" ? limits.bytes : STDERR_BYTES)) err.push(chunk);
    errBytes += chunk.length;
    if (stderr === "whole" && errBytes > limits.bytes) stopAt("bytes");
  });
  // A program may exit without reading its input.
  child.stdin.on("error", () => {}).end(input);
  child.on("exit", () => {
    if (HAS_GROUPS) killTree(child);
    clearTimeout(timer);
    timer = setTimeout(() => {
      for (const pipe of child.stdio) pipe?.destroy();
    }, DRAIN_MS);
  });
  return new Promise<Ran>((resolve, reject) => {
    child.on("error", reject).on("close", (code, signal) => {
      const ended = passed ?? code ?? (signal as NodeJS.Signals);
      resolve({ ended, stdout: Buffer.concat(out).toString(), stderr: Buffer.concat(err).toString() });
    });
  }).finally(end);
}
