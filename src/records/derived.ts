// What pure functions made of an API's docs, so that a rescan need not derive it again. It is a cache, and no record:
// an entry serves only the same code and the same inputs, and a file that is absent, damaged or copied is empty.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { deserialize, serialize } from "node:v8";
import { fingerprint, writeFileAtomic } from "../util/files.js";
import { compareText, sha256 } from "../util/hash.js";
import { packageRoot } from "../util/package.js";
import { type Surface, surfaceSlug } from "./surface.js";
import { cachePath, type Workspace } from "./workspace.js";

/** A longer text is quicker to hash than to escape. */
const LONGEST_INLINE = 10_000;

let code: string | undefined;

/** A hash of Node's version, of package.json with its pins, and of the library's files as they run. */
function codeHash(): string {
  const library = fileURLToPath(new URL("..", import.meta.url));
  const files = readdirSync(library, { recursive: true, encoding: "utf8" })
    .filter((name) => /(?<!\.d)\.[jt]sx?$/.test(name))
    .sort(compareText)
    .map((name) => join(library, name));
  const hashes = [join(packageRoot(), "package.json"), ...files].map((file) => sha256(readFileSync(file)));
  return sha256([process.version, ...hashes].join());
}

function keyPart(this: Record<string, unknown>, name: string, value: unknown): unknown {
  // Vega-Lite gives every Set a toJSON, whose result is all that `value` shows.
  const given = this[name];
  if (typeof given === "function" || given instanceof Map || given instanceof Set || given instanceof RegExp) {
    throw new TypeError("Only plain data can name what is derived from it.");
  }
  return typeof value === "string" && value.length > LONGEST_INLINE ? { text: sha256(value) } : value;
}

type Entries = Map<string, Buffer>;

/** Anyone can work out a key. So a seal vouches for the one file that was written here, and for none that was brought. */
const sealOf = (path: string, bytes: Buffer): string => `${fingerprint(path)} ${sha256(bytes)}`;

function readEntries(path: string): Entries {
  try {
    // Reading a pipe or a device may never end.
    if (!fingerprint(path) || !fingerprint(`${path}.seal`)) return new Map();
    const bytes = readFileSync(path);
    return readFileSync(`${path}.seal`, "utf8") === sealOf(path, bytes) ? deserialize(bytes) : new Map();
  } catch {
    return new Map();
  }
}

/** One kind of result for one surface of an API. Only what the latest run asked for is kept. */
export class Derived<T> {
  readonly #path: string;
  readonly #earlier: Entries;
  readonly #used: Entries = new Map();

  constructor(workspace: Workspace, api: string, kind: string, surface: Surface = "docs") {
    this.#path = cachePath(workspace, "derived", surfaceSlug(api, surface), kind);
    this.#earlier = readEntries(this.#path);
  }

  /** The earlier result for these inputs, and the way to keep a new one. */
  at(inputs: unknown): { earlier: T | undefined; keep(result: T): T } {
    code ??= codeHash();
    const key = sha256(code + JSON.stringify(inputs, keyPart));
    const bytes = this.#earlier.get(key);
    if (bytes) this.#used.set(key, bytes);
    const keep = (result: T): T => {
      this.#used.set(key, serialize(result));
      return result;
    };
    return { earlier: bytes && deserialize(bytes), keep };
  }

  save(): void {
    if ([...this.#used.keys()].every((key) => this.#earlier.has(key))) return;
    const bytes = serialize(this.#used);
    try {
      writeFileAtomic(this.#path, bytes);
      writeFileAtomic(`${this.#path}.seal`, sealOf(this.#path, bytes));
    } catch {
      // A workspace that is read-only or full only loses time.
    }
  }
}

/** Calls a named function that depends on its inputs alone, or gives what it made of the same inputs last time. */
export type Reuse = <Inputs extends unknown[], T>(
  derive: (...inputs: Inputs) => Promise<T>,
  ...inputs: Inputs
) => Promise<T>;

export const afresh: Reuse = (derive, ...inputs) => derive(...inputs);

export function reuseIn(workspace: Workspace, api: string, surface?: Surface): Reuse {
  return async (derive, ...inputs) => {
    const derived = new Derived<Awaited<ReturnType<typeof derive>>>(workspace, api, derive.name, surface);
    const { earlier, keep } = derived.at(inputs);
    const result = earlier ?? keep(await derive(...inputs));
    derived.save();
    return result;
  };
}
