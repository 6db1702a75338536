import { BASELINE } from "../../records/ids.js";
import { mcnemarExact } from "../../stats/mcnemar.js";
import { distinct, groupBy } from "../../util/collections.js";
import { listSome } from "../../util/errors.js";
import { count } from "../../util/text.js";
import { editKey } from "./edits.js";
import type { ContractChange, Edit, Flip, Pairing, ParameterChange, ScanDelta } from "./types.js";

const ALPHA = 0.05;

const counted = (flips: readonly Flip[]): Flip[] => flips.filter(({ answerChanged }) => !answerChanged);

export function pairingOf(compared: number, all: readonly Flip[]): Pairing {
  const flips = counted(all);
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

/** What left the contract for one cause, in a sentence for each operation or general need. */
function losses({ operations, parameters, needs }: Omit<ScanDelta, keyof Judgement>, causes: string[]): string[] {
  const lost = <C extends ContractChange>(changes: C[]): C[] =>
    changes.filter((each) => each.lost && causes.includes(each.cause));
  const fields = [...groupBy(lost(parameters), (each) => JSON.stringify([each.operation, each.change])).values()].map(
    (own) => {
      const { operation, change } = own[0] as ParameterChange;
      const names = listSome(distinct(own.map(({ name }) => name)));
      return {
        operation,
        text: change === "removed" ? `The docs no longer give ${names}.` : `The docs no longer explain ${names}.`,
      };
    },
  );
  const ofOperations = [...lost(operations).map(({ operation, detail }) => ({ operation, text: detail })), ...fields];
  const told = new Set(ofOperations.map(({ operation }) => operation));
  const ofNeeds = lost(needs)
    .filter(({ operation, after }) => operation === null || after === "contradicted" || !told.has(operation))
    .map(({ need, operation, after, detail }) => ({
      operation: operation ?? need,
      text: `The need ${need} was stated and is now ${after === "stated" ? "met for fewer inputs" : after}. ${detail}`,
    }));
  const general = new Set<string>(needs.flatMap(({ need, operation }) => (operation === null ? need : [])));
  return [...groupBy([...ofOperations, ...ofNeeds], ({ operation }) => operation)].map(
    ([subject, own]) => `${general.has(subject) ? "" : `${subject}: `}${own.map(({ text }) => text).join(" ")}`,
  );
}

/** Among `tests` APIs some would fall by chance alone, so each gets that share of the level (Bonferroni). */
export function judge(delta: Omit<ScanDelta, keyof Judgement>, tests: number): Judgement {
  const { before, after, coverage, carried, signals, reordered } = delta;
  const lost = coverage.filter((each) => each.lost);
  const tasks = reordered ? [] : counted(delta.tasks);
  const flips = judgeFlips(tasks, tests);
  const told = [...delta.operations, ...delta.parameters].filter((each) => each.lost && each.cause === "docs");
  const isQuoted = (edit: Edit | null): boolean =>
    edit !== null && told.some((each) => editKey(each.edit) === editKey(edit));
  const isTold = ({ task, edit }: Flip): boolean =>
    isQuoted(edit) || coverage.some((each) => each.task === task && each.cause === "docs");
  // The earlier docs lent their words to every question but a fact's, and baseline only matches words.
  const isFair = ({ task }: Flip): boolean =>
    carried.every((each) => each.task !== task || (each.kind === "fact" && after.model !== BASELINE));
  const owed = carried.filter((each) => each.after === null).length;
  const unfetched = losses(delta, ["fetch"]).length;
  const unreachable =
    after.status === "docs-unreachable" && !["docs-unreachable", "fetch-failed"].includes(before.status);
  const gone = signals.filter((signal) => signal.before === "found" && signal.after !== "unknown");
  return {
    regressions: [
      ...(unreachable ? [`The docs became unreachable: ${after.reason}`] : []),
      ...lost
        .filter(({ cause, edit }) => cause === "docs" && !isQuoted(edit))
        .map(({ task, detail }) => `${task} was lost. ${detail}`),
      ...losses(delta, ["docs"]),
      ...tasks
        .filter((flip) => brokeOutright(flip) && isFair(flip) && !isTold(flip))
        .map(({ task }) => `${task} broke when the passage that it cites was edited.`),
      ...(after.status === "fetch-failed" ? [] : gone).map(
        (each) => `The signal ${each.signal} was found and is now ${each.after}.`,
      ),
      ...flips.regressions,
    ],
    undecided: [
      ...whyNotCompared(delta),
      ...lost.filter(({ cause }) => cause === "fetch").map(({ task, detail }) => `${task} was not checked. ${detail}`),
      ...(unfetched > 0
        ? [
            `${count(unfetched, "operation or need", "operations or needs")} could not be checked, as pages were not fetched. Scan again.`,
          ]
        : []),
      ...losses(delta, ["unsure"]).map((text) => `${text} Check the edit.`),
      ...(owed > 0 ? [`The later docs have yet to be asked ${count(owed, "earlier task")}. Run the scan again.`] : []),
      ...flips.undecided,
    ],
  };
}
