import { badge, type Cells, code, type Inline, list, md, note } from "../notebook/cells.js";
import { table } from "../notebook/table.js";
import { pText } from "../pipeline/delta/gate.js";
import type { Cause, CoverageChange, Edit, Flip, Pairing, ScanDelta, Split } from "../pipeline/delta/types.js";
import { signed } from "../scorecard/wording.js";
import { groupBy } from "../util/collections.js";
import { listSome } from "../util/errors.js";
import { count } from "../util/text.js";

/** The most tasks of one API that are shown. JSON has them all. */
const MOST_TASKS = 25;

const PARTS: Record<keyof Split, string> = {
  docs: "Docs: the text",
  discovery: "Docs: discovery signals",
  mixed: "Docs and the model or instrument, inseparably",
  model: "Model",
  instrument: "Instrument",
  eligibleSet: "Eligible set: tasks that only one scan counts",
  noise: "Noise: the same prompt, another answer",
  unexplained: "Unexplained: the docs shown were not recorded",
};
const BECAUSE: Record<Cause, string> = {
  docs: "The docs changed.",
  mixed: "The docs changed, and so did the model or the instrument.",
  model: "The model changed.",
  instrument: "The instrument changed: the grader, the question or the choice of passages.",
  noise: "The model saw the same prompt and answered differently.",
  unexplained: "The results do not record the docs shown.",
};

export function noiseText({ compared, fixed: mended, broken, p, exceedsNoise }: Pairing): string {
  if (p === null) return "No task is eligible and validly answered in both scans, so none can be compared.";
  const counts = `Of ${count(compared, "task")} eligible in both scans, ${mended} ${mended === 1 ? "was" : "were"} fixed and ${broken} broke.`;
  if (mended + broken === 0) return counts;
  const few = mended + broken < 6 ? " It takes six changed tasks to tell." : "";
  return `${counts} That ${exceedsNoise ? "exceeds" : "does not exceed"} noise (McNemar's exact test, ${pText(p)}).${few}`;
}

export function verdictCells({ regressions, undecided }: Pick<ScanDelta, "regressions" | "undecided">): Cells {
  const some = (texts: string[]): Inline[] =>
    texts.length > 5 ? [...texts.slice(0, 4), `And ${texts.length - 4} more, which --json lists.`] : texts;
  return [
    some(regressions).map((text) => note(md`**Regression:** ${text}`, "bad")),
    some(undecided).map((text) => note(md`**Undecided:** ${text}`)),
  ];
}

function splitTable({ split }: ScanDelta): Cells {
  const rows = Object.entries(PARTS).flatMap(([part, label]) => {
    const points = split?.[part as keyof Split];
    return points ? { label, points } : [];
  });
  const columns = [
    { key: "label", label: "Source of the change" },
    { key: "points", label: "Points", format: (row: { points: number }) => signed(row.points, 1) },
  ] as const;
  return rows.length > 0 && table(rows, { columns, download: false });
}

function editCells(edit: Edit | null, tasks: number): Cells {
  if (!edit) return [];
  const marked = (mark: string, text: string): string[] =>
    text.split("\n").flatMap((line) => (line.trim() ? `${mark} ${line}` : []));
  const what = edit.cited ? "Edit to the cited passage" : "Likeliest edit among the passages shown";
  const label = `${what}${tasks > 1 ? ` for these ${tasks} tasks` : ""}${edit.url ? `, ${edit.url}, line ${edit.line} of its text` : ""}`;
  const diff = [...marked("-", edit.removed), ...marked("+", edit.added)].join("\n");
  return [md`${label}:`, code(diff, { language: "diff" })];
}

function flipCells({ task, change, cause, before, after, edit }: Flip): Cells {
  const runs =
    before.runs + after.runs > 2
      ? ` It passed ${before.passed} of ${count(before.runs, "run")}, and now ${after.passed} of ${after.runs}.`
      : "";
  const shifted = cause === "docs" && !edit ? " Edits elsewhere led to other passages being shown." : "";
  return [
    md`${badge(change, change === "fixed" ? "good" : "bad")} **${task}**: ${BECAUSE[cause]}${shifted}${runs}`,
    before.answer !== null &&
      after.answer !== null &&
      list([`Answer before: ${before.answer}`, `Answer after: ${after.answer}`]),
  ];
}

function coverageCells({ task, change, cause, detail }: CoverageChange): Cells {
  const tone = cause !== "docs" ? "neutral" : change === "gained" ? "good" : "bad";
  const why = { docs: "", fetch: "", instrument: " The instrument changed.", selection: " Other tasks were chosen." }[
    cause
  ];
  return [md`${badge(change, tone)} **${task}**: ${detail}${why}`];
}

export function changeCells(delta: ScanDelta): Cells {
  const { tasks, coverage, signals, instrument, models, eligibleSet } = delta;
  const changes = [
    ...tasks.map((flip) => ({ edit: flip.edit, cells: flipCells(flip) })),
    ...coverage.map((change) => ({ edit: change.edit, cells: coverageCells(change) })),
  ];
  // One edit often explains several tasks, and is quoted once, under them.
  const groups = [...groupBy(changes.slice(0, MOST_TASKS), ({ edit }) => JSON.stringify(edit)).values()];
  const others = (ids: string[]): string[] => ids.filter((id) => !coverage.some(({ task }) => task === id));
  const [entered, left] = [others(eligibleSet.entered), others(eligibleSet.left)];
  const quizzed = delta.before.tasks > 0 && delta.after.tasks > 0;
  const besides = [
    ...instrument,
    ...models,
    ...(quizzed && entered.length > 0 ? [`Newly eligible: ${listSome(entered)}`] : []),
    ...(quizzed && left.length > 0 ? [`No longer eligible: ${listSome(left)}`] : []),
  ];
  const rows = signals.map(({ signal, before, after, evidence }) => ({
    Signal: signal,
    Before: before,
    After: after,
    Evidence: evidence,
  }));
  return [
    splitTable(delta),
    md`${noiseText(delta)}`,
    groups.map((group) => [group.map(({ cells }) => cells), editCells(group[0]?.edit ?? null, group.length)]),
    changes.length > MOST_TASKS && md`And ${count(changes.length - MOST_TASKS, "more task")}, which \`--json\` lists.`,
    rows.length > 0 && table(rows, { caption: "Discovery signals that changed", download: false }),
    besides.length > 0 && [md`Changed besides the docs:`, list(besides)],
  ];
}
