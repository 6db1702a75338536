import { AuthorCalls, type CallOptions } from "../../../contract/author/calls.js";
import type { Model } from "../../../models/model.js";
import type { Setup } from "../../../pipeline/prepare.js";
import { listScans } from "../../../records/artifacts.js";
import type { Corpus } from "../../../records/corpus.js";
import { readCorpus, readDocs } from "../../../records/corpus-store.js";
import type { Scan } from "../../../records/scan.js";
import type { Workspace } from "../../../records/workspace.js";
import { type Seed, seededRandom } from "../../../stats/random.js";
import { type Made, makeContract } from "../../../tasks/make.js";
import { hashOf } from "../../../util/hash.js";
import { editDocs } from "./editing/docs.js";
import type { Edit, Site } from "./editing/edit.js";
import { copyReadings, labOf, openVariant, storeSite, variantsIn } from "./lab.js";
import { Replies } from "./replies.js";
import { CONTROL, type Variant, variantOf } from "./trial.js";

/** A scan whose docs are stored. */
export type Base = Scan & { api: string; corpus: string };

/** What stays the same for every API of one command. */
export interface DegradeDesign {
  setup: Setup<Model>;
  calls: CallOptions;
  edits: readonly Edit[];
  seed: Seed;
  brands: readonly string[];
}

/** A variant's stored docs and contract, with the models as it asks them. */
export interface Built {
  edit: string;
  planted: string | undefined;
  workspace: Workspace;
  corpus: Corpus;
  made: Made;
  calls: AuthorCalls;
  setup: Setup<Model>;
}

/** The variants of one scan's docs. */
export class Variants {
  readonly replies: Replies;
  /** Names the design in folders and records. */
  readonly id: string;
  readonly #home: Workspace;
  readonly #base: Base;
  readonly #design: DegradeDesign;
  readonly #stored: Workspace;
  readonly #lab: Workspace;

  /** With `scratch`, all is written there, and the workspace is only read. */
  constructor(home: Workspace, base: Base, design: DegradeDesign, scratch?: string) {
    [this.#home, this.#base, this.#design] = [home, base, design];
    this.#stored = labOf(home, base.id);
    this.#lab = scratch ? labOf({ ...home, root: scratch }, base.id) : this.#stored;
    const { setup, calls, seed } = design;
    const models = setup.models.map(({ name }) => name).sort();
    this.id = hashOf([models, setup.replicates, setup.digest, calls.author?.name ?? null, seed]).slice(0, 8);
    this.replies = new Replies(this.#lab);
    this.replies.learn(home, base.id);
    for (const variant of variantsIn(this.#stored)) {
      for (const { id } of listScans(variant)) this.replies.learn(variant, id);
    }
  }

  async #build(edit: string, site: Site, planted?: string): Promise<Built> {
    const { setup, calls: options } = this.#design;
    const { author, progress } = options;
    const workspace = openVariant(this.#home, this.#lab, edit, this.id);
    const corpus = storeSite(workspace, site);
    const serve = (model: Model): Model => this.replies.serving(model, `${edit} ${this.id}`, corpus.api);
    for (const from of author ? [this.#home, this.#stored] : []) await copyReadings(from, this.#lab, corpus.api);
    // With no author, stored readings would serve the control and not the edited pages.
    const calls = new AuthorCalls(author ? this.#lab : workspace, corpus.api, {
      ...options,
      author: author && "ask" in author ? serve(author) : author,
    });
    const made = await makeContract(workspace, corpus, setup.sources, { calls, progress });
    return { edit, planted, workspace, corpus, made, calls, setup: { ...setup, models: setup.models.map(serve) } };
  }

  /** The control and then each edit, one at a time. Edits read the control's contract, and so wait for it. */
  async *all(): AsyncGenerator<Built | Variant> {
    const { edits, seed, brands } = this.#design;
    const corpus = readCorpus(this.#home, this.#base.api, this.#base.corpus);
    const stored = readDocs(this.#home, corpus);
    // Specs are written and rendered again, as by any edit.
    const docs = editDocs(stored, { openapi: () => {} });
    const control = await this.#build(CONTROL, { corpus, docs });
    yield control;
    const { account, waits } = control.made;
    for (const edit of edits) {
      if (waits) {
        yield variantOf(edit.name, "unfinished", { note: "It waits for the control's contract." });
        continue;
      }
      const random = seededRandom(`${seed} ${edit.name} ${corpus.api}`);
      const edited = edit.apply({ corpus, docs, account, brands, random });
      if (typeof edited === "string") yield variantOf(edit.name, "not-applicable", { note: edited });
      else yield await this.#build(edit.name, { corpus, ...edited }, edited.planted);
    }
  }
}
