import type { Corpus } from "../../records/corpus.js";
import { readCorpus, readPage } from "../../records/corpus-store.js";
import { needKey } from "../../records/ids.js";
import type { Need } from "../../records/needs.js";
import { surfaceOf } from "../../records/surface.js";
import { contractOfSet, standingNeeds, standingTaskSet } from "../../records/task-store.js";
import type { Workspace } from "../../records/workspace.js";
import type { ScoredApi } from "../../score/cohort.js";
import type { ScoreOptions } from "../../score/score.js";
import { tasksThatAre } from "../../score/working.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { groupBy } from "../../util/collections.js";
import type { ScanCellKey } from "../cells.js";
import { type CellEvidence, loadEvidence } from "../load.js";
import type { Grounds } from "../missed.js";
import { failedCells } from "../runs.js";
import { failureChanges } from "./failures.js";
import type { Change, Fix } from "./fix.js";
import { type LengthOf, lengthChanges } from "./navigation.js";
import { needChanges } from "./needs.js";
import { rankChanges } from "./rank.js";
import { reachChange, signalChanges } from "./site.js";

/** What a scan stored of the docs. An import has none of it. */
export interface Stored extends Grounds {
  corpus: Corpus | undefined;
  needs: Need[];
  /** The pages that are too long, where a reader browsed. */
  lengthy: Change[];
  lengthOf: LengthOf;
}

export function readStored(workspace: Workspace, { scan, score }: ScoredApi): Stored {
  const taskSet = standingTaskSet(workspace, scan);
  const contract = taskSet && contractOfSet(workspace, taskSet);
  const corpus = scan.corpus === undefined ? undefined : readCorpus(workspace, score.api, scan.corpus);
  const isBrowsed = corpus && scan.models?.some(({ reading }) => reading === "browse");
  const lengthOf: LengthOf = (page) => readPage(workspace, page).length;
  return {
    corpus,
    lengthOf,
    lengthy: isBrowsed ? lengthChanges(corpus, taskSet, lengthOf) : [],
    taskSet,
    contract,
    // Only a regrade's contract can have needs that are not the scan's.
    needs: taskSet?.id === scan.taskSet ? (contract?.needs ?? []) : standingNeeds(workspace, scan),
  };
}

/** Whether a scan's cell, need or verdict, by an audit's id, was our own error and calls for no fix. */
export type IsCleared = (scan: string, id: string) => boolean;

/** The fixes of one scan, best first. `failures` are the reference run's, on eligible tasks. */
export function fixesOf(
  api: ScoredApi,
  { corpus, needs, lengthy, lengthOf, ...grounds }: Stored,
  failures: readonly CellEvidence[],
  options: Required<ScoreOptions>,
  cleared: IsCleared = () => false,
): Fix[] {
  const isCleared = (id: string): boolean => cleared(api.scan.id, id);
  const { status, discovery } = api.score;
  // A failed fetch may be our own fault.
  if (!corpus || status === "fetch-failed" || (status === "docs-unreachable" && isCleared(api.score.api))) return [];
  const standing = status === "scored" ? failures.filter(({ id }) => !isCleared(id)) : [];
  const failed = failureChanges(standing, grounds, needs, lengthOf);
  const changes =
    status === "docs-unreachable"
      ? [reachChange(corpus)]
      : [
          ...needChanges(needs, ({ id }) => isCleared(needKey(api.score.api, id)), surfaceOf(api.scan)),
          ...failed,
          ...lengthy.filter(({ id }) => !failed.some((each) => each.id === id)),
          ...(discovery === null ? [] : signalChanges(corpus)),
        ];
  return rankChanges({ ...api, needs, signals: corpus.discovery.signals }, changes, options);
}

function costlyCells(api: ScoredApi): ScanCellKey[] {
  const { status, working } = api.score;
  if (status !== "scored" || api.scan.corpus === undefined) return [];
  const eligible = new Set(tasksThatAre(working, "eligible").map(({ id }) => id));
  return failedCells(api, working.referenceRun).filter(({ task }) => eligible.has(task));
}

/** The fixes of each scan, in the order given. `options` must be those that scored them. */
export async function loadFixes(
  snapshot: Snapshot,
  apis: readonly ScoredApi[],
  options: Required<ScoreOptions>,
  isCleared?: IsCleared,
): Promise<Fix[][]> {
  const failures = groupBy(await loadEvidence(snapshot, apis.flatMap(costlyCells)), ({ scan }) => scan);
  return apis.map((api) =>
    fixesOf(api, readStored(snapshot.workspace, api), failures.get(api.scan.id) ?? [], options, isCleared),
  );
}
