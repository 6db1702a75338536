// Masked pages are traced back by taking their tags off. Masking them again would tie a stored scan to today's masker.
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Corpus, Page } from "../records/corpus.js";
import { pagePath, readPage } from "../records/corpus-store.js";
import type { TaskSet } from "../records/task.js";
import type { Workspace } from "../records/workspace.js";
import { anyTag } from "../tasks/masks/shown.js";
import { sha256 } from "../util/hash.js";

/** The pages that a task set's twins were asked on. They are stored only once a twin is asked. */
export class MaskedPages {
  readonly #workspace: Workspace;
  readonly #fetched: Map<string, Page>;
  readonly #tags: RegExp | undefined;
  readonly #sources = new Map<string, Page | undefined>();

  constructor(workspace: Workspace, { pages }: Corpus, { masks = [] }: Pick<TaskSet, "masks"> = {}) {
    this.#workspace = workspace;
    this.#fetched = new Map(pages.toReversed().map((page) => [page.hash, page]));
    // A tag is escaped where its name is.
    this.#tags = masks.length === 0 ? undefined : new RegExp(`\\\\{0,16}(?:${anyTag(masks)})`, "g");
  }

  untagged(text: string): string {
    return this.#tags ? text.replace(this.#tags, "") : text;
  }

  /** Undefined for a page that is not stored. */
  text(hash: string): string | undefined {
    return existsSync(join(this.#workspace.root, pagePath(hash))) ? readPage(this.#workspace, hash) : undefined;
  }

  /** The fetched page with this hash, or the one that it is a masked copy of. */
  source(hash: string): Page | undefined {
    if (this.#fetched.has(hash)) return this.#fetched.get(hash);
    if (!this.#sources.has(hash)) {
      const text = this.text(hash);
      this.#sources.set(hash, text === undefined ? undefined : this.#fetched.get(sha256(this.untagged(text))));
    }
    return this.#sources.get(hash);
  }
}
