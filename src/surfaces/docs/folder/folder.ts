import { readFileSync, realpathSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, extname } from "node:path";
import { unescape as decodePercents } from "node:querystring";
import { InputError } from "../../../util/errors.js";
import { decompress, type Served, tooLarge } from "../net/transport.js";
import { baseOf } from "./base.js";
import { Files, type Found, fileMiss } from "./files.js";
import { encodePath, listingOf } from "./listing.js";
import { FOLDER_ORIGIN } from "./path.js";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".htm": "text/html",
  ".md": "text/markdown",
  ".mdx": "text/markdown",
  ".markdown": "text/markdown",
  ".json": "application/json",
  ".yaml": "application/yaml",
  ".yml": "application/yaml",
  ".xml": "application/xml",
  ".js": "text/javascript",
};
/** A file of such a name is the door to its whole folder. */
const DOORS = ["index.html", "llms.txt"];
const MOST_BYTES_FOR_BASE = 20_000_000;

const reply = (status: number, headers = {}, bytes: Buffer = Buffer.alloc(0)): Served => ({ status, headers, bytes });

/** A fault here gets its receipt when the file is asked for. */
function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** The files that may answer for a path, as static hosts and docs services choose them. */
function candidatesOf(path: string): string[] {
  if (path === "") return ["index.html"];
  const stem = path.replace(/\/$/, "");
  const pages = [".html", ".md", ".mdx"].map((extension) => stem + extension);
  if (stem === path) return [path, ...pages, ...(path.endsWith(".md") ? [`${path}x`] : [])];
  return [...["index.html", "index.md", "index.mdx", "README.md"].map((name) => path + name), ...pages];
}

/** Answers requests from a folder as a static host would, with no connection. */
export class Folder {
  readonly entry: URL;
  /** The docs are one file and what it links to. */
  readonly isAlone: boolean;
  readonly #files: Files;
  readonly #base: string;

  /** `origins` are those that the docs are published at. */
  constructor(path: string, workspace: string, origins: string[]) {
    const [real, own] = [realpathSync.native(path), realpathSync.native(workspace)];
    const name = statSync(real).isDirectory() ? "" : basename(real);
    if (real === own) {
      throw new InputError(
        "The docs folder is the workspace itself. Keep the workspace elsewhere, and name it with -C.",
      );
    }
    this.#files = new Files(name ? dirname(real) : real, own);
    if (name && !this.#files.find(name)) throw new InputError(`${path} is hidden, or is no regular file.`);
    this.isAlone = name !== "" && !DOORS.includes(name);
    this.#base = this.isAlone ? "/" : this.#findBase(origins);
    this.entry = new URL(FOLDER_ORIGIN + this.#base + encodePath(name));
  }

  #fileFor(path: string): (Found & { name: string }) | undefined {
    for (const name of candidatesOf(path)) {
      const found = this.#files.find(name);
      if (found && !found.isFolder) return { ...found, name };
    }
    return undefined;
  }

  #isFile(path: string): boolean {
    return [path, `${path}/`].some((each) => quietly(() => this.#fileFor(decodePercents(each))));
  }

  #findBase(origins: string[]): string {
    const textOf = (name: string): string => {
      const file = this.#fileFor(name);
      return file && file.size <= MOST_BYTES_FOR_BASE ? readFileSync(file.real, "utf8") : "";
    };
    const texts = [...DOORS, "sitemap.xml"].map((name) => quietly(() => textOf(name)) ?? "");
    return baseOf(texts, origins, (path) => this.#isFile(path));
  }

  /** Whether a URL, whatever its origin, has the path of a file here other than the home page. */
  holds(url: string): boolean {
    const { pathname } = new URL(url);
    const path = pathname.slice(this.#base.length);
    return pathname.startsWith(this.#base) && !/^(index\.html)?$/.test(path) && this.#isFile(path);
  }

  /** Rejects with a `Miss` where a file may not or cannot be read. */
  async answer({ pathname }: URL, maxBytes: number): Promise<Served> {
    const [asked, base] = [decodePercents(pathname), decodePercents(this.#base)];
    if (`${asked}/` === base) return reply(301, { location: this.#base });
    if (!asked.startsWith(base) || (this.isAlone && /^\/(robots\.txt|\.well-known\/)/.test(asked))) return reply(404);
    const path = asked.slice(base.length);
    const file = this.#fileFor(path);
    // A page's Markdown twin must not take the address of the page.
    const isFolder = !/(^|\/)$/.test(path) && this.#files.find(path)?.isFolder;
    if (isFolder && (!file || this.#files.find(`${path}/index.html`))) return reply(301, { location: `${pathname}/` });
    if (!file && (path !== "" || this.isAlone)) return reply(404);
    if (!file)
      return reply(200, { "content-type": "text/html; charset=utf-8" }, Buffer.from(listingOf(this.#files, maxBytes)));
    const headers = { "content-type": TYPES[extname(file.name).toLowerCase()] ?? "text/plain" };
    try {
      if (file.size > maxBytes) throw tooLarge(maxBytes, "");
      return reply(200, headers, await decompress(await readFile(file.real), "", maxBytes));
    } catch (error) {
      return { ...reply(200, headers), miss: fileMiss(error) };
    }
  }
}
