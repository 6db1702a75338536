import { existsSync } from "node:fs";
import { join } from "node:path";
import { slug } from "../records/ids.js";
import { readLines } from "../records/lines.js";
import { withLock } from "../records/lock.js";
import { readRecord } from "../records/record-file.js";
import type { Workspace } from "../records/workspace.js";
import { didYouMean, InputError, listSome } from "../util/errors.js";
import { listFolder } from "../util/files.js";
import { compareText } from "../util/hash.js";
import {
  type Drawn,
  drawnSchema,
  type Evidence,
  evidenceSchema,
  type Plan,
  planSchema,
  type Signoff,
  signoffSchema,
} from "./records.js";

export const FILES = {
  plan: "plan.json",
  frame: "frame.jsonl",
  sample: "sample.jsonl",
  evidence: "evidence.jsonl",
  rulings: "rulings",
  controlFrame: "control-frame.jsonl",
  conclusion: "conclusion.json",
  signoff: "signoff.json",
} as const;

/** An audit as drawn. Its rulings change while it is open, so they are read apart. */
export interface Audit {
  workspace: Workspace;
  folder: string;
  plan: Plan;
  /** By round, then by ticket. */
  sample: Drawn[];
  controls: Drawn[];
  /** All that needs a ruling, in the order of the sample. */
  evidence: Evidence[];
}

export function auditFolder(workspace: Workspace, id: string): string {
  return join(workspace.root, "audits", slug(id));
}

export function listPlans(workspace: Workspace): Plan[] {
  const root = join(workspace.root, "audits");
  return listFolder(root)
    .map((name) => join(root, name, FILES.plan))
    .filter((path) => existsSync(path))
    .map((path) => readRecord(path, planSchema))
    .sort((a, b) => compareText(a.id, b.id));
}

/** The ids of the workspace's audits, sorted. */
export function listAudits(workspace: Workspace): string[] {
  return listPlans(workspace).map(({ id }) => id);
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
  const controls = sample.filter((unit) => unit.control);
  return { workspace, folder, plan, sample: sample.filter((unit) => !unit.control), controls, evidence };
}

/** Opens an audit and works on it while no other command does. */
export function withAudit<T>(workspace: Workspace, id: string, work: (audit: Audit) => T | Promise<T>): Promise<T> {
  return withLock(workspace, `audit ${id}`, () => work(openAudit(workspace, id)));
}

export function readSignoff({ folder }: Audit): Signoff | undefined {
  const path = join(folder, FILES.signoff);
  return existsSync(path) ? readRecord(path, signoffSchema) : undefined;
}

export function refuseIfSigned(audit: Audit): void {
  const signoff = readSignoff(audit);
  if (!signoff) return;
  throw new InputError(
    `The audit "${audit.plan.id}" was signed off by ${signoff.by} on ${signoff.at.slice(0, 10)}, and is frozen. Draw a new one.`,
  );
}
