import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const FLUSH_BYTES = 1 << 20;

/** Lines kept on disk and read back by number, so that an import's memory does not grow with its text. */
export class Spool {
  readonly #file: number;
  readonly #starts = [0];
  #pending: string[] = [];
  #flushed = 0;

  constructor() {
    const path = join(tmpdir(), `doclift-${randomUUID()}`);
    this.#file = fs.openSync(path, "wx+", 0o600);
    // With its name gone, the file vanishes however the process ends.
    fs.rmSync(path);
  }

  get #size(): number {
    return this.#starts.at(-1) as number;
  }

  add(line: string): number {
    this.#pending.push(line);
    this.#starts.push(this.#size + Buffer.byteLength(line));
    if (this.#size - this.#flushed > FLUSH_BYTES) this.#flush();
    return this.#starts.length - 2;
  }

  read(number: number): string {
    const [start, end] = this.#starts.slice(number, number + 2) as [number, number];
    if (end > this.#flushed) this.#flush();
    const bytes = Buffer.allocUnsafe(end - start);
    fs.readSync(this.#file, bytes, 0, bytes.length, start);
    return bytes.toString();
  }

  close(): void {
    fs.closeSync(this.#file);
  }

  #flush(): void {
    fs.writeFileSync(this.#file, this.#pending.join(""));
    this.#pending = [];
    this.#flushed = this.#size;
  }
}
