import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { codeOf, InputError, messageOf } from "../util/errors.js";
import { fileTooLarge, LIMITS, MB } from "./limits.js";

/** A stream whose beginning can be looked at first. `all` still starts with `head`. */
export interface Peeked<T> {
  head: T;
  all: AsyncGenerator<T>;
}

export async function peek<T extends { length: number }>(
  chunks: AsyncGenerator<T>,
  length: number,
  join: (parts: T[]) => T,
): Promise<Peeked<T>> {
  const parts: T[] = [];
  for (let size = 0; size < length; ) {
    const next = await chunks.next();
    if (next.done) break;
    parts.push(next.value);
    size += next.value.length;
  }
  const head = join(parts);
  async function* all(): AsyncGenerator<T> {
    try {
      yield head;
      yield* chunks;
    } finally {
      await chunks.return(undefined);
    }
  }
  return { head, all: all() };
}

async function* fileChunks(path: string): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT") throw new InputError(`${path} does not exist. Check the path.`);
    if (codeOf(error) === "EISDIR") throw new InputError(`${path} is a folder. Name a file.`);
    throw error;
  }
}

async function* gunzipped(path: string, chunks: AsyncGenerator<Buffer>): AsyncGenerator<Buffer> {
  let size = 0;
  try {
    // A failure on either side destroys the gunzip stream, and so reaches this loop.
    for await (const chunk of pipeline(chunks, createGunzip({ chunkSize: 1 << 16 }), () => {})) {
      size += chunk.length;
      if (size > LIMITS.streamBytes) {
        throw new InputError(`${path} unpacks to more than the limit of ${LIMITS.streamBytes / MB} MB. Split it.`);
      }
      yield chunk;
    }
  } catch (error) {
    if (!codeOf(error)?.startsWith("Z_")) throw error;
    throw new InputError(`${path} is a damaged gzip file (${messageOf(error)}). Copy or compress it again.`);
  }
}

export function startsWith(bytes: Buffer, hex: string): boolean {
  return bytes.toString("hex", 0, hex.length / 2) === hex;
}

/** A file's bytes, unpacked if it is gzipped. The file is read once, so it may be a pipe. */
export async function openBytes(path: string): Promise<Peeked<Buffer>> {
  const file = await peek(fileChunks(path), 1024, Buffer.concat);
  return startsWith(file.head, "1f8b") ? peek(gunzipped(path, file.all), 1024, Buffer.concat) : file;
}

/** Every chunk, for a format that cannot stream. */
export async function collect<T extends { length: number }>(path: string, chunks: AsyncIterable<T>): Promise<T[]> {
  const parts: T[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > LIMITS.wholeBytes) throw fileTooLarge(path);
    parts.push(chunk);
  }
  return parts;
}
