import type { Workspace } from "../../../records/workspace.js";
import type { Cohort } from "../../../score/cohort.js";
import { groupBy, sumBy } from "../../../util/collections.js";
import type { Edit } from "./editing/edit.js";
import { EDITS } from "./edits.js";
import { readTrials, type Trial, type Variant } from "./trial.js";

/** One edit on one API. */
export interface Move extends Pick<Variant, "state" | "note" | "folder" | "provisional"> {
  api: string;
  control: number | null;
  edited: number | null;
  /** Edited less control, in points; null unless both have a score. */
  move: number | null;
  /** The same for two of the score's parts. */
  comprehension: number | null;
  completeness: number | null;
}

export interface EditEffect extends Pick<Edit, "kind" | "does"> {
  edit: string;
  /** The APIs where it applies, the control has a score, and both were measured to the end. */
  sites: number;
  fell: number;
  rose: number;
  /** Of the sites, those left without a score. They count as neither. */
  lost: number;
  mean: number | null;
  /** The move of the greatest size, with its sign. */
  largest: number | null;
  moves: Move[];
}

/** All edits under one reader and one author. */
export interface Degradation extends Pick<Trial, "model" | "author"> {
  apis: string[];
  edits: EditEffect[];
}

/** Sums in another order differ in their last digits, which is no move. */
const less = (a: number | null, b: number | null): number | null =>
  a === null || b === null ? null : Number((a - b).toFixed(9)) + 0;

function moveOf({ api, variants }: Trial, edit: string): Move[] {
  const [control, own] = [variants[0], variants.find((each) => each.edit === edit)];
  if (!control || !own) return [];
  const isUnfinished = control.state === "unfinished" && own.state !== "not-applicable";
  const lacking = control.state === "unscored" && own.state !== "not-applicable";
  return [
    {
      api,
      state: isUnfinished ? "unfinished" : own.state,
      note: lacking ? `The control has no score. ${control.note ?? ""}`.trim() : own.note,
      folder: own.folder,
      provisional: control.provisional || own.provisional,
      control: control.score,
      edited: own.score,
      move: less(own.score, control.score),
      comprehension: less(own.comprehension, control.comprehension),
      completeness: less(own.completeness, control.completeness),
    },
  ];
}

function effectOf({ name, kind, does }: Edit, trials: readonly Trial[]): EditEffect {
  const moves = trials.flatMap((trial) => moveOf(trial, name));
  const sizes = moves.flatMap(({ move }) => move ?? []);
  const lost = moves.filter(({ state, control }) => state === "unscored" && control !== null).length;
  return {
    edit: name,
    kind,
    does,
    sites: sizes.length + lost,
    fell: sizes.filter((size) => size < 0).length,
    rose: sizes.filter((size) => size > 0).length,
    lost,
    mean: sizes.length > 0 ? sumBy(sizes, (size) => size) / sizes.length : null,
    largest: sizes.toSorted((a, b) => Math.abs(b) - Math.abs(a))[0] ?? null,
    moves,
  };
}

/** Of an API's trials under one reader and author, the last stands. */
export function degradationsOf(trials: readonly Trial[], edits: readonly Edit[] = EDITS): Degradation[] {
  return [...groupBy(trials, ({ model, author }) => JSON.stringify([model, author])).values()].map((same) => {
    const own = [...new Map(same.map((trial) => [trial.api, trial])).values()];
    const { model, author } = own[0] as Trial;
    const effects = edits.map((edit) => effectOf(edit, own)).filter(({ moves }) => moves.length > 0);
    return { model, author, apis: own.map(({ api }) => api), edits: effects };
  });
}

/** What `doclift experiment degrade` found on the cohort's scans. */
export function degradations(workspace: Workspace, { apis }: Cohort): Degradation[] {
  const trials = groupBy(readTrials(workspace), ({ of }) => of);
  return degradationsOf(apis.flatMap(({ scan }) => trials.get(scan.id) ?? []));
}
