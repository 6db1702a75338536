import { type Command, CommanderError } from "commander";
import type { Progress, Workspace } from "../../src/index.js";
import { InputError, openWorkspace } from "../../src/lazy.js";
import { explain } from "../../src/print/failure.js";
import { printableJson } from "../../src/print/files.js";
import { terminalProgress } from "./progress.js";
import type { Output } from "./terminal.js";
import { printable } from "./terminal.js";

export interface Io {
  stdout: Output;
  stderr: Output;
  env: Record<string, string | undefined>;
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
    const failure =
      error instanceof CommanderError
        ? { message: error.message.replace(/^error: /, ""), exitCode: 2 }
        : explain(error);
    this.progress.clear();
    if (!(error instanceof CommanderError)) this.io.stderr.write(`doclift: ${printable(failure.message)}\n`);
    if (this.io.env.DOCLIFT_DEBUG && error instanceof Error) this.io.stderr.write(`${error.stack}\n`);
    if (this.json && !this.#printed) this.print({ error: failure }, () => "");
    return failure.exitCode;
  }
}
