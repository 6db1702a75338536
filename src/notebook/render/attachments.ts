import { type Cells, flattenCells, type NotebookCell, type NotebookPage } from "../cells.js";
import { type Drawing, drawChart } from "./chart.js";
import { chartDownloads, type Download, fileNamer, tableDownload } from "./downloads.js";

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
export async function attachmentsOf(
  { title, cells }: NotebookPage,
  notices: string[] = [],
): Promise<Map<NotebookCell, Attachment>> {
  const attachments = new Map<NotebookCell, Attachment>();
  const nameOf = fileNamer(title, notices);
  for (const cell of new Set(everyCell(cells))) {
    if (cell.kind === "chart") {
      const drawing = await drawChart(cell);
      attachments.set(cell, { drawing, downloads: chartDownloads(cell, drawing, nameOf(cell), notices) });
    } else if (cell.kind === "table" && cell.download && cell.data.length > 0) {
      attachments.set(cell, { downloads: [tableDownload(cell, nameOf(cell), notices)] });
    }
  }
  return attachments;
}
