import { textTable } from "../../util/text.js";
import { type Cells, flattenCells, type NotebookCell } from "../cells.js";
import { inlineText } from "../prose.js";

const lines = (parts: (string | undefined)[]): string => parts.filter(Boolean).join("\n");

function cellText(cell: NotebookCell): string {
  switch (cell.kind) {
    case "prose":
      return inlineText(cell);
    case "table": {
      const header = cell.columns.map(({ label }) => label);
      const rows = cell.shown.map((row) => row.map(inlineText));
      return lines([cell.caption, textTable(header, rows)]);
    }
    case "chart":
      return cell.alt;
    case "figures":
      return lines(
        cell.figures.map(
          ({ label, value, detail }) => `${label}: ${inlineText([value, !!detail && [" (", detail, ")"]])}`,
        ),
      );
    case "facts":
      return lines(cell.facts.map(([name, value]) => inlineText([name, ": ", value])));
    case "list":
      return lines(cell.items.map((item) => `- ${inlineText(item)}`));
    case "verdict":
      return lines([`Verdict: ${cell.headline}`, inlineText(cell.explanation)]);
    case "note":
      return inlineText(cell.text);
    case "quote":
    case "code":
      return cell.text;
    case "details":
      return lines([inlineText(cell.summary), cellsText(cell.cells)]);
    case "columns":
      return cellsText(cell.columns);
  }
}

/** Cells as plain text, for a terminal. */
export function cellsText(cells: Cells): string {
  return flattenCells(cells).map(cellText).join("\n\n");
}
