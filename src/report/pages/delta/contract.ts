// Operations, parameters and needs in a delta.

import { editKey } from "../../../delta/scans/edits.js";
import type { ContractChange, Edit, NeedChange, ScanDelta } from "../../../delta/scans/types.js";
import { signed } from "../../../delta/scorecards/wording.js";
import { badge, type Cells, type Inline, list, md, type Tone } from "../../../notebook/cells.js";
import { surfaceStamped } from "../../../records/surface.js";
import { groupBy } from "../../../util/collections.js";
import { count } from "../../../util/text.js";
import type { EditQuotes } from "./quotes.js";

/** The most operations and general needs that are shown, and the most lines and edits of each. JSON has them all. */
const MOST = { subjects: 15, lines: 8, edits: 2 };

interface Line extends ContractChange {
  subject: string;
  text: string;
}

function needText({ need, operation, before, after, detail, points }: NeedChange): string {
  const move = before === after ? "" : `${before ?? "none"} → ${after ?? "none"}. `;
  const gain = points && Math.abs(points) >= 0.05 ? ` (${signed(points, 1)} points)` : "";
  return `${operation === null ? "" : `Need ${need}: `}${move}${detail}${gain}`;
}

function linesOf({ operations, parameters, needs, after }: ScanDelta): Line[] {
  // A tool and a command have one place for all their inputs.
  const placeOf = (place: string): string =>
    surfaceStamped(after.surface) === "docs" ? ` (${place})` : place === "body" ? "" : " (output)";
  const whole = new Set(operations.flatMap(({ change, operation }) => (change === "changed" ? [] : operation)));
  return [
    ...operations.map((each) => ({ ...each, subject: each.operation, text: each.detail })),
    ...parameters.map((each) => ({
      ...each,
      change: "changed" as const,
      subject: each.operation,
      text: `${each.name}${placeOf(each.in)}${each.change === "changed" ? "" : ` was ${each.change}`}: ${each.detail}`,
    })),
    // The needs of an operation come and go with it.
    ...needs
      .filter(({ operation }) => operation === null || !whole.has(operation))
      .map((each) => ({
        ...each,
        change: "changed" as const,
        subject: each.operation ?? `Need ${each.need}`,
        text: needText(each),
      })),
  ];
}

function toneOf(lines: Line[]): Tone {
  if (lines.some(({ lost, cause }) => lost && cause === "docs")) return "bad";
  return lines.some(({ lost }) => lost) ? "unsure" : lines[0]?.change === "added" ? "good" : "neutral";
}

function subjectCells(lines: Line[]): Cells {
  const [{ subject, change, text }] = lines as [Line];
  const head = md`${badge(change, toneOf(lines))} **${subject}**`;
  if (lines.length === 1) return md`${head}: ${text}`;
  const rest: Inline[] = lines.length > MOST.lines ? [`And ${lines.length - MOST.lines} more.`] : [];
  return [head, list([...lines.slice(0, MOST.lines).map((line) => line.text), ...rest])];
}

const editsOf = (lines: Line[]): Edit[] =>
  [...new Map(lines.flatMap(({ edit }) => (edit ? [[editKey(edit), edit] as const] : []))).values()].slice(
    0,
    MOST.edits,
  );

/** What left the docs comes first. */
export function contractCells(delta: ScanDelta, quotes: EditQuotes): Cells {
  const all = linesOf(delta);
  const lines = all.filter(({ cause }) => cause !== "instrument" && cause !== "selection");
  const subjects = [...groupBy(lines, ({ subject }) => subject).values()].sort(
    (a, b) => Number(b.some(({ lost }) => lost)) - Number(a.some(({ lost }) => lost)),
  );
  const shown = subjects.slice(0, MOST.subjects);
  const groups = [...groupBy(shown, (own) => editsOf(own).map(editKey).join()).values()];
  const cells = [
    groups.map((group) => [
      group.map(subjectCells),
      editsOf(group[0] as Line[]).map((edit) => quotes.cells(edit, "Edit")),
    ]),
    subjects.length > shown.length &&
      md`And ${count(subjects.length - shown.length, "more operation or need", "more operations or needs")}, which \`--json\` lists.`,
    all.length > lines.length &&
      md`${count(all.length - lines.length, "difference comes", "differences come")} from how the docs were read, and not from an edit. \`--json\` has each.`,
  ];
  return all.length > 0 && [md`**Operations, parameters and needs**`, cells];
}
