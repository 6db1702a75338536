import type { Evidence } from "../audit/records.js";
import { resolveRulings } from "../audit/rulings/resolve.js";
import { type Auditor, type Docket, docketOf, readRulings } from "../audit/rulings/rulings.js";
import { certifiedAfter } from "../audit/rulings/sequential.js";
import { type Audit, readSignoff } from "../audit/store.js";
import { seatToken } from "./sitting.js";

/** What one auditor sees of an audit. */
export interface Seat extends Docket {
  audit: Audit;
  token: string;
  /** Whether a sequential test needs no more of this auditor. */
  stopped: boolean;
  /** Whether their own rulings would have stopped it, but those that count do not. */
  resumed: boolean;
  frozen: boolean;
}

/** Others' rulings count only once one's own would stop the test, or the stop would give them away. */
function stopFor(audit: Audit, { who, own }: Docket): Pick<Seat, "stopped" | "resumed"> {
  const alone = resolveRulings([...own.values()]).findings;
  if (who.role === "adjudicator" || certifiedAfter(audit, alone) === null) return { stopped: false, resumed: false };
  // A cell in dispute is taken to go their way, until an adjudicator says otherwise.
  const stopped = certifiedAfter(audit, new Map([...alone, ...resolveRulings(readRulings(audit)).findings])) !== null;
  return { stopped, resumed: !stopped };
}

export function takeSeat(audit: Audit, auditor: Auditor): Seat {
  const docket = docketOf(audit, auditor);
  const { auditor: name, kind, role } = docket.who;
  const token = seatToken(audit.workspace, `audit ${audit.plan.id}`, name, kind, role);
  return { ...docket, ...stopFor(audit, docket), audit, token, frozen: readSignoff(audit) !== undefined };
}

/** Where a form of this seat is sent. */
export const actionFor = (seat: Seat, path: string): string => `${pathFor(seat, path)}&seat=${seat.token}`;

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
