import { loadCells, type StandingCell } from "../../evidence/cells.js";
import { readScan } from "../../records/artifacts.js";
import type { Outcome } from "../../records/cell.js";
import { cellKeyOf } from "../../records/ids.js";
import { isBlamed, type NeedState } from "../../records/needs.js";
import type { Cause, Ruling } from "../../records/ruling.js";
import { surfaceOf } from "../../records/surface.js";
import { standingNeeds } from "../../records/task-store.js";
import type { Truth } from "../../records/truth.js";
import type { Workspace } from "../../records/workspace.js";
import { scoreSurfaces } from "../../score/cohort.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { withSnapshot } from "../../snapshot/snapshot.js";
import { groupBy } from "../../util/collections.js";
import { type Evidence, isOfNeeds, nounOf, surfaceIn } from "../records.js";
import type { Audit } from "../store.js";
import { openAudit } from "../store.js";
import { corpusOf } from "./need-quotes.js";
import { type CountedRuling, resolveRulings } from "./resolve.js";
import { readRulings } from "./rulings.js";

/**
 * An error is `cured` or `remains`; a right verdict is `held` or `broken`. `changed` is a right verdict that moved
 * because a rescan got another answer, which nobody has ruled. `gone` is a cell that is no longer asked or valid.
 */
export const CHANGES = ["cured", "remains", "held", "broken", "changed", "gone"] as const;
export type Change = (typeof CHANGES)[number];

export interface Rechecked {
  cell: string;
  ruling: Ruling;
  cause: Cause | null;
  before: Outcome | NeedState;
  /** In the API's latest scan. */
  now: Outcome | NeedState | null;
  change: Change;
}

/** With these causes the answer was wrong, though not through the docs. Only another answer can cure them. */
const WRONG_ANSWER: (Cause | null)[] = ["fetch", "passage-choice", "provider", "model-slip"];

const verdictOf = ({ subject }: Evidence): "pass" | "fail" => (subject === "failure" ? "fail" : "pass");

function ruledCells(audit: Audit): [Evidence, CountedRuling][] {
  const { findings } = resolveRulings(readRulings(audit));
  return audit.evidence.flatMap((item) => {
    const finding = findings.get(item.id);
    return finding && finding.ruling !== "unsure" && item.subject !== "unreachable" ? [[item, finding]] : [];
  });
}

function changeOf(item: Evidence, { ruling, cause }: CountedRuling, now: StandingCell | undefined): Change {
  const isError = ruling === "instrument-error";
  if (!now || now.outcome === "invalid") return "gone";
  if (now.outcome === verdictOf(item)) return isError ? "remains" : "held";
  const sameAnswer = now.answer === item.answer;
  if (!isError) return sameAnswer ? "broken" : "changed";
  return sameAnswer && item.subject === "failure" && WRONG_ANSWER.includes(cause) ? "broken" : "cured";
}

/** A rightly blamed need that is blamed no more is `broken` where the pages are the same, and else `changed`. */
function recheckNeeds(
  workspace: Workspace,
  ruled: [Evidence, CountedRuling][],
  scans: Map<string, string>,
): Rechecked[] {
  return [...groupBy(ruled, ([{ api }]) => api)].flatMap(([api, own]) => {
    const scan = readScan(workspace, scans.get(api) ?? "");
    const states = new Map((scan ? standingNeeds(workspace, scan) : []).map(({ id, state }) => [id, state]));
    const pagesOf = (corpus: string | undefined): string =>
      corpusOf(workspace, { api, corpus })
        .pages.map(({ hash }) => hash)
        .sort()
        .join();
    const moved = pagesOf(own[0]?.[0].corpus) === pagesOf(scan?.corpus) ? "broken" : "changed";
    return own.flatMap(([{ id: cell, need }, { ruling, cause }]): Rechecked[] => {
      if (!need) return [];
      const now = states.get(need.id) ?? null;
      const [stays, left] =
        ruling === "instrument-error" ? (["remains", "cured"] as const) : (["held", moved] as const);
      return [
        { cell, ruling, cause, before: need.state, now, change: now === null ? "gone" : isBlamed(now) ? stays : left },
      ];
    });
  });
}

/** Holds each ruled cell against its verdict today, after any regrade or rescan. Unsure rulings are left out. */
async function recheckCells(snapshot: Snapshot, audit: Audit): Promise<Rechecked[]> {
  const ruled = ruledCells(audit);
  const latest = (await scoreSurfaces(snapshot, { pool: true }))
    .flatMap(({ apis }) => apis)
    .filter(({ scan, score }) => surfaceOf(scan) === surfaceIn(audit.plan, score.api))
    .map(({ score }) => [score.api, score.scan] as const);
  const scans = new Map([...audit.plan.apis.map(({ api, scan }) => [api, scan] as const), ...latest]);
  if (isOfNeeds(audit.plan.frame.kind)) return recheckNeeds(audit.workspace, ruled, scans);
  const wanted = ruled.map(([{ id, api }]) => ({ ...cellKeyOf(id), scan: scans.get(api) ?? "" }));
  const present = new Map((await loadCells(snapshot, wanted, 0)).map((cell) => [cell.id, cell]));
  return ruled.map(([item, finding]) => {
    const now = present.get(item.id);
    const { ruling, cause } = finding;
    return {
      cell: item.id,
      ruling,
      cause,
      before: verdictOf(item),
      now: now?.outcome ?? null,
      change: changeOf(item, finding, now),
    };
  });
}

export type RegressionCase = Truth & {
  cell: string;
  strict?: true;
  answer: string;
  want: "pass" | "fail";
  ruledBy: string;
};

/** The ruled cells that put a grader to the test, as lines for `doclift grade`. Imported cells have no grader. */
export function regressionSet(audit: Audit): RegressionCase[] {
  return ruledCells(audit).flatMap(([item, { ruling, cause, kind }]) => {
    const { exchanges = [] } = item;
    const wasRight = ruling !== "instrument-error" || (item.subject === "failure" && WRONG_ANSWER.includes(cause));
    if (!wasRight && cause !== "grader") return [];
    const want = (verdictOf(item) === "pass") === wasRight ? "pass" : "fail";
    // A ruling does not say which answer of a failed pair was the wrong one.
    if (want === "fail" && exchanges.length > 1) return [];
    return exchanges.map(({ truth, strict, reply }) => ({
      cell: item.id,
      ...truth,
      ...(strict && { strict }),
      answer: reply,
      want,
      ruledBy: kind,
    }));
  });
}

export interface Recheck {
  /** What the audit ruled on. */
  noun: "cell" | "need";
  /** Any that is `broken` is a right verdict lost. */
  counts: Record<Change, number>;
  cells: Rechecked[];
}

/** After a regrade or rescan: which ruled errors are cured, and which right verdicts broke. */
export async function recheckAudit(workspace: Workspace, id: string): Promise<Recheck> {
  const audit = openAudit(workspace, id);
  const cells = await withSnapshot(workspace, (snapshot) => recheckCells(snapshot, audit));
  const counts = CHANGES.map((name) => [name, cells.filter(({ change }) => change === name).length]);
  return { noun: nounOf(audit.plan), counts: Object.fromEntries(counts), cells };
}
