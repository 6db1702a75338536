import { setMaxListeners } from "node:events";
import pLimit from "p-limit";
import type { Corpus } from "../../records/corpus.js";
import type { Workspace } from "../../records/workspace.js";
import { type Progress, SILENT } from "../../util/progress.js";
import { addCorpus, type Draft } from "../store.js";
import type { Company } from "./net/host.js";
import type { FetchOptions } from "./options.js";

const SITES_AT_ONCE = 8;
/** Bounds the requests that a stopped run has wasted, and the age of docs by the time they are quizzed. */
const MOST_AHEAD = 24;

/**
 * Fetches the sites of a list side by side, before their turn. Those on one host go one after another.
 * A corpus is stored only when it is taken, so the workspace grows in the order of the list.
 */
export class FetchAhead {
  readonly #workspace: Workspace;
  readonly #sites: readonly FetchOptions[];
  readonly #isDue: (api: string) => boolean;
  readonly #stop = new AbortController();
  readonly #company: Company = { paces: new Map(), signal: this.#stop.signal };
  readonly #limit = pLimit(SITES_AT_ONCE);
  readonly #drafts = new Map<number, Promise<Draft | undefined>>();
  readonly #lastOfHost = new Map<string, Promise<unknown>>();
  #next = 0;
  #awaited: { at: number; progress: Progress } | undefined;

  /** `isDue` says whether an API is expected to be taken. */
  constructor(workspace: Workspace, sites: readonly FetchOptions[], isDue: (api: string) => boolean) {
    this.#workspace = workspace;
    this.#sites = sites;
    this.#isDue = isDue;
    setMaxListeners(0, this.#stop.signal);
  }

  async #read(at: number): Promise<Draft> {
    const { draftCorpus } = await import("./corpus.js");
    const site = this.#sites[at] as FetchOptions;
    const progress: Progress = {
      step: (...step) => (this.#awaited?.at === at ? this.#awaited.progress.step(...step) : undefined),
      warn: (message) => (site.progress ?? SILENT).warn(message),
    };
    return draftCorpus(this.#workspace, { ...site, progress }, this.#company);
  }

  #start(at: number, isTaken: boolean): void {
    const { url, api } = this.#sites[at] as FetchOptions;
    const host = URL.parse(url)?.host ?? "";
    const read = (): Promise<Draft> | undefined => (isTaken || this.#isDue(api) ? this.#read(at) : undefined);
    const draft = Promise.resolve(this.#lastOfHost.get(host)).then(() => this.#limit(read));
    // A fault waits for whoever takes the site.
    const ended = draft.then(
      () => {},
      () => {},
    );
    this.#drafts.set(at, draft);
    this.#lastOfHost.set(host, ended);
  }

  /** Stores and returns the corpus of the site at this place in the list. */
  async take(at: number, progress: Progress): Promise<Corpus> {
    this.#awaited = { at, progress };
    const end = Math.min(this.#sites.length, at + 1 + MOST_AHEAD);
    for (this.#next = Math.max(this.#next, at); this.#next < end; this.#next++) {
      this.#start(this.#next, this.#next === at);
    }
    const early = this.#drafts.get(at);
    this.#drafts.delete(at);
    const draft = (await early) ?? (await this.#read(at));
    return addCorpus(this.#workspace, draft);
  }

  /** Ends the fetches that nobody took. */
  async close(): Promise<void> {
    this.#stop.abort();
    await Promise.all(this.#lastOfHost.values());
  }
}
