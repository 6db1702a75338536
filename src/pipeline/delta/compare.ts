import type { CellEvidence } from "../../evidence/load.js";
import type { Scan } from "../../records/scan.js";
import type { ScoredApi } from "../../score/cohort.js";
import type { ScoreOptions } from "../../score/score.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { sumBy } from "../../util/collections.js";
import { authorOfScan } from "../history.js";
import { coverageChanges } from "./coverage.js";
import { type Both, both, DocsPair } from "./docs.js";
import { cellsOf, explainFlip, servedModels, shortAnswer } from "./flips.js";
import { type Judgement, pairingOf } from "./gate.js";
import { type Side, sidesOf } from "./side.js";
import { comprehensionShare, signalChanges, splitChange } from "./split.js";
import type { Flip, ScanDelta } from "./types.js";

function differences(what: Record<string, Both<string | null | undefined>>): string[] {
  return Object.entries(what)
    .filter(([, { before, after }]) => (before ?? "") !== (after ?? ""))
    .map(([name, { before, after }]) => `${name}: ${before || "none"} → ${after || "none"}`);
}

/** A researcher's own ground truth for other APIs is no part of this API's instrument, so the task sets name the banks. */
function instrumentChanges({ workspace }: Snapshot, scans: Both<Scan>, docs: DocsPair | undefined): string[] {
  const stamp = both((side) => scans[side].stamp);
  const banks = both((side) =>
    docs?.taskSet[side]?.banks.map(({ id, version, hash }) => `${id} ${version} (${hash.slice(0, 8)})`),
  );
  return differences({
    "Kind of scan": both((side) => (scans[side].corpus ? "measured" : stamp[side].surface)),
    Instrument: both((side) => stamp[side].instrument),
    ...(stamp.before.grader && stamp.after.grader && { Grader: both((side) => stamp[side].grader) }),
    ...(banks.before && banks.after && { "Task banks": both((side) => banks[side]?.join(", ")) }),
    ...(banks.before && banks.after && { Author: both((side) => authorOfScan(workspace, scans[side])) }),
    ...(stamp.before.digest &&
      stamp.after.digest && { "Probe digest": both((side) => stamp[side].digest?.slice(0, 12)) }),
  });
}

function answeringChanges(sides: Both<Side>, cells: Both<Map<string, CellEvidence>>): string[] {
  if (!sides.before.run || !sides.after.run) return [];
  const served = both((side) => servedModels(cells[side].values()).join(", "));
  const named = differences({ "Reference model": both((side) => sides[side].summary.model) });
  return named.length === 0 && served.before && served.after ? differences({ "Model served": served }) : named;
}

/** Compares two scored measurements of one API. `chosen` says that the user named the model in `options`. */
export async function compareMeasurements(
  snapshot: Snapshot,
  pair: Both<ScoredApi>,
  options: Required<ScoreOptions>,
  chosen: boolean,
): Promise<Omit<ScanDelta, keyof Judgement>> {
  const { api } = pair.after.results;
  const sides = sidesOf(pair, options, chosen);
  const { before, after } = sides;
  const scans = both((side) => pair[side].scan);
  const docs = DocsPair.of(snapshot.workspace, api, scans);
  const paired = [...after.eligible].flatMap(([task, is]) => {
    const was = before.eligible.get(task);
    return was && before.run && after.run ? { task, before: was, after: is } : [];
  });
  const flipped = paired.filter((each) => each.before.passes !== each.after.passes);
  const ids = flipped.map(({ task }) => task);
  const cells = { before: await cellsOf(snapshot, before, ids), after: await cellsOf(snapshot, after, ids) };
  const instrument = instrumentChanges(snapshot, scans, docs);
  const answering = answeringChanges(sides, cells);
  const changed = { model: answering.length > 0, instrument: instrument.length > 0 };
  const perWeight = (100 * comprehensionShare(sides, options.instrument)) / sumBy(paired, (each) => each.after.weight);

  const tasks = flipped.map((flip): Flip => {
    const evidence = both((side) => cells[side].get(flip.task) as CellEvidence);
    return {
      task: flip.task,
      change: flip.after.passes ? "fixed" : "broken",
      points: (flip.after.passes ? 1 : -1) * flip.after.weight * perWeight,
      ...both((side) => ({ passed: flip[side].passed, runs: flip[side].runs, answer: shortAnswer(evidence[side]) })),
      ...explainFlip(evidence, docs, changed),
    };
  });
  const guards = both((side) => sides[side].summary.guardModels.join(", "));
  const onlyIn = (own: Side, other: Side): string[] => [...own.eligible.keys()].filter((id) => !other.eligible.has(id));
  const [was, is] = [before.summary.score, after.summary.score];
  return {
    api,
    ...both((side) => sides[side].summary),
    change: was === null || is === null ? null : is - was,
    split: splitChange(sides, tasks, docs, options.instrument),
    ...pairingOf(paired.length, tasks),
    instrument,
    models: [...answering, ...(guards.before && guards.after ? differences({ "Models of the guard": guards }) : [])],
    tasks,
    coverage: docs ? coverageChanges(docs, changed.instrument) : [],
    eligibleSet: { entered: onlyIn(after, before), left: onlyIn(before, after) },
    signals: signalChanges(docs),
  };
}
