import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../records/errors.js";
import { listFolder } from "../records/files.js";
import { FORMAT, parseRecord } from "../records/format.js";
import { slug } from "../records/ids.js";
import { appendLines, readLines } from "../records/lines.js";
import { AUDITOR_KINDS, type RulingRecord, rulingSchema } from "../records/ruling.js";
import { count, excerpt } from "../records/text.js";
import type { Workspace } from "../records/workspace.js";
import { type Audit, FILES, withAudit } from "./store.js";
import { parseCause, parseRuling } from "./vocabulary.js";

const auditorSchema = z.object({
  name: z.string().trim().min(1, "An auditor needs a name"),
  /** By default what this auditor was before, else a person. */
  kind: z.enum(AUDITOR_KINDS).optional(),
  /** An adjudicator's ruling settles a cell on which auditors disagree. */
  role: z.enum(["auditor", "adjudicator"]).default("auditor"),
});
export type Auditor = z.input<typeof auditorSchema>;

/** A ruling as it was typed. */
export interface RulingEntry {
  cell: string;
  /** Null withdraws the auditor's ruling. */
  ruling: string | null;
  cause?: string | null | undefined;
  note?: string | undefined;
  /** Where it came from, such as a file and row, for error messages. */
  where?: string | undefined;
}

export interface RulingReceipt {
  /** The rulings given, of which `added` were new, `changed` replaced one, and the rest were there already. */
  rulings: number;
  added: number;
  changed: number;
  /** The cells on which this auditor has not ruled. */
  remaining: number;
}

export type StandingRuling = RulingRecord & { ruling: NonNullable<RulingRecord["ruling"]> };

const MOST_FAULTS = 10;

/** Every line of every auditor's file, in order. */
export function rulingHistory({ folder }: Audit): RulingRecord[] {
  return listFolder(join(folder, FILES.rulings))
    .filter((name) => name.endsWith(".jsonl"))
    .flatMap((name) => [...readLines(join(folder, FILES.rulings, name), rulingSchema)]);
}

/** Each auditor's last word on each cell, in each role. */
export function standingRulings(history: readonly RulingRecord[]): StandingRuling[] {
  const last = new Map(history.map((line) => [JSON.stringify([line.auditor, line.role, line.cell]), line]));
  return [...last.values()].filter((line): line is StandingRuling => line.ruling !== null);
}

/** Fills in an auditor's kind. Nobody is a model in one line and a person in the next. */
export function identify(
  given: Auditor,
  history: readonly RulingRecord[],
): Pick<RulingRecord, "auditor" | "kind" | "role"> {
  const { name, kind, role } = parseRecord(auditorSchema, given, "The auditor");
  const earlier = history.find(({ auditor }) => auditor === name)?.kind;
  if (earlier && kind && earlier !== kind) {
    throw new InputError(`${name} has ruled in this audit as a ${earlier}, not a ${kind}. Use another name.`);
  }
  return { auditor: name, kind: kind ?? earlier ?? "person", role };
}

type Decision = Pick<RulingRecord, "cell" | "ruling" | "cause" | "note">;

const sameDecision = (a: Decision, b: Decision): boolean =>
  a.ruling === b.ruling && a.cause === b.cause && a.note === b.note;

function parseEntries(audit: Audit, entries: readonly RulingEntry[]): Decision[] {
  const sampled = new Set(audit.evidence.map(({ id }) => id));
  const decisions = new Map<string, Decision>();
  const faults: string[] = [];
  for (const [at, { cell, where = `Ruling ${at + 1}`, ...typed }] of entries.entries()) {
    try {
      if (!sampled.has(cell)) {
        throw new InputError(`the cell "${excerpt(cell, 200)}" is not in the sample of audit "${audit.plan.id}".`);
      }
      const ruling = typed.ruling === null ? null : parseRuling(typed.ruling);
      const decision = { cell, ruling, cause: ruling && parseCause(typed.cause ?? "", ruling), note: typed.note ?? "" };
      if (!sameDecision(decisions.get(cell) ?? decision, decision)) {
        throw new InputError(`the cell "${cell}" is ruled twice, differently. Keep one of the two.`);
      }
      decisions.set(cell, decision);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(`${where}: ${error.message}`);
    }
  }
  if (faults.length === 0) return [...decisions.values()];
  const more = faults.length > MOST_FAULTS ? [`… and ${count(faults.length - MOST_FAULTS, "more row")}.`] : [];
  throw new InputError([...faults.slice(0, MOST_FAULTS), ...more, "No ruling was recorded."].join("\n"));
}

/** Appends an auditor's rulings: all of them, or none if one is faulty. They are on disk when this returns. */
export function recordRulings(
  workspace: Workspace,
  id: string,
  auditor: Auditor,
  entries: readonly RulingEntry[],
): Promise<RulingReceipt> {
  return withAudit(workspace, id, (audit) => {
    const history = rulingHistory(audit);
    const who = identify(auditor, history);
    const decisions = parseEntries(audit, entries);
    const ownLines = history.filter((line) => line.auditor === who.auditor && line.role === who.role);
    const own = new Map(standingRulings(ownLines).map((line) => [line.cell, line]));
    const at = workspace.now().toISOString();
    const lines = decisions
      .filter((next) => !sameDecision(own.get(next.cell) ?? { ...next, ruling: null }, next))
      .map((decision): RulingRecord => ({ format: FORMAT, audit: audit.plan.id, ...who, ...decision, at }));
    if (lines.length > 0) {
      appendLines(join(audit.folder, FILES.rulings, `${slug(who.auditor)}.jsonl`), rulingSchema, lines);
    }
    const changed = lines.filter(({ cell }) => own.has(cell)).length;
    const remaining = audit.evidence.length - standingRulings([...ownLines, ...lines]).length;
    return { rulings: decisions.length, added: lines.length - changed, changed, remaining };
  });
}
