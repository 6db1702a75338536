import { pText } from "../../../delta/scans/gate.js";
import type {
  CarriedTask,
  Cause,
  CoverageChange,
  Edit,
  Fate,
  Flip,
  Pairing,
  ScanDelta,
  Split,
} from "../../../delta/scans/types.js";
import { signed } from "../../../delta/scorecards/wording.js";
import { badge, type Cells, type Inline, list, md, note } from "../../../notebook/cells.js";
import { table } from "../../../notebook/table.js";
import { groupBy } from "../../../util/collections.js";
import { listSome } from "../../../util/errors.js";
import { count } from "../../../util/text.js";
import { contractCells } from "./contract.js";
import { fixCells } from "./fixes.js";
import { EditQuotes } from "./quotes.js";

/** The most tasks of one API that are shown. JSON has them all. */
const MOST_TASKS = 25;

const PARTS: Record<keyof Split, string> = {
  docs: "Docs: tasks fixed or broken",
  completeness: "Docs: completeness",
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
  if (p === null) return "No task was validly asked of both versions of the docs, so none can be compared.";
  const counts = `Of ${count(compared, "task")} asked of both versions, ${mended} ${mended === 1 ? "was" : "were"} fixed and ${broken} broke.`;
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

function editCells(edit: Edit | null, tasks: number, quotes: EditQuotes): Cells {
  if (!edit) return [];
  const what = edit.cited ? "Edit to the cited passage" : "Likeliest edit among the passages shown";
  return quotes.cells(edit, `${what}${tasks > 1 ? ` for these ${tasks} tasks` : ""}`);
}

const FATES: Record<Fate, string> = {
  stands: "",
  left: "Its answer left the docs.",
  changed: "The edit may have changed its right answer, so the test leaves it out.",
};

function answerCells({ before, after }: Pick<CarriedTask, "before" | "after">): Cells {
  const [was, is] = [before.answer, after?.answer ?? null];
  return was !== null && is !== null && list([`Answer before: ${was}`, `Answer after: ${is}`]);
}

function flipCells(flip: Flip, fate: Fate | undefined): Cells {
  const { task, change, cause, before, after, edit, answerChanged } = flip;
  const runs =
    before.runs + after.runs > 2
      ? ` It passed ${before.passed} of ${count(before.runs, "run")}, and now ${after.passed} of ${after.runs}.`
      : "";
  const shifted = cause === "docs" && !edit ? " Edits elsewhere led to other passages being shown." : "";
  const why = FATES[answerChanged ? "changed" : (fate ?? "stands")] || `${BECAUSE[cause]}${shifted}`;
  const mark = answerChanged ? badge("set aside") : badge(change, change === "fixed" ? "good" : "bad");
  return [md`${mark} **${task}**: ${why}${runs}`, answerCells(flip)];
}

/** A task whose outcome held, though its answer left or changed. */
function carriedCells(carried: CarriedTask): Cells {
  const { task, fate, after } = carried;
  const outcome = after
    ? `Under the earlier key it passes ${after.passed} of ${count(after.runs, "run")}.`
    : "It has yet to be asked again.";
  return [
    md`${fate === "left" ? badge("lost", "bad") : badge("set aside")} **${task}**: ${FATES[fate]} ${outcome}`,
    answerCells(carried),
  ];
}

function coverageCells({ task, change, cause, lost, detail }: CoverageChange): Cells {
  const tone = cause !== "docs" ? "neutral" : change === "gained" ? "good" : lost ? "bad" : "neutral";
  return [
    md`${badge(change, tone)} **${task}**: ${detail}${cause === "instrument" ? " The reading of the docs differs." : ""}`,
  ];
}

/** Each task once: by its new outcome, else by what became of its answer, else by why only one scan has it. */
function taskChanges({ tasks, carried, coverage }: ScanDelta): { edit: Edit | null; cells: Cells }[] {
  const among = (some: { task: string }[], id: string): boolean => some.some(({ task }) => task === id);
  const held = carried.filter(({ task, fate }) => fate !== "stands" && !among(tasks, task));
  const rest = coverage.filter(({ task, cause }) => cause !== "selection" && !among([...tasks, ...held], task));
  return [
    ...tasks.map((flip) => ({
      edit: flip.edit,
      cells: flipCells(flip, carried.find(({ task }) => task === flip.task)?.fate),
    })),
    ...held.map((each) => ({ edit: each.edit, cells: carriedCells(each) })),
    ...rest.map((change) => ({ edit: change.edit, cells: coverageCells(change) })),
  ];
}

function pairingText(delta: ScanDelta): string {
  const { carried, eligibleSet, reordered, after } = delta;
  const asked = carried.filter((each) => each.after).length;
  const unasked = eligibleSet.left.filter(
    (id) => !carried.some(({ task }) => task === id) && delta.coverage.some(({ task }) => task === id),
  );
  return [
    noiseText(delta),
    asked > 0 &&
      `The later docs were asked ${count(asked, "task")} that only the earlier scan drew, outside their score.`,
    unasked.length > 0 &&
      after.tasks > 0 &&
      `They were not asked ${count(unasked.length, "earlier task")}: a scan asks only those of the scan before it, with the models that both share.`,
    reordered && "The docs were only reordered, so no task counts against them.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function changeCells(delta: ScanDelta): Cells {
  const { coverage, signals, instrument, models, eligibleSet } = delta;
  const quotes = new EditQuotes();
  const contract = contractCells(delta, quotes);
  const fixes = fixCells(delta);
  const changes = taskChanges(delta);
  // One edit often explains several tasks, and is quoted once, under them.
  const groups = [...groupBy(changes.slice(0, MOST_TASKS), ({ edit }) => JSON.stringify(edit)).values()];
  const drawn = (change: CoverageChange["change"], label: string): string[] => {
    const isListed = (id: string): boolean =>
      [...delta.tasks, ...delta.carried.filter(({ fate }) => fate !== "stands")].some(({ task }) => task === id);
    const ids = coverage.flatMap((each) =>
      each.cause === "selection" && each.change === change && !isListed(each.task) ? each.task : [],
    );
    return ids.length > 0 ? [`${label}: ${listSome(ids)}`] : [];
  };
  const others = (ids: string[]): string[] => ids.filter((id) => !coverage.some(({ task }) => task === id));
  const [entered, left] = [others(eligibleSet.entered), others(eligibleSet.left)];
  const quizzed = delta.before.tasks > 0 && delta.after.tasks > 0;
  const besides = [
    ...instrument,
    ...models,
    ...drawn("gained", "Newly drawn"),
    ...drawn("lost", "No longer drawn"),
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
    fixes,
    contract,
    (fixes || contract) && md`**Tasks**`,
    md`${pairingText(delta)}`,
    groups.map((group) => [group.map(({ cells }) => cells), editCells(group[0]?.edit ?? null, group.length, quotes)]),
    changes.length > MOST_TASKS && md`And ${count(changes.length - MOST_TASKS, "more task")}, which \`--json\` lists.`,
    rows.length > 0 && table(rows, { caption: "Discovery signals that changed", download: false }),
    besides.length > 0 && [md`Changed besides the docs:`, list(besides)],
  ];
}
