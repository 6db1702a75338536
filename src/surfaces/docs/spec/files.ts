import { isObject } from "../../../util/objects.js";
import { resolveLink } from "../page/content.js";
import { redact } from "../redact.js";
import { type Node, parsePart } from "./document.js";

/** Where a description lies, and the text of the other files that it refers to, by address. */
export interface Surroundings {
  url?: string;
  parts?: Record<string, string>;
}

interface File {
  url: string | undefined;
  root: unknown;
  anchors: Map<string, Node>;
}

function decode(token: string): string {
  try {
    return decodeURIComponent(token);
  } catch {
    return token;
  }
}

function pointTo(root: unknown, pointer: string): unknown {
  let at = root;
  for (const token of pointer.split("/").slice(1)) {
    const key = decode(token).replaceAll("~1", "/").replaceAll("~0", "~");
    at = typeof at === "object" && at !== null && Object.hasOwn(at, key) ? (at as Node)[key] : undefined;
  }
  return at;
}

/** The files of one description. It opens nothing: a file that it was not given is only noted as wanted. */
export class Files {
  readonly wanted = new Set<string>();
  readonly #parts: Map<string, string>;
  readonly #opened = new Map<string, File>();
  /** The file that each `$ref` stands in. */
  readonly #homes = new Map<Node, File>();

  constructor(root: Node, { url, parts = {} }: Surroundings) {
    this.#parts = new Map(Object.entries(parts).map(([address, text]) => [redact(address), text]));
    this.#add(url, root);
  }

  #add(url: string | undefined, root: unknown): File {
    const file: File = { url, root, anchors: new Map() };
    if (url) this.#opened.set(redact(url), file);
    const nodes = new Set([root]);
    for (const node of nodes) {
      if (isObject(node) && typeof node.$ref === "string") this.#homes.set(node, file);
      if (isObject(node) && typeof node.$anchor === "string") file.anchors.set(node.$anchor, node);
      for (const child of Object.values(node ?? {})) if (typeof child === "object") nodes.add(child);
    }
    return file;
  }

  #open(address: string, from: File): File | undefined {
    const url = resolveLink(address, from.url);
    if (!url) return undefined;
    // Stored addresses have lost their secrets.
    const [opened, text] = [this.#opened.get(redact(url)), this.#parts.get(redact(url))];
    if (opened || text !== undefined) return opened ?? this.#add(url, parsePart(text ?? ""));
    this.wanted.add(url);
    return undefined;
  }

  /** What the node's `$ref` points to, if anything. */
  target(node: Node): unknown {
    const home = this.#homes.get(node);
    if (!home) return undefined;
    const [address = "", fragment = ""] = String(node.$ref).split("#");
    const file = address === "" ? home : this.#open(address, home);
    return fragment === "" || fragment.startsWith("/") ? pointTo(file?.root, fragment) : file?.anchors.get(fragment);
  }
}
