import { type Command, CommanderError } from "commander";
import { openWorkspace, type Workspace } from "../../src/records/workspace.js";
import { codeOf, DocliftError, InputError, messageOf } from "../../src/util/errors.js";
import { printableJson } from "../../src/util/files.js";
import type { Progress } from "../../src/util/progress.js";
import { terminalProgress } from "./progress.js";
import { type Output, printable } from "./terminal.js";

export interface Io {
  stdout: Output;
  stderr: Output;
  env: Record<string, string | undefined>;
}

const SYSTEM_ADVICE: Record<string, string> = {
  ENOSPC: "The disk is full. Free some space and run the command again; what was stored before is intact.",
  EDQUOT: "The disk quota is used up. Free some space and run the command again; what was stored before is intact.",
  EFBIG: "A file reached the system's size limit. Raise it and run the command again.",
  EACCES: "Check the file's permissions.",
  EPERM: "Check the file's permissions.",
  EROFS: "Work on a copy in a folder that can be written to.",
  ENOENT: "Check the path.",
  ENOTDIR: "Check the path.",
  EISDIR: "Check the path.",
  EEXIST: "Check the path.",
};

function explain(error: unknown): { message: string; exitCode: number } {
  if (error instanceof DocliftError) return { message: error.message, exitCode: error.exitCode };
  if (error instanceof CommanderError) return { message: error.message.replace(/^error: /, ""), exitCode: 2 };
  // DuckDB's errors have no code.
  const code = /No space left on device/.test(messageOf(error)) ? "ENOSPC" : codeOf(error);
  const advice = SYSTEM_ADVICE[code ?? ""] ?? "This looks like a bug in doclift; DOCLIFT_DEBUG=1 shows where it arose.";
  return { message: `${messageOf(error)}\n${advice}`, exitCode: 2 };
}

/** What a command needs from its surroundings: the workspace, the streams and the exit code. */
export class Context {
  exitCode = 0;
  readonly io: Io;
  readonly progress: Progress & { clear(): void };
  readonly #program: Command;
  #printed = false;

  constructor(program: Command, io: Io) {
    this.#program = program;
    this.io = io;
    this.progress = terminalProgress(io.stderr);
  }

  get folder(): string {
    return this.#program.opts<{ C: string }>().C;
  }

  get json(): boolean {
    return this.#program.opts<{ json?: boolean }>().json === true;
  }

  /** The clock. `SOURCE_DATE_EPOCH` stops it, for reproducible files. */
  readonly now = (): Date => {
    const epoch = this.io.env.SOURCE_DATE_EPOCH;
    if (!epoch) return new Date();
    if (!/^\d{1,11}$/.test(epoch)) throw new InputError(`SOURCE_DATE_EPOCH is "${epoch}". Give whole seconds.`);
    return new Date(Number(epoch) * 1000);
  };

  workspace(): Workspace {
    return openWorkspace(this.folder, { now: this.now });
  }

  /** Prints the command's result: as JSON with `--json`, else as the text for people. */
  print(result: unknown, text: () => string): void {
    this.progress.clear();
    this.#printed = true;
    this.io.stdout.write(`${this.json ? printableJson(result) : printable(text())}\n`);
  }

  /** Reports an error and returns its exit code. */
  fail(error: unknown): number {
    const failure = explain(error);
    this.progress.clear();
    if (!(error instanceof CommanderError)) this.io.stderr.write(`doclift: ${printable(failure.message)}\n`);
    if (this.io.env.DOCLIFT_DEBUG && error instanceof Error) this.io.stderr.write(`${error.stack}\n`);
    if (this.json && !this.#printed) this.print({ error: failure }, () => "");
    return failure.exitCode;
  }
}
