import { existsSync, rmSync } from "node:fs";
import { z } from "zod";
import type { Reply } from "../../models/model.js";
import { scanPath } from "../../records/artifacts.js";
import { FORMAT, formatSchema } from "../../records/format.js";
import { appendLines, readLines, writeLines } from "../../records/lines.js";
import { type Call, callSchema } from "../../records/trace.js";
import type { Workspace } from "../../records/workspace.js";
import { hashOf } from "../../util/hash.js";

const replySchema = callSchema.pick({
  reply: true,
  stop: true,
  servedModel: true,
  usage: true,
  checkUsage: true,
  attempts: true,
});
const turnSchema = z.object({ format: formatSchema, model: z.string(), key: z.string(), reply: replySchema });

type Sent = Pick<Call, "system" | "docs" | "question">;

/** Tells a cell's prompts apart. */
export const promptKey = ({ system, docs, question }: Sent): string => hashOf([system, docs, question]).slice(0, 20);

/** What a stored call got, without what it asked. */
export const replyOf = (call: Reply): Reply => replySchema.parse(call) as Reply;

/** The replies of a scan's browsing cells that have yet to end. Hold the scan's lock to change it. */
export class Journal {
  readonly #path: string;
  #replies: Map<string, Reply> | undefined;

  constructor(workspace: Workspace, scan: string) {
    this.#path = scanPath(workspace, scan, "turns.jsonl");
  }

  #turns(): z.output<typeof turnSchema>[] {
    return existsSync(this.#path) ? [...readLines(this.#path, turnSchema)] : [];
  }

  #read(): Map<string, Reply> {
    this.#replies ??= new Map(this.#turns().map(({ key, reply }) => [key, reply]));
    return this.#replies;
  }

  /** `cell` names the cell and its round. */
  get(cell: string, sent: Sent): Reply | undefined {
    if (this.#read().size === 0) return undefined;
    return this.#read().get(`${cell} ${promptKey(sent)}`);
  }

  add(model: string, cell: string, call: Call): void {
    const [key, reply] = [`${cell} ${promptKey(call)}`, replyOf(call)];
    this.#read().set(key, reply);
    appendLines(this.#path, turnSchema, [{ format: FORMAT, model, key, reply }], { durable: false });
  }

  /** Drops the turns of models whose cells have all ended, and so hold them. */
  forget(models: readonly string[]): void {
    const kept = this.#turns().filter(({ model }) => !models.includes(model));
    if (kept.length > 0) writeLines(this.#path, turnSchema, kept);
    else rmSync(this.#path, { force: true });
  }
}
