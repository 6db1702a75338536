import {
  AUDITOR_KINDS,
  type AuditorKind,
  CAUSES,
  type Cause,
  type Ruling,
  type StandingRuling,
} from "../../records/ruling.js";
import { distinct, groupBy } from "../../util/collections.js";

/** The ruling that counts for a cell. */
export interface CountedRuling {
  ruling: Ruling;
  cause: Cause | null;
  kind: AuditorKind;
  auditors: string[];
  adjudicated: boolean;
  /** Whether it was adjudicated by one of the auditors who had ruled on it. */
  byParty: boolean;
  notes: string[];
}

export interface Resolution {
  findings: Map<string, CountedRuling>;
  /** Cells whose deciding rulings differ. */
  disputed: Set<string>;
}

/** The cause named most often. Ties go to the earlier in the list, so never to a model slip, which excuses the instrument. */
function commonCause(rulings: readonly StandingRuling[]): Cause | null {
  const votes = (cause: Cause): number => rulings.filter((line) => line.cause === cause).length;
  const best = CAUSES.reduce((a, b) => (votes(b) > votes(a) ? b : a));
  return votes(best) > 0 ? best : null;
}

/** People's rulings decide a cell; a model's only where no person ruled. Among those, an adjudicator's decide. */
function deciding(rulings: readonly StandingRuling[]): StandingRuling[] {
  const kind = AUDITOR_KINDS.find((each) => rulings.some((line) => line.kind === each));
  const peers = rulings.filter((line) => line.kind === kind);
  const adjudications = peers.filter(({ role }) => role === "adjudicator");
  return adjudications.length > 0 ? adjudications : peers;
}

function resolve(rulings: readonly StandingRuling[]): Resolution {
  const resolution: Resolution = { findings: new Map(), disputed: new Set() };
  for (const [cell, all] of groupBy(rulings, (line) => line.cell)) {
    const lines = deciding(all);
    const [first] = lines;
    if (!first || lines.some(({ ruling }) => ruling !== first.ruling)) {
      resolution.disputed.add(cell);
      continue;
    }
    const parties = new Set(all.filter(({ role }) => role === "auditor").map(({ auditor }) => auditor));
    resolution.findings.set(cell, {
      ruling: first.ruling,
      cause: commonCause(lines),
      kind: first.kind,
      auditors: distinct(lines.map(({ auditor }) => auditor)),
      adjudicated: first.role === "adjudicator",
      byParty: lines.every(({ role, auditor }) => role === "adjudicator" && parties.has(auditor)),
      notes: distinct(lines.map(({ note }) => note).filter(Boolean)),
    });
  }
  return resolution;
}

/** The ways of counting errors. The headline counts `unsure`, so that doubt never flatters the instrument. */
export const COUNTS_AS_ERROR = {
  headline: ({ ruling }: CountedRuling): boolean => ruling === "instrument-error" || ruling === "unsure",
  withoutUnsure: ({ ruling }: CountedRuling): boolean => ruling === "instrument-error",
  withoutSlips: ({ ruling, cause }: CountedRuling): boolean =>
    ruling === "unsure" || (ruling === "instrument-error" && cause !== "model-slip"),
};

/** The cells on which auditors disagree, whether or not an adjudicator has settled them. */
export function disagreements(rulings: readonly StandingRuling[]): Set<string> {
  return resolve(rulings.filter(({ role }) => role === "auditor")).disputed;
}

/** An adjudication lapses once the auditors agree. */
export function inForce(rulings: readonly StandingRuling[]): StandingRuling[] {
  const disputed = disagreements(rulings);
  return rulings.filter(({ role, cell }) => role === "auditor" || disputed.has(cell));
}

export function resolveRulings(rulings: readonly StandingRuling[]): Resolution {
  return resolve(inForce(rulings));
}
