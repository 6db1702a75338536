import type { Corpus, Page } from "../../records/corpus.js";
import { readCorpus, readPage } from "../../records/corpus-store.js";
import type { Scan } from "../../records/scan.js";
import { type Citation, questionsOf, type Task, type TaskSet } from "../../records/task.js";
import { standingTaskSet } from "../../records/task-store.js";
import type { Passage } from "../../records/trace.js";
import type { Workspace } from "../../records/workspace.js";
import { editOf, type Hunk, hunksBetween, likeliest, overlaps } from "./edits.js";
import type { Edit } from "./types.js";

export type SideName = "before" | "after";
export type Both<T> = Record<SideName, T>;
export const SIDES = ["before", "after"] as const;

export function both<T>(make: (side: SideName) => T): Both<T> {
  return { before: make("before"), after: make("after") };
}

export function citationsOf(task: Task | undefined): Citation[] {
  return (task ? questionsOf(task) : []).flatMap(({ citation, alsoCited = [] }) => [citation, ...alsoCited]);
}

/** The docs and tasks of two scans of one API, and the edits between them. */
export class DocsPair {
  readonly corpus: Both<Corpus>;
  readonly taskSet: Both<TaskSet | undefined>;
  readonly #workspace: Workspace;
  readonly #origins: string[];
  readonly #texts = new Map<string, string>();
  #hunks: (Hunk & { pages: Both<string | undefined> })[] | undefined;

  /** Undefined unless both scans fetched docs, as imports do not. */
  static of(workspace: Workspace, api: string, scans: Both<Scan>): DocsPair | undefined {
    return scans.before.corpus && scans.after.corpus ? new DocsPair(workspace, api, scans) : undefined;
  }

  private constructor(workspace: Workspace, api: string, scans: Both<Scan>) {
    this.#workspace = workspace;
    this.corpus = both((side) => readCorpus(workspace, api, scans[side].corpus as string));
    this.taskSet = both((side) => standingTaskSet(workspace, scans[side]));
    const urls = SIDES.map((side) => this.corpus[side].url).filter((url) => URL.canParse(url));
    this.#origins = urls.map((url) => new URL(url).origin).sort((a, b) => b.length - a.length);
  }

  /** Text less the sites' origins, so that a preview served at another host or port is no edit. */
  readonly portable = (text: string): string =>
    this.#origins.reduce((rest, origin) => rest.replaceAll(origin, ""), text);

  task(side: SideName, id: string): Task | undefined {
    return this.taskSet[side]?.tasks.find((task) => task.id === id);
  }

  get edited(): boolean {
    return this.#allHunks().length > 0;
  }

  shownText(passages: readonly Passage[]): string {
    return this.portable(passages.map(({ page, start, end }) => this.#text(page).slice(start, end)).join("\n"));
  }

  /** Whether some page of that side holds the quote, however it is wrapped. */
  says(side: SideName, quote: string): boolean {
    const flat = (text: string): string => this.portable(text).replace(/\s+/g, " ").trim();
    return this.corpus[side].pages.some(({ hash }) => flat(this.#text(hash)).includes(flat(quote)));
  }

  /** The edit to one of the cited passages, if there is one. */
  citedEdit(cited: Both<readonly Passage[]>): Edit | null {
    const touching = this.#touching(cited);
    const best = touching.find(({ touched }) => touched.before && touched.after) ?? touching[0];
    return best ? editOf(best.hunk, best.touched) : null;
  }

  /** Of the edits to the passages shown, the one nearest to the topic. */
  shownEdit(shown: Both<readonly Passage[]>, topic: string): Edit | null {
    const hunks = this.#touching(shown).map(({ hunk }) => hunk);
    const hunk = likeliest(hunks, topic);
    return hunk ? editOf(hunk) : null;
  }

  #touching(passages: Both<readonly Passage[]>): { hunk: Hunk; touched: Both<Passage | undefined> }[] {
    return this.#allHunks().flatMap((hunk) => {
      const touched = both((side) =>
        passages[side].find((each) => each.page === hunk.pages[side] && overlaps(hunk[side], each)),
      );
      return touched.before || touched.after ? { hunk, touched } : [];
    });
  }

  #text(hash: string): string {
    const text = this.#texts.get(hash) ?? readPage(this.#workspace, hash);
    this.#texts.set(hash, text);
    return text;
  }

  /** Pages are paired by address. One that only moved is no edit. */
  #allHunks(): (Hunk & { pages: Both<string | undefined> })[] {
    if (this.#hunks) return this.#hunks;
    const hashes = both((side) => new Set(this.corpus[side].pages.map(({ hash }) => hash)));
    const pages = both((side) => {
      const changed = this.corpus[side].pages.filter(({ hash }) => !hashes.before.has(hash) || !hashes.after.has(hash));
      return new Map<string, Page>(changed.map((page) => [this.portable(page.url), page]));
    });
    this.#hunks = [...new Set([...pages.after.keys(), ...pages.before.keys()])].flatMap((address) => {
      const page = both((side) => pages[side].get(address));
      const text = both((side) => (page[side] ? this.#text(page[side].hash) : ""));
      const hunks = hunksBetween((page.after ?? page.before)?.url ?? null, text.before, text.after, this.portable);
      return hunks.map((hunk) => ({ ...hunk, pages: both((side) => page[side]?.hash) }));
    });
    return this.#hunks;
  }
}
