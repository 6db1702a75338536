import { toCsv } from "../util/csv.js";
import { toJson } from "../util/files.js";
import { type Cells, flattenCells, type NotebookCell } from "./cells.js";
import { type Drawing, drawChart } from "./chart.js";

export interface Download {
  label: string;
  name: string;
  mediaType: string;
  content: string;
}

/** What a chart or table brings beside its markup. */
export interface Attachment {
  drawing?: Drawing;
  downloads: Download[];
}

/** Every cell, those inside others included, in reading order. */
export function everyCell(cells: Cells): NotebookCell[] {
  return flattenCells(cells).flatMap((cell) => {
    if (cell.kind === "details") return [cell, ...everyCell(cell.cells)];
    return cell.kind === "columns" ? [cell, ...everyCell(cell.columns)] : [cell];
  });
}

/** Draws the charts and writes out the downloads, after which rendering is synchronous. */
export async function attachmentsOf(cells: Cells): Promise<Map<NotebookCell, Attachment>> {
  const attachments = new Map<NotebookCell, Attachment>();
  let [charts, tables] = [0, 0];
  for (const cell of new Set(everyCell(cells))) {
    if (cell.kind === "chart") {
      const drawing = await drawChart(cell);
      const name = `chart-${++charts}`;
      const downloads = [
        { label: "SVG", name: `${name}.svg`, mediaType: "image/svg+xml", content: drawing.svg },
        { label: "Vega-Lite", name: `${name}.vl.json`, mediaType: "application/json", content: toJson(drawing.spec) },
      ];
      attachments.set(cell, { drawing, downloads });
    } else if (cell.kind === "table" && cell.download && cell.data.length > 0) {
      const keys = cell.columns.map(({ key }) => key);
      const content = toCsv([...new Set(keys)], cell.data);
      attachments.set(cell, {
        downloads: [{ label: "CSV", name: `table-${++tables}.csv`, mediaType: "text/csv", content }],
      });
    }
  }
  return attachments;
}
