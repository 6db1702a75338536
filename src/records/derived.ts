// What pure functions made of an API's docs, so that a rescan need not derive it again. It is a cache, and no record:
// an entry serves only the same code and the same inputs, and a file that is absent or damaged is empty.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { deserialize, serialize } from "node:v8";
import { compareText, sha256 } from "../util/hash.js";
import { packageRoot } from "../util/package.js";
import { slug } from "./ids.js";
import { cachePath, type Workspace } from "./workspace.js";

const HASH_LENGTH = 64;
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

function keyPart(_name: string, value: unknown): unknown {
  if (typeof value === "string") return value.length > LONGEST_INLINE ? { text: sha256(value) } : value;
  if (typeof value === "function" || value instanceof Map || value instanceof Set || value instanceof RegExp) {
    throw new TypeError("Only plain data can name what is derived from it.");
  }
  return value;
}

type Entries = Map<string, Buffer>;

function readEntries(path: string): Entries {
  try {
    const bytes = readFileSync(path);
    const body = bytes.subarray(HASH_LENGTH);
    return bytes.toString("latin1", 0, HASH_LENGTH) === sha256(body) ? deserialize(body) : new Map();
  } catch {
    return new Map();
  }
}

/** One kind of result for one API. Only what the latest run asked for is kept. */
export class Derived<T> {
  readonly #path: string;
  readonly #earlier: Entries;
  readonly #used: Entries = new Map();

  constructor(workspace: Workspace, api: string, kind: string) {
    this.#path = cachePath(workspace, "derived", slug(api), kind);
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
    const body = serialize(this.#used);
    try {
      mkdirSync(dirname(this.#path), { recursive: true });
      writeFileSync(this.#path, Buffer.concat([Buffer.from(sha256(body)), body]));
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

export function reuseIn(workspace: Workspace, api: string): Reuse {
  return async (derive, ...inputs) => {
    const derived = new Derived<Awaited<ReturnType<typeof derive>>>(workspace, api, derive.name);
    const { earlier, keep } = derived.at(inputs);
    const result = earlier ?? keep(await derive(...inputs));
    derived.save();
    return result;
  };
}
