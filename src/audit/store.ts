import { existsSync } from "node:fs";
import { join } from "node:path";
import { didYouMean, InputError, listSome } from "../records/errors.js";
import { listFolder, readRecord } from "../records/files.js";
import { compareText } from "../records/hash.js";
import { slug } from "../records/ids.js";
import { readLines } from "../records/lines.js";
import { withLock } from "../records/lock.js";
import type { Workspace } from "../records/workspace.js";
import { type Drawn, drawnSchema, type Evidence, evidenceSchema, type Plan, planSchema } from "./records.js";

export const FILES = {
  plan: "plan.json",
  frame: "frame.jsonl",
  sample: "sample.jsonl",
  evidence: "evidence.jsonl",
  rulings: "rulings",
  conclusion: "conclusion.json",
} as const;

/** An audit as drawn. Its rulings change while it is open, so they are read apart. */
export interface Audit {
  folder: string;
  plan: Plan;
  /** By round, then by ticket. */
  sample: Drawn[];
  /** All that needs a ruling, in the order of the sample. */
  evidence: Evidence[];
}

export function auditFolder(workspace: Workspace, id: string): string {
  return join(workspace.root, "audits", slug(id));
}

/** The ids of the workspace's audits, sorted. */
export function listAudits(workspace: Workspace): string[] {
  const root = join(workspace.root, "audits");
  return listFolder(root)
    .map((name) => join(root, name, FILES.plan))
    .filter((path) => existsSync(path))
    .map((path) => readRecord(path, planSchema).id)
    .sort(compareText);
}

export function openAudit(workspace: Workspace, id: string): Audit {
  const folder = auditFolder(workspace, id);
  if (!existsSync(join(folder, FILES.plan))) {
    const ids = listAudits(workspace);
    const next = ids.length > 0 ? `The audits are: ${listSome(ids)}.` : 'Draw one with "doclift audit sample".';
    throw new InputError(`There is no audit "${id}" in ${workspace.root}.${didYouMean(id, ids)} ${next}`);
  }
  const plan = readRecord(join(folder, FILES.plan), planSchema);
  // A round counts once the plan lists it, so an extension that was cut short leaves no trace.
  const sample = [...readLines(join(folder, FILES.sample), drawnSchema)].filter((u) => u.round <= plan.rounds.length);
  const drawn = new Set(sample.map((unit) => unit.id));
  const evidence = [...readLines(join(folder, FILES.evidence), evidenceSchema)].filter((item) => drawn.has(item.unit));
  return { folder, plan, sample, evidence };
}

/** Opens an audit and works on it while no other command does. */
export function withAudit<T>(workspace: Workspace, id: string, work: (audit: Audit) => T | Promise<T>): Promise<T> {
  return withLock(workspace, `audit ${id}`, () => work(openAudit(workspace, id)));
}
