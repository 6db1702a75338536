import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isOverlong, MOST_REPLY_BYTES } from "../../records/overlong.js";
import { openBytes } from "../../tables/bytes.js";
import { decodeText } from "../../tables/text.js";
import { distinct, groupBy } from "../../util/collections.js";
import { listSome } from "../../util/errors.js";
import { listFolder, writeFileAtomic } from "../../util/files.js";
import { compareText, sha256 } from "../../util/hash.js";
import { boundedLines } from "../bounded.js";
import type { Occasion, Prompt } from "../model.js";
import { entriesOf, type MarkedReply, replyMarker } from "./markers.js";
import { blankReplies, promptsText, type Unanswered } from "./prompts-file.js";

export const PROMPTS_FILE = "prompts.md";
/** The id of every prompt ever written here, which tells a reply to an earlier prompt from a mistyped one. */
const ISSUED_FILE = ".issued";
const REPLIES_FILE = /^replies.*\.(?:md|txt)$/i;
const DOCS_FILE = /^docs-[0-9a-f]{12}\.md$/;

type Filed = MarkedReply & { file: string };
const placeOf = ({ file, line }: Filed): string => `${file}, line ${line}`;

/** Removes the prompts and docs that doclift wrote, but for those named. Replies are never touched. */
export function tidy(path: string, keep: ReadonlySet<string> = new Set()): void {
  for (const name of listFolder(path)) {
    if ((name === PROMPTS_FILE || DOCS_FILE.test(name)) && !keep.has(name)) rmSync(join(path, name), { force: true });
  }
}

/** One folder of an exchange: the replies that it holds, and the prompts that lack one. */
export class Folder {
  readonly path: string;
  readonly #warn: (message: string) => void;
  readonly #asked = new Set<string>();
  readonly #unanswered = new Map<string, Unanswered>();
  /** Docs that are not yet on disk, with their files' names. */
  readonly #unwritten = new Map<string, string>();
  /** Read at the first question after each `write`. */
  #entries: Promise<Map<string, Filed[]>> | undefined;
  #read: Filed[] = [];
  #replies = "";

  constructor(path: string, warn: (message: string) => void) {
    this.path = path;
    this.#warn = warn;
  }

  async #readReplies(): Promise<Map<string, Filed[]>> {
    this.#read = [];
    for (const file of listFolder(this.path).filter((name) => REPLIES_FILE.test(name))) {
      const path = join(this.path, file);
      const lines = boundedLines(decodeText(path, await openBytes(path)), MOST_REPLY_BYTES);
      const { entries, isBlank } = await entriesOf(lines);
      if (entries.length === 0 && !isBlank) {
        this.#warn(`${path} holds no reply. Start each with the line "${replyMarker("ID")}".`);
      }
      this.#read = this.#read.concat(entries.map((entry) => ({ ...entry, file })));
    }
    return groupBy(this.#read, ({ id }) => id);
  }

  #docsFile(docs: string): string {
    const name = this.#unwritten.get(docs) ?? `docs-${sha256(docs).slice(0, 12)}.md`;
    this.#unwritten.set(docs, name);
    return name;
  }

  /** The reply to a prompt, other than a refused one. Without one, the prompt is kept for `write`. */
  async replyTo(
    id: string,
    { system, docs, question }: Prompt,
    { refused, views }: Pick<Occasion, "refused" | "views">,
  ): Promise<string | undefined> {
    this.#entries ??= this.#readReplies();
    // An overlong reply is stored without its text, so it cannot be named as the refused one.
    const isRefused = (text: string): boolean => text === refused || (refused !== undefined && isOverlong(text));
    const given = ((await this.#entries).get(id) ?? []).filter(({ text }) => text !== "" && !isRefused(text));
    const texts = distinct(given.map(({ text }) => text));
    this.#asked.add(id);
    if (texts.length === 1) {
      this.#unanswered.delete(id);
      return texts[0];
    }
    if (texts.length > 1) {
      const places = given.map(placeOf).join("; ");
      this.#warn(`${this.path}: the prompt ${id} has replies that differ (${places}), so none is taken. Keep one.`);
    }
    const files = (views ?? (docs === null ? [] : [docs])).map((text) => this.#docsFile(text));
    this.#unanswered.set(id, { id, system, docs: files, isTurn: views !== undefined, question });
    return undefined;
  }

  #checkIds(): void {
    const path = join(this.path, ISSUED_FILE);
    const issued = new Set(existsSync(path) ? readFileSync(path, "utf8").split(/\s+/) : []);
    issued.delete("");
    const known = new Set([...issued, ...this.#asked]);
    if (known.size > issued.size) writeFileAtomic(path, `${distinct(known).join("\n")}\n`);
    const strays = this.#read.filter(({ id, text }) => text !== "" && !known.has(id));
    if (strays.length === 0) return;
    const places = listSome(strays.map((entry) => `"${entry.id}" (${placeOf(entry)})`));
    this.#warn(`${this.path}: no prompt of this folder has the id ${places}. Copy each id from ${PROMPTS_FILE}.`);
  }

  /** A file that has a blank for every prompt, else a new one: an answerer who rewrites it then loses no reply. */
  #repliesFile(prompts: readonly Unanswered[]): string {
    const blanks = groupBy(
      this.#read.filter(({ text }) => text === ""),
      ({ file }) => file,
    );
    for (const [file, entries] of blanks) {
      const ids = new Set(entries.map(({ id }) => id));
      if (prompts.every(({ id }) => ids.has(id))) return file;
    }
    let file = "replies.md";
    for (let number = 2; existsSync(join(this.path, file)); number++) file = `replies-${number}.md`;
    writeFileSync(join(this.path, file), blankReplies(prompts), { flag: "wx" });
    return file;
  }

  #writeFiles(): void {
    // In the order of their ids, which says nothing of the tasks.
    const prompts = [...this.#unanswered.values()].sort((a, b) => compareText(a.id, b.id));
    mkdirSync(this.path, { recursive: true });
    this.#checkIds();
    for (const [docs, name] of this.#unwritten) {
      const [path, text] = [join(this.path, name), `${docs}\n`];
      if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileAtomic(path, text);
    }
    this.#unwritten.clear();
    if (prompts.length > 0) {
      this.#replies = this.#repliesFile(prompts);
      writeFileAtomic(join(this.path, PROMPTS_FILE), promptsText(prompts, this.#replies));
    }
    tidy(this.path, new Set(prompts.flatMap(({ docs }) => [PROMPTS_FILE, ...docs])));
  }

  /** Brings the files up to date, and says how many prompts wait and where their replies go. */
  write(): { prompts: number; replies: string } {
    if (this.#entries) this.#writeFiles();
    [this.#entries, this.#read] = [undefined, []];
    return { prompts: this.#unanswered.size, replies: join(this.path, this.#replies) };
  }
}
