import { type IsCleared, loadFixes } from "../../evidence/fixes/load.js";
import type { CellEvidence } from "../../evidence/load.js";
import { standingGrader } from "../../pipeline/stored-answers.js";
import type { Scan } from "../../records/scan.js";
import type { ScoredApi } from "../../score/cohort.js";
import type { ScoreOptions } from "../../score/score.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { sumBy } from "../../util/collections.js";
import { type CarriedPair, carriedPairs } from "./carried.js";
import { coverageChanges } from "./coverage.js";
import { type Both, both, DocsPair } from "./docs.js";
import { lineageOf } from "./fate.js";
import { fixOutcomes } from "./fixes.js";
import { cellsOf, explainFlip, hasAnswerChanged, servedModels, shortAnswer } from "./flips.js";
import { type Judgement, pairingOf } from "./gate.js";
import { needPairs } from "./needs.js";
import { isUntouched, type Lineage, lineagesOf } from "./operations.js";
import { type Side, sidesOf } from "./side.js";
import { signalChanges, signalPoints, splitChange, worthOf } from "./split.js";
import type { Flip, ScanDelta } from "./types.js";

function differences(what: Record<string, Both<string | null | undefined>>): string[] {
  return Object.entries(what)
    .filter(([, { before, after }]) => (before ?? "") !== (after ?? ""))
    .map(([name, { before, after }]) => `${name}: ${before || "none"} → ${after || "none"}`);
}

/** A researcher's own ground truth for other APIs is no part of this API's instrument, so the task sets name the banks. */
function instrumentChanges({ workspace }: Snapshot, scans: Both<Scan>, docs: DocsPair | undefined): string[] {
  const stamp = both((side) => scans[side].stamp);
  const grader = both((side) => standingGrader(workspace, scans[side]));
  const banks = both((side) =>
    docs?.taskSet[side]?.banks.map(({ id, version, hash }) => `${id} ${version} (${hash.slice(0, 8)})`),
  );
  return differences({
    "Kind of scan": both((side) => (scans[side].corpus ? "measured" : stamp[side].surface)),
    Instrument: both((side) => stamp[side].instrument),
    ...(grader.before && grader.after && { Grader: grader }),
    ...(banks.before && banks.after && { "Task banks": both((side) => banks[side]?.join(", ")) }),
    ...(banks.before && banks.after && { Author: both((side) => docs?.contract[side]?.author) }),
    ...(stamp.before.digest &&
      stamp.after.digest && { "Probe digest": both((side) => stamp[side].digest?.slice(0, 12)) }),
  });
}

function answeringChanges(sides: Both<Side>, cells: Both<CellEvidence[]>): string[] {
  if (!sides.before.run || !sides.after.run) return [];
  const served = both((side) => servedModels(cells[side]).join(", "));
  const named = differences({ "Reference model": both((side) => sides[side].summary.model) });
  return named.length === 0 && served.before && served.after ? differences({ "Model served": served }) : named;
}

function carriedFlip(
  { shown: { task, fate, before, after, edit }, cells }: CarriedPair,
  docs: DocsPair | undefined,
  changed: { model: boolean; instrument: boolean },
  worth: number,
): Flip | undefined {
  if (!cells || !after || cells.before.outcome === cells.after.outcome) return undefined;
  const found = explainFlip(cells, docs, changed);
  const change = cells.after.outcome === "pass" ? "fixed" : "broken";
  return {
    task,
    change,
    points: fate === "changed" ? 0 : change === "fixed" ? worth : -worth,
    before,
    after,
    carried: true,
    answerChanged: fate === "changed",
    ...found,
    edit: edit ?? found.edit,
  };
}

/** A spec's passage changes with the order of its keys, which is no edit to what the task rests on. */
function withoutReordering(flip: Flip, docs: DocsPair | undefined, lineages: Lineage[], original: string): Flip {
  const task = docs?.task("before", original);
  const lineage = task && task.kind !== "fact" ? lineageOf(lineages, task, "before") : undefined;
  return flip.edit && lineage && isUntouched(lineage) ? { ...flip, edit: { ...flip.edit, cited: false } } : flip;
}

