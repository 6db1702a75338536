import type { Contract } from "../../records/contract.js";
import type { Corpus, Page, Receipt } from "../../records/corpus.js";
import { readCorpus, readDocs, readPage } from "../../records/corpus-store.js";
import type { Need } from "../../records/needs.js";
import type { Scan } from "../../records/scan.js";
import { type Citation, questionsOf, type Task, type TaskSet } from "../../records/task.js";
import { contractOfSet, standingNeeds, standingTaskSet, tasksById } from "../../records/task-store.js";
import type { Call, Passage } from "../../records/trace.js";
import type { Workspace } from "../../records/workspace.js";
import { isLost } from "../../surfaces/docs/net/miss.js";
import { unfetchedPages } from "../../surfaces/docs/unfetched.js";
import { remembered } from "../../util/collections.js";
import { overlaps } from "../../util/span.js";
import { editOf, type Hunk, hunksBetween, likeliest } from "./edits.js";
import { flatten, unordered } from "./order.js";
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

/** How often a text holds the words, other than within longer ones. */
function timesIn(text: string, words: string): number {
  const joins = (outer: string, inner: string): boolean => /\w/.test(outer) && /\w/.test(inner);
  let times = 0;
  for (let at = words ? text.indexOf(words) : -1; at >= 0; at = text.indexOf(words, at + words.length)) {
    if (!joins(text.charAt(at - 1), words.charAt(0)) && !joins(text.charAt(at + words.length), words.slice(-1)))
      times++;
  }
  return times;
}

/** The docs, contracts and tasks of two scans of one API, and the edits between them. */
export class DocsPair {
  readonly corpus: Both<Corpus>;
  readonly taskSet: Both<TaskSet | undefined>;
  readonly contract: Both<Contract | undefined>;
  readonly needs: Both<Need[]>;
  readonly #tasks: Both<Map<string, Task>>;
  readonly #wholes = new Map<SideName, string>();
  readonly #shifts = new Map<string, number>();
  readonly #missed = new Map<string, boolean>();
  readonly #naming = new Map<string, Edit | null>();
  readonly #workspace: Workspace;
  readonly #origins: string[];
  readonly #texts = new Map<string, string>();
  #reordered: boolean | undefined;
  #hunks: (Hunk & { pages: Both<string | undefined> })[] | undefined;

  /** Undefined unless both scans fetched docs, as imports do not. */
  static of(workspace: Workspace, api: string, scans: Both<Scan>): DocsPair | undefined {
    return scans.before.corpus && scans.after.corpus ? new DocsPair(workspace, api, scans) : undefined;
  }

  private constructor(workspace: Workspace, api: string, scans: Both<Scan>) {
    this.#workspace = workspace;
    this.corpus = both((side) => readCorpus(workspace, api, scans[side].corpus as string));
    this.taskSet = both((side) => standingTaskSet(workspace, scans[side]));
    this.contract = both((side) => this.taskSet[side] && contractOfSet(workspace, this.taskSet[side]));
    this.needs = both((side) => standingNeeds(workspace, scans[side]));
    this.#tasks = both((side) => tasksById(this.taskSet[side]));
    const urls = SIDES.map((side) => this.corpus[side].url).filter((url) => URL.canParse(url));
    // The made-up address of a server or program has the origin "null".
    const origins = urls.map((url) => new URL(url).origin).filter((origin) => origin !== "null");
    this.#origins = origins.sort((a, b) => b.length - a.length);
  }

  /** Text less the sites' origins, so that a preview served at another host or port is no edit. */
  readonly portable = (text: string): string =>
    this.#origins.reduce((rest, origin) => rest.replaceAll(origin, ""), text);

  task(side: SideName, id: string): Task | undefined {
    return this.#tasks[side].get(id);
  }

