import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Environment } from "./model.js";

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
const HAS_GROUPS = process.platform !== "win32";
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function killTree({ pid }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (HAS_GROUPS) process.kill(-pid, "SIGKILL");
    else spawn("taskkill", ["/pid", String(pid), "/t", "/f"], { stdio: "ignore" }).on("error", () => {});
  } catch {
    // It has ended already.
  }
}

/** A program in a group of its own misses the terminal's Ctrl-C, so doclift ends it as it ends itself. */
const running = new Set<() => void>();

function endAll(): void {
  for (const end of running) end();
}

function onSignal(signal: NodeJS.Signals): void {
  endAll();
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}

function listen(how: "on" | "off"): void {
  process[how]("exit", endAll);
  for (const signal of SIGNALS) process[how](signal, onSignal);
}

/** Runs a program with no shell, in an empty folder, and leaves nothing of it behind. It rejects if it cannot start. */
export function runProgram(argv: readonly string[], input: string, env: Environment, limits: Limits): Promise<Ran> {
  const [program = "", ...args] = argv;
  const cwd = mkdtempSync(join(tmpdir(), "doclift-"));
  const child = spawn(program, args, { cwd, env: { ...env, PWD: cwd, OLDPWD: undefined }, detached: HAS_GROUPS });
  const [out, err]: [Buffer[], Buffer[]] = [[], []];
  let [outBytes, errBytes] = [0, 0];
  let passed: keyof Limits | undefined;
  const stopAt = (limit: keyof Limits): void => {
    passed ??= limit;
    killTree(child);
  };
  let timer = setTimeout(() => stopAt("seconds"), limits.seconds * 1000);
  const end = (): void => {
    clearTimeout(timer);
    if (child.exitCode === null && child.signalCode === null) killTree(child);
    if (running.delete(end) && running.size === 0) listen("off");
    try {
      rmSync(cwd, { recursive: true, force: true, maxRetries: 2 });
    } catch {
      // The reply is worth more than a temporary folder.
    }
  };
  if (running.add(end).size === 1) listen("on");

  child.stdout.on("data", (chunk: Buffer) => {
    outBytes += chunk.length;
    if (outBytes > limits.bytes) stopAt("bytes");
    else out.push(chunk);
  });
  child.stderr.on("data", (chunk: Buffer) => {
    if (errBytes < STDERR_BYTES) err.push(chunk);
    errBytes += chunk.length;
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