/** Compares two scored measurements of one API. `chosen` says that the user named the model in `options`. */
export async function compareMeasurements(
  snapshot: Snapshot,
  pair: Both<ScoredApi>,
  options: Required<ScoreOptions>,
  chosen: boolean,
  isCleared?: IsCleared,
): Promise<Omit<ScanDelta, keyof Judgement>> {
  const { api } = pair.after.results;
  const sides = sidesOf(pair, options, chosen);
  const { before, after } = sides;
  const scans = both((side) => pair[side].scan);
  const docs = DocsPair.of(snapshot.workspace, api, scans);
  const instrument = instrumentChanges(snapshot, scans, docs);
  const retooled = instrument.length > 0;
  const lineages = docs ? lineagesOf(docs, retooled) : [];
  const carried = await carriedPairs(snapshot, sides, docs, lineages);
  // Where the later scan asks something else under a task's id, the earlier question is the one to compare.
  const paired = [...after.eligible].flatMap(([task, is]) => {
    const was = carried.some(({ shown }) => shown.task === task) ? undefined : before.eligible.get(task);
    return was && before.run && after.run ? { task, before: was, after: is } : [];
  });
  const flipped = paired.filter((each) => each.before.passes !== each.after.passes);
  const ids = flipped.map(({ task }) => task);
  const cells = { before: await cellsOf(snapshot, before, ids), after: await cellsOf(snapshot, after, ids) };
  const pairs = carried.flatMap((each) => each.cells ?? []);
  const answering = answeringChanges(
    sides,
    both((side) => [...cells[side].values(), ...pairs.map((pair) => pair[side])]),
  );
  const changed = { model: answering.length > 0, instrument: retooled };
  const worth = worthOf(sides, docs, options.instrument);
  // A task is worth what it was in the earlier score, which is what a fix promised for it.
  const perWeight = worth.comprehension / sumBy([...before.eligible.values()], ({ weight }) => weight);
  const pointsOf = (task: string): number => (before.eligible.get(task)?.weight ?? 0) * perWeight;

  const own = flipped.map((flip): Flip => {
    const evidence = both((side) => cells[side].get(flip.task) as CellEvidence);
    return {
      task: flip.task,
      change: flip.after.passes ? "fixed" : "broken",
      points: (flip.after.passes ? 1 : -1) * pointsOf(flip.task),
      ...both((side) => ({ passed: flip[side].passed, runs: flip[side].runs, answer: shortAnswer(evidence[side]) })),
      carried: false,
      answerChanged: hasAnswerChanged(evidence, docs),
      ...explainFlip(evidence, docs, changed),
    };
  });
  const tasks = [
    ...own,
    ...carried.flatMap((pair) => carriedFlip(pair, docs, changed, pointsOf(pair.shown.task)) ?? []),
  ].map((flip) => withoutReordering(flip, docs, lineages, cells.before.get(flip.task)?.twinOf ?? flip.task));
  const asked = carried.map(({ shown }) => shown);
  const compared =
    paired.length -
    own.filter(({ answerChanged }) => answerChanged).length +
    asked.filter(({ fate, after: is }) => is && fate !== "changed").length;
  const needed = docs ? needPairs(docs, lineages, retooled, worth.completeness) : [];
  const needs = needed.flatMap(({ change }) => change ?? []);
  const [called = []] = docs
    ? await loadFixes(snapshot, [before], { ...options, model: before.summary.model ?? "" }, isCleared)
    : [];
  const fixes =
    docs &&
    fixOutcomes(called, {
      sides,
      docs,
      lineages,
      needs: needed,
      flips: tasks,
      carried: asked,
      signalPoints: (signal) => signalPoints(sides, docs, options.instrument, signal),
    });
  const guards = both((side) => sides[side].summary.guardModels.join(", "));
  const onlyIn = (one: Side, other: Side): string[] => [...one.eligible.keys()].filter((id) => !other.eligible.has(id));
  const [was, is] = [before.summary.score, after.summary.score];
  return {
    api,
    ...both((side) => sides[side].summary),
    change: was === null || is === null ? null : is - was,
    split: splitChange(sides, tasks, needs, docs, options.instrument),
    ...pairingOf(compared, tasks),
    instrument,
    models: [...answering, ...(guards.before && guards.after ? differences({ "Models of the guard": guards }) : [])],
    tasks,
    coverage: docs ? coverageChanges({ docs, lineages, carried: asked, retooled }) : [],
    carried: asked,
    operations: lineages.flatMap(({ changes }) => changes),
    parameters: lineages.flatMap(({ parameters }) => parameters),
    needs,
    fixes: fixes ?? [],
    reordered: docs?.reordered ?? false,
    eligibleSet: { entered: onlyIn(after, before), left: onlyIn(before, after) },
    signals: signalChanges(docs),
  };
}
