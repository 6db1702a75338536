// The variants share most of their prompts. Each is asked once.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { type Model, type Occasion, PENDING, type Prompt, type Role, type Waiting } from "../../../models/model.js";
import { QUIZ_ROLES } from "../../../quiz/occasion.js";
import { readCells } from "../../../records/artifacts.js";
import { FORMAT, formatSchema } from "../../../records/format.js";
import { readRecord, writeRecord } from "../../../records/record-file.js";
import type { Call } from "../../../records/trace.js";
import type { Workspace } from "../../../records/workspace.js";
import { hashOf, sha256 } from "../../../util/hash.js";

const ROLES: readonly Role[] = [...QUIZ_ROLES, "author", "confirmer"];
const FREE = { usage: { input: 0, cached: 0, output: 0 }, attempts: 0 };

/** The exchange's folder that each prompt was first written to, and where its reply will lie. */
const routesSchema = z.object({ format: formatSchema, folders: z.record(z.string(), z.string()) });

type Sent = Pick<Call, "system" | "docs" | "question" | "parameters">;

const keyOf = (model: string, replicate: number | undefined, { system, docs, question, parameters }: Sent): string =>
  hashOf([model, replicate ?? null, system, docs, question, parameters ?? null]).slice(0, 20);

export class Replies {
  /** Calls that an earlier reply stood in for. */
  reused = 0;
  readonly #known = new Map<string, Pick<Call, "reply" | "stop" | "servedModel">>();
  readonly #path: string;
  readonly #routes: Map<string, string>;
  readonly #folders = new Set<string>();
  /** Many prompts in a row show the same docs, which may be megabytes. */
  #last = { docs: "", hash: sha256("") };

  constructor(lab: Workspace) {
    this.#path = join(lab.root, "routes.json");
    this.#routes = new Map(existsSync(this.#path) ? Object.entries(readRecord(this.#path, routesSchema).folders) : []);
  }

  /** Takes in a scan's valid answers. */
  learn(workspace: Workspace, scan: string): void {
    for (const { model, replicate, outcome, trace } of readCells(workspace, scan).values()) {
      for (const call of outcome === "invalid" ? [] : (trace?.calls ?? [])) {
        const [key, { reply, stop, servedModel }] = [keyOf(model, replicate, call), call];
        if (!this.#known.has(key)) this.#known.set(key, { reply, stop, servedModel });
      }
    }
  }

  #key({ name, parameters }: Model, { docs, ...rest }: Prompt, { replicate }: Partial<Occasion> = {}): string {
    if (docs !== null && docs !== this.#last.docs) this.#last = { docs, hash: sha256(docs) };
    return keyOf(name, replicate, { ...rest, docs: docs === null ? null : this.#last.hash, parameters });
  }

  /**
   * The model as one variant asks it. An exchange's folder says nothing of the edit, and holds one variant's docs,
   * since a reader who saw the others would know what was deleted. Prompts without docs share a folder.
   */
  serving(model: Model, variant: string, api: string): Model {
    const folderOf = (name: string): string =>
      `experiment-${sha256(`${this.#path.split(/[\\/]/).at(-2)} ${name}`).slice(0, 8)}`;
    const [own, closed] = [folderOf(variant), folderOf(`closed ${api}`)];
    this.#folders.add(own).add(closed);
    const { batches: _batches, waiting, ...rest } = model;
    return {
      ...rest,
      ask: async (prompt, options = {}) => {
        const { occasion } = options;
        const key = this.#key(model, prompt, occasion);
        const known = this.#known.get(key);
        if (known && known.reply !== occasion?.refused) {
          this.reused++;
          return { ...known, ...FREE };
        }
        if (!waiting || !occasion) return model.ask(prompt, options);
        const folder = this.#routes.get(key) ?? (prompt.docs === null ? closed : own);
        this.#routes.set(key, folder);
        return model.ask(prompt, { ...options, occasion: { ...occasion, api: folder } });
      },
    };
  }

  /** Writes every variant's prompts. Where all were asked, files from earlier rounds are stale and go. */
  write(models: readonly Model[], isComplete: boolean): Waiting[] {
    if (this.#routes.size > 0) {
      writeRecord(this.#path, routesSchema, { format: FORMAT, folders: Object.fromEntries(this.#routes) });
    }
    const folders = new Set([...this.#folders, ...this.#routes.values()]);
    return models.flatMap((model) => {
      for (const api of isComplete ? this.#folders : []) model.waiting?.({ api, roles: ROLES });
      return model.waiting?.().filter(({ api }) => folders.has(api)) ?? [];
    });
  }
}

/** For a dry run: a model that is never called. */
export const unasked = (config: Omit<Model, "ask">): Model => ({ ...config, ask: async () => PENDING });
