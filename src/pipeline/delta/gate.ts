import { mcnemarExact } from "../../stats/mcnemar.js";
import { count } from "../../util/text.js";
import type { Flip, Pairing, ScanDelta } from "./types.js";

const ALPHA = 0.05;

export function pairingOf(compared: number, flips: readonly Flip[]): Pairing {
  const fixed = flips.filter(({ change }) => change === "fixed").length;
  const broken = flips.length - fixed;
  const p = compared === 0 ? null : mcnemarExact(fixed, broken);
  return { compared, fixed, broken, p, exceedsNoise: p !== null && p < ALPHA };
}

export function pText(p: number): string {
  return p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`;
}

export type Judgement = Pick<ScanDelta, "regressions" | "undecided">;

const isRetooled = ({ cause }: Flip): boolean => cause === "model" || cause === "instrument" || cause === "mixed";

/** More tasks broke than chance allows. It counts against the docs only if the model and instrument do not explain it. */
export function judgeFlips(flips: readonly Flip[], tests = 1): Judgement {
  function fall(own: readonly Flip[]): string | undefined {
    const { fixed, broken, p } = pairingOf(own.length, own);
    if (p === null || p >= ALPHA / tests || broken < fixed) return undefined;
    return `${count(broken, "task")} broke and ${fixed} ${fixed === 1 ? "was" : "were"} fixed, which is more than noise (${pText(p)})`;
  }
  const [ofDocs, ofAll] = [fall(flips.filter((flip) => !isRetooled(flip))), fall(flips)];
  if (ofDocs) return { regressions: [`${ofDocs}.`], undecided: [] };
  const advice = "but the model or the instrument changed too. Scan both versions of the docs alike.";
  return { regressions: [], undecided: ofAll ? [`${ofAll}, ${advice}`] : [] };
}

/** It passed in every run and now fails in every run, and the very passage that it cites was edited. */
function brokeOutright({ cause, edit, before, after }: Flip): boolean {
  return cause === "docs" && edit?.cited === true && before.passed === before.runs && after.passed === 0;
}

function whyNotCompared({ before, after, compared }: Omit<ScanDelta, keyof Judgement>): string[] {
  const failed = [before, after].find(({ status }) => status === "fetch-failed");
  if (failed) return [`The fetch of the scan "${failed.scan}" failed (${failed.reason}). Scan again.`];
  if ([before, after].some(({ status }) => status === "docs-unreachable") || compared > 0) return [];
  const reason = after.reason ?? before.reason ?? "They share no eligible task.";
  return [`No task can be compared between the scans. ${reason}`];
}

/** Among `tests` APIs some would fall by chance alone, so each gets that share of the level (Bonferroni). */
export function judge(delta: Omit<ScanDelta, keyof Judgement>, tests: number): Judgement {
  const { before, after, tasks, coverage, signals } = delta;
  const lost = coverage.filter(({ change }) => change === "lost");
  const flips = judgeFlips(tasks, tests);
  const unreachable =
    after.status === "docs-unreachable" && !["docs-unreachable", "fetch-failed"].includes(before.status);
  const gone = signals.filter((signal) => signal.before === "found" && signal.after !== "unknown");
  return {
    regressions: [
      ...(unreachable ? [`The docs became unreachable: ${after.reason}`] : []),
      ...lost.filter(({ cause }) => cause === "docs").map(({ task, detail }) => `${task} was lost. ${detail}`),
      ...tasks.filter(brokeOutright).map(({ task }) => `${task} broke when the passage that it cites was edited.`),
      ...(after.status === "fetch-failed" ? [] : gone).map(
        (each) => `The signal ${each.signal} was found and is now ${each.after}.`,
      ),
      ...flips.regressions,
    ],
    undecided: [
      ...whyNotCompared(delta),
      ...lost.filter(({ cause }) => cause === "fetch").map(({ task, detail }) => `${task} was not checked. ${detail}`),
      ...flips.undecided,
    ],
  };
}
