import { join } from "node:path";
import { z } from "zod";
import { FORMAT, parseRecord } from "../../records/format.js";
import { slug } from "../../records/ids.js";
import { appendAllOrNone, readLines } from "../../records/lines.js";
import { markOf, type Origin } from "../../records/revision.js";
import {
  AUDITOR_KINDS,
  type RulingRecord,
  rulingSchema,
  type StandingRuling,
  standingRulings,
} from "../../records/ruling.js";
import type { Workspace } from "../../records/workspace.js";
import { groupBy } from "../../util/collections.js";
import { InputError } from "../../util/errors.js";
import { listFolder } from "../../util/files.js";
import { count, excerpt } from "../../util/text.js";
import type { Evidence } from "../records.js";
import { type Audit, FILES, refuseIfSigned, withAudit } from "../store.js";
import { disagreements } from "./resolve.js";
import { describeConflict, rowOf, sameRuling, type Typed, weigh } from "./stale.js";
import { parseCause, parseRuling } from "./vocabulary.js";

const auditorSchema = z.object({
  name: z.string().normalize().trim().min(1, "An auditor needs a name").max(100),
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
  /** With this, it replaces no ruling that its sheet or page did not show. */
  origin?: Origin | undefined;
}

export interface RulingReceipt {
  /** The rulings given, of which `added` were new, `changed` replaced one, and the rest were there already. */
  rulings: number;
  added: number;
  changed: number;
  /** The cells on which this auditor has yet to rule. */
  remaining: number;
  /** The cells whose rows were untouched, and on which a newer ruling stays. Absent where there is none. */
  kept?: string[];
}

/** One auditor's part in an audit. */
export interface Docket {
  who: Pick<RulingRecord, "auditor" | "kind" | "role">;
  /** What is theirs to rule: every cell, or for an adjudicator those in dispute. */
  items: Evidence[];
  /** Their own lines, and the rulings of theirs that stand. */
  lines: RulingRecord[];
  own: Map<string, StandingRuling>;
  /** For an adjudicator: the cells on which the auditors still disagree. */
  disputed?: Set<string>;
}

type Decision = Pick<RulingRecord, "scan" | "cell" | "ruling" | "cause" | "note" | "undo" | "sheet">;

const MOST_FAULTS = 10;

export function rulingFiles({ folder }: Audit): string[] {
  const names = listFolder(join(folder, FILES.rulings)).filter((name) => name.endsWith(".jsonl"));
  return names.map((name) => `${FILES.rulings}/${name}`);
}

/** Every line of every auditor's file, in order. Lines on cells outside the sample count for nothing. */
export function rulingHistory(audit: Audit): RulingRecord[] {
  const sampled = new Set(audit.evidence.map(({ id }) => id));
  const lines = rulingFiles(audit).flatMap((file) => [...readLines(join(audit.folder, file), rulingSchema)]);
  return lines.filter(({ cell }) => sampled.has(cell));
}

/** Every auditor's rulings that stand. */
export function readRulings(audit: Audit): StandingRuling[] {
  return standingRulings(rulingHistory(audit));
}

/** Fills in an auditor's kind. Nobody is a model in one line and a person in the next, or becomes two by a slip of case. */
function identify(given: Auditor, history: readonly RulingRecord[]): Docket["who"] {
  const { name, kind, role } = parseRecord(auditorSchema, given, "The auditor");
  const earlier = history.find(({ auditor }) => auditor.toLowerCase() === name.toLowerCase());
  if (earlier && kind && earlier.kind !== kind) {
    throw new InputError(`${name} has ruled in this audit as a ${earlier.kind}, not a ${kind}. Use another name.`);
  }
  return { auditor: earlier?.auditor ?? name, kind: kind ?? earlier?.kind ?? "person", role };
}

export function docketOf(audit: Audit, auditor: Auditor): Docket {
  const history = rulingHistory(audit);
  const who = identify(auditor, history);
  const lines = history.filter((line) => line.auditor === who.auditor && line.role === who.role);
  const own = new Map(standingRulings(lines).map((line) => [line.cell, line]));
  if (who.role === "auditor") return { who, items: audit.evidence, lines, own };
  const disputed = disagreements(standingRulings(history));
  return { who, items: audit.evidence.filter(({ id }) => disputed.has(id) || own.has(id)), lines, own, disputed };
}

/** What a sheet or a page says of the rulings that it shows. */
export const markOn = ({ lines }: Docket, id: string): string => markOf(lines.filter(({ cell }) => cell === id));

function parseEntry(item: Evidence, { origin, ...typed }: RulingEntry, now: RulingRecord | undefined): Typed {
  const ruling = typed.ruling === null ? null : parseRuling(typed.ruling, item.subject);
  // A column that was deleted from a sheet erases nothing.
  const left = origin?.from === "sheet" && now?.ruling === ruling ? now : undefined;
  const cause = ruling && parseCause(typed.cause ?? left?.cause ?? "", ruling, item.subject);
  return { ruling, cause, note: typed.note ?? left?.note ?? "" };
}

interface Parsed {
  rulings: number;
  news: Decision[];
  kept: string[];
}

function parseEntries(audit: Audit, docket: Docket, entries: readonly RulingEntry[], force: boolean): Parsed {
  const items = new Map(docket.items.map((item) => [item.id, item]));
  const history = groupBy(docket.lines, ({ cell }) => cell);
  const given = new Map<string, Typed>();
  const [news, kept, faults]: [Decision[], string[], string[]] = [[], [], []];
  const outside = (cell: string): InputError => {
    const among = docket.who.role === "auditor" ? "in the sample of" : "in dispute in";
    return new InputError(`the cell "${excerpt(cell, 200)}" is not ${among} audit "${audit.plan.id}".`);
  };
  for (const [at, entry] of entries.entries()) {
    const { cell, origin, where = `Ruling ${at + 1}` } = entry;
    try {
      const item = items.get(cell);
      if (!item) throw outside(cell);
      const lines = history.get(cell) ?? [];
      const now = docket.own.get(cell);
      const typed = parseEntry(item, entry, now);
      const twice = given.get(cell);
      if (twice && !sameRuling(twice, typed)) {
        throw new InputError(`the cell "${cell}" is ruled twice, differently. Keep one of the two.`);
      }
      given.set(cell, typed);
      if (twice || sameRuling(now ?? { ...typed, ruling: null }, typed)) continue;
      const standing = origin ? weigh(lines, typed, origin) : "new";
      if (standing === "untouched") kept.push(cell);
      else if (typed.ruling && docket.disputed?.has(cell) === false) throw outside(cell);
      else if (standing === "conflict" && now && origin && !force) throw new InputError(describeConflict(now, origin));
      else news.push({ scan: item.scan, cell, ...typed, sheet: rowOf(typed, origin) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(`${where}: ${error.message}`);
    }
  }
  if (faults.length === 0) return { rulings: given.size, news, kept };
  const more = faults.length > MOST_FAULTS ? [`… and ${count(faults.length - MOST_FAULTS, "more row")}.`] : [];
  throw new InputError([...faults.slice(0, MOST_FAULTS), ...more, "No ruling was recorded."].join("\n"));
}

function append(audit: Audit, { who }: Docket, decisions: readonly Decision[]): RulingRecord[] {
  refuseIfSigned(audit);
  const at = audit.workspace.now().toISOString();
  const lines = decisions.map((each): RulingRecord => ({ format: FORMAT, audit: audit.plan.id, ...each, ...who, at }));
  if (lines.length > 0)
    appendAllOrNone(join(audit.folder, FILES.rulings, `${slug(who.auditor)}.jsonl`), rulingSchema, lines);
  return lines;
}

/** Appends an auditor's rulings: all of them, or none if one is faulty. They are on disk when this returns. */
export function recordRulings(
  workspace: Workspace,
  id: string,
  auditor: Auditor,
  entries: readonly RulingEntry[],
  { force = false }: { force?: boolean | undefined } = {},
): Promise<RulingReceipt> {
  return withAudit(workspace, id, (audit) => {
    const docket = docketOf(audit, auditor);
    const { rulings, news, kept } = parseEntries(audit, docket, entries, force);
    const lines = append(audit, docket, news);
    const changed = lines.filter(({ cell }) => docket.own.has(cell)).length;
    const remaining = docket.items.length - standingRulings([...docket.lines, ...lines]).length;
    return { rulings, added: lines.length - changed, changed, remaining, ...(kept.length > 0 && { kept }) };
  });
}

/** Takes back an auditor's last ruling by appending what stood before it. Returns its cell, if there was one. */
export function undoRuling(workspace: Workspace, id: string, auditor: Auditor): Promise<string | undefined> {
  return withAudit(workspace, id, (audit) => {
    const docket = docketOf(audit, auditor);
    const done: RulingRecord[] = [];
    for (const line of docket.lines) {
      if (line.undo) done.pop();
      else done.push(line);
    }
    const last = done.pop();
    if (!last) return undefined;
    const before = done.findLast(({ cell }) => cell === last.cell) ?? { ...last, ruling: null, cause: null, note: "" };
    append(audit, docket, [{ ...before, undo: true, sheet: undefined }]);
    return last.cell;
  });
}
