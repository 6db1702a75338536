import type { Outcome } from "../../records/cell.js";
import type { ApiResults } from "../../score/results.js";
import type { FrozenResults } from "../records.js";

const OUTCOMES: Record<string, Outcome> = { p: "pass", f: "fail", i: "invalid" };

export function freezeResults({ tasks, runs, discovery, completeness, noDocs, unsearched }: ApiResults): FrozenResults {
  return {
    tasks: tasks.map(({ id, kind, twinOf }) => ({ id, kind, twinOf })),
    runs: runs.map((run) => ({ ...run, outcomes: run.outcomes.map((outcome) => outcome?.[0] ?? "-").join("") })),
    discovery,
    completeness,
    unsearched,
    noDocs: noDocs && { status: noDocs.status, reason: noDocs.reason },
  };
}

export function thawResults(api: string, scan: string, frozen: FrozenResults): ApiResults {
  const runs = frozen.runs.map((run) => ({ ...run, outcomes: [...run.outcomes].map((letter) => OUTCOMES[letter]) }));
  return { ...frozen, api, scan, runs };
}