  /** The two versions were served at different origins. */
  get hasMoved(): boolean {
    return new Set(this.#origins).size > 1;
  }

  get edited(): boolean {
    return this.#allHunks().length > 0;
  }

  shownText(passages: readonly Passage[]): string {
    return this.portable(passages.map(({ page, start, end }) => this.#text(page).slice(start, end)).join("\n"));
  }

  /** What browsing turns showed last, links included. */
  viewedText(turns: readonly Call[]): string {
    return this.portable(turns.flatMap(({ views = [] }) => views.slice(-1).map((hash) => this.#text(hash))).join("\n"));
  }

  /** The two versions differ in nothing but order. */
  get reordered(): boolean {
    const content = (side: SideName): string => unordered(readDocs(this.#workspace, this.corpus[side]), this.portable);
    this.#reordered ??= this.edited && content("before") === content("after");
    return this.#reordered;
  }

  /** Whether some page of that side holds the quote, however it is wrapped. */
  says(side: SideName, quote: string): boolean {
    return timesIn(this.#whole(side), flatten(this.portable(quote))) > 0;
  }

  /** How many more times the later docs hold the words. Moving them changes nothing. */
  shift(words: string): number {
    const times = (side: SideName): number => timesIn(this.#whole(side), flatten(this.portable(words)));
    return remembered(this.#shifts, words, () => times("after") - times("before"));
  }

  /** Whether that side's fetch missed a page, or a spec's file, for a reason that is not the docs': an outage or a limit. */
  missed(side: SideName, url: string): boolean {
    return remembered(this.#missed, `${side} ${url}`, () => {
      const { pages, receipts, status } = this.corpus[side];
      const other = this.corpus[side === "before" ? "after" : "before"];
      const same = (address: string): boolean => this.portable(address) === this.portable(url);
      const receiptsOf = (addresses: string[]): Receipt[] => {
        const wanted = new Set(addresses.map(this.portable));
        return receipts.filter((each) => [each.url, ...each.redirects].some((at) => wanted.has(this.portable(at))));
      };
      const isKeptOut = (each: Receipt): boolean =>
        isLost(each) || each.status === null || each.outcome === "over-budget";
      if (status === "fetch-failed") return true;
      if (pages.some((page) => same(page.url))) {
        const files = other.pages.find((page) => same(page.url))?.files ?? [];
        return receiptsOf(files.map((file) => file.url)).some(isLost);
      }
      const aliases = other.receipts.filter(({ redirects }) => redirects.some(same)).map((each) => each.url);
      const own = receiptsOf([url, ...aliases]);
      // The only link to it may have been on a page that was lost.
      return own.length > 0 ? own.some(isKeptOut) : unfetchedPages(this.corpus[side]).length > 0;
    });
  }

  /** The edit to one of the cited passages, if there is one. A passage that only moved was not edited. */
  citedEdit(cited: Both<readonly Citation[]>): Edit | null {
    return this.editsTo(cited)();
  }

  /** As `citedEdit`. Given a name, it prefers an edit that holds it, also elsewhere, as in a schema that is shared. */
  editsTo(cited: Both<readonly Citation[]>): (name?: string) => Edit | null {
    const touching = this.#touching(both((side) => cited[side].filter(({ quote }) => this.shift(quote) !== 0)));
    // An operation's own section says more than its line in a table of contents.
    const size = ({ hunk }: { hunk: Hunk }): number => hunk.removed.length + hunk.added.length;
    const best =
      touching.find(({ touched }) => touched.before && touched.after) ??
      touching.toSorted((a, b) => size(b) - size(a))[0];
    const made = new Map<Hunk, Edit>();
    return (name) => {
      const holds = ({ removed, added }: Hunk): boolean =>
        timesIn(removed, name ?? "") + timesIn(added, name ?? "") > 0;
      const own = touching.find(({ hunk }) => holds(hunk));
      const elsewhere = (): Edit | null => {
        const hunk = this.#allHunks().find(holds);
        return hunk ? editOf(hunk) : null;
      };
      const other = own || name === undefined ? null : remembered(this.#naming, name, elsewhere);
      const chosen = own ?? best;
      return other ?? (chosen ? remembered(made, chosen.hunk, () => editOf(chosen.hunk, chosen.touched)) : null);
    };
  }

  /** Whether an edit wrote a line that the earlier docs lack and that passes the test. */
  wrote(test: (line: string) => boolean): boolean {
    return this.#allHunks().some(({ added }) =>
      added.split("\n").some((line) => test(line) && !this.says("before", line)),
    );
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
    return remembered(this.#texts, hash, () => readPage(this.#workspace, hash));
  }

  #whole(side: SideName): string {
    return remembered(this.#wholes, side, () =>
      this.corpus[side].pages.map(({ hash }) => flatten(this.portable(this.#text(hash)))).join("\n"),
    );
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
