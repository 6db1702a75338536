import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { type Contract, citedFormSchema, citedWaySchema, contractSchema, factSchema } from "./contract.js";
import { formatSchema } from "./format.js";
import { newCopy, standingCopy } from "./git.js";
import { hashSchema } from "./hash-schema.js";
import { slug } from "./ids.js";
import { appendLines, readLines } from "./lines.js";
import { withLock } from "./lock.js";
import { readRecord, writeRecord } from "./record-file.js";
import type { Surface } from "./surface.js";
import { citationSchema } from "./task.js";
import { callSchema } from "./trace.js";
import type { Workspace } from "./workspace.js";

/** No scan's folder can have this name, since a slug never starts with an underscore. */
export const CONTRACTS_FOLDER = "_contracts";

const pathIn = (workspace: Workspace, api: string, name: string): string =>
  join(workspace.root, "artifacts", CONTRACTS_FOLDER, slug(api), name);

export const contractPath = (workspace: Workspace, api: string, id: string): string =>
  standingCopy(pathIn(workspace, api, `${slug(id)}.json`));

export function writeContract(workspace: Workspace, contract: Contract): void {
  const path = contractPath(workspace, contract.api, contract.id);
  if (!existsSync(path)) writeRecord(newCopy(workspace.root, path, contract), contractSchema, contract);
}

export const readContract = (workspace: Workspace, api: string, id: string): Contract =>
  readRecord(contractPath(workspace, api, id), contractSchema);

/** One reply of an author or its confirmer. The same docs give the same prompts, so it is never paid for twice. */
const readingSchema = z.object({
  format: formatSchema,
  author: z.string().min(1),
  /** The author's docs budget, which shaped the prompt. */
  budget: z.int().min(1),
  role: z.enum(["author", "confirmer"]),
  /** Of the prompt, and of whether this is its second try. */
  prompt: hashSchema,
  at: z.iso.datetime(),
  /** The output limit, where the reply ran into it. */
  cutAt: z.int().min(1).optional(),
  ...callSchema.pick({ reply: true, stop: true, servedModel: true, usage: true }).shape,
});
export type Reading = z.output<typeof readingSchema>;

/** An alternative that the contract gained, because a passage permits an answer that had failed. */
const permitSchema = z.object({
  format: formatSchema,
  author: z.string().min(1),
  task: z.string().min(1),
  /** The task's question then. A further value is right only for the same one. */
  question: z.string(),
  citation: citationSchema,
  /** For a request: its operation, and further forms of it with the ways that they take. */
  request: z
    .object({ operation: z.string(), forms: z.array(citedFormSchema), ways: z.array(citedWaySchema) })
    .optional(),
  /** For any other task: a further right answer. */
  value: z.union([factSchema.shape.values.element, z.boolean()]).optional(),
});
export type Permit = z.output<typeof permitSchema>;

function journal<S extends z.ZodType>(name: string, schema: S) {
  const path = (workspace: Workspace, api: string, surface: Surface = "docs"): string =>
    pathIn(workspace, api, surface === "docs" ? name : `${surface}.${name}`);
  return {
    path,
    read: (workspace: Workspace, api: string, surface?: Surface): z.output<S>[] =>
      existsSync(path(workspace, api, surface)) ? [...readLines(path(workspace, api, surface), schema)] : [],
    add: (workspace: Workspace, api: string, records: z.input<S>[], surface?: Surface): Promise<void> =>
      withLock(workspace, `the ${name} of ${api}`, () => appendLines(path(workspace, api, surface), schema, records)),
  };
}

export const readings = journal("readings.jsonl", readingSchema);
export const permits = journal("permits.jsonl", permitSchema);
