import { createHash, randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { codeOf, InputError, messageOf } from "./errors.js";
import { compareText } from "./hash.js";
import { rename } from "./rename.js";

/** A hidden sibling of `path`. Readers skip names that start with a dot, so a killed writer leaves nothing visible. */
export function temporarySibling(path: string): string {
  return join(dirname(path), `.${basename(path)}.${process.pid}-${randomUUID().slice(0, 8)}.tmp`);
}

/** Replaces a file whole or not at all. */
export function writeFileAtomic(path: string, data: string | Uint8Array | Iterable<string>): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  const temporary = temporarySibling(path);
  try {
    const file = fs.openSync(temporary, "wx");
    try {
      for (const part of typeof data === "string" || data instanceof Uint8Array ? [data] : data) {
        fs.writeFileSync(file, part);
      }
      fs.fsyncSync(file);
    } finally {
      fs.closeSync(file);
    }
    rename(temporary, path);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

// JSON.stringify escapes only those surrogates that are unpaired. DuckDB refuses them.
const LONE_SURROGATE = /\\\\|\\ud[89a-f][0-9a-f]{2}/g;

export function toJson(value: unknown, indent?: number): string {
  const json = JSON.stringify(value, null, indent);
  return json.includes("\\ud") ? json.replace(LONE_SURROGATE, (found) => (found === "\\\\" ? found : "\uFFFD")) : json;
}

/** JSON to show or publish. `JSON.stringify` leaves DEL and the C1 controls raw, and a terminal obeys them. */
export function printableJson(value: unknown, indent = 2): string {
  return toJson(value, indent).replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);
}

export function parseJson(text: string, where: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw new InputError(`${where} is not valid JSON (${messageOf(error)}). Mend it, or restore it from a backup.`);
  }
}

export function readBytes(path: string): Buffer {
  try {
    return fs.readFileSync(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT") throw new InputError(`${path} does not exist. Check the path.`);
    if (codeOf(error) === "EISDIR") throw new InputError(`${path} is a folder. Name a file.`);
    throw error;
  }
}

/** The visible names in a folder, sorted; none where the folder is absent. */
export function listFolder(folder: string): string[] {
  try {
    return fs
      .readdirSync(folder)
      .filter((name) => !name.startsWith("."))
      .sort(compareText);
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return [];
    throw error;
  }
}

/** Changes whenever the file does, and in any copy of it. Unlike mtime, ctime cannot be set. */
export function fingerprint(path: string): string | undefined {
  const stat = fs.statSync(path, { throwIfNoEntry: false });
  return stat?.isFile() ? `${stat.size}:${stat.mtimeMs}:${stat.ctimeMs}` : undefined;
}

/** The SHA-256 of a file of any size. */
export function hashFile(path: string): string {
  const hash = createHash("sha256");
  const file = fs.openSync(path, "r");
  try {
    const chunk = Buffer.allocUnsafe(Math.min(1 << 20, fs.fstatSync(file).size + 1));
    for (let size = fs.readSync(file, chunk); size > 0; size = fs.readSync(file, chunk))
      hash.update(chunk.subarray(0, size));
  } finally {
    fs.closeSync(file);
  }
  return hash.digest("hex");
}
