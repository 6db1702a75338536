import type { Evidence } from "../audit/records.js";
import { resolveRulings } from "../audit/resolve.js";
import { type Auditor, type Docket, docketOf } from "../audit/rulings.js";
import { countedPart } from "../audit/sequential.js";
import { type Audit, readSignoff } from "../audit/store.js";

/** What one auditor sees of an audit. */
export interface Seat extends Docket {
  audit: Audit;
  /** Whether this auditor's own rulings have stopped a sequential test. */
  stopped: boolean;
  frozen: boolean;
}

export function takeSeat(audit: Audit, auditor: Auditor): Seat {
  const docket = docketOf(audit, auditor);
  // Only their own rulings count here, or the stop would tell them of the others'.
  const { evidence } = countedPart(audit, resolveRulings([...docket.own.values()]).findings);
  const stopped = evidence.length < audit.evidence.length;
  return { ...docket, audit, stopped, frozen: readSignoff(audit) !== undefined };
}

/** A path of the desk, carrying the auditor's name. */
export function pathFor({ who }: Seat, path: string): string {
  return `${path}?${new URLSearchParams({ auditor: who.auditor })}`;
}

/** Cells are numbered by their place in the whole sample, which no ruling or extension changes. */
export function cellPath(seat: Seat, item: Evidence | undefined): string {
  return pathFor(seat, item ? `/cell/${seat.audit.evidence.indexOf(item) + 1}` : "/summary");
}

/** The next cell that this auditor has not ruled, going round from `after`. */
export function nextOpen({ audit, items, own, stopped }: Seat, after?: string): Evidence | undefined {
  const from = items.findIndex(({ id }) => id === after) + 1;
  const controls = new Set(audit.controls.map(({ id }) => id));
  const needed = [...items.slice(from), ...items.slice(0, from)].filter(({ id }) => !stopped || controls.has(id));
  return needed.find(({ id }) => !own.has(id));
}
