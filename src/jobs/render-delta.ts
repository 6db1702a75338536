import { formatDeltaScorecard } from "../delta/scorecards/format.js";
import type { NotebookPage } from "../notebook/cells.js";
import { pageMarkdown } from "../notebook/render/markdown.js";
import { standaloneHtml } from "../notebook/render/standalone.js";
import { cellsText } from "../notebook/render/terminal.js";
import { scanDeltaPage } from "../report/pages/delta/scan.js";
import { scorecardDeltaPage } from "../report/pages/delta/scorecard.js";
import { requireChoice } from "../util/arguments.js";
import { printableJson } from "../util/files.js";
import type { Delta } from "./compare.js";

const FORMATS = ["text", "markdown", "html", "json"] as const;
export type DeltaFormat = (typeof FORMATS)[number];

function pageOf(delta: Delta, charts: boolean): NotebookPage {
  return "apis" in delta ? scanDeltaPage(delta, delta.history, { charts }) : scorecardDeltaPage(delta, { charts });
}

/** A delta for a terminal, a pull request, a browser or a program. Only the HTML has charts. */
export async function renderDelta(delta: Delta, format: DeltaFormat = "text"): Promise<string> {
  requireChoice("format", format, FORMATS);
  if (format === "html") return standaloneHtml(pageOf(delta, true));
  if (format === "markdown") return pageMarkdown(pageOf(delta, false)).trimEnd();
  if (format === "json") return printableJson(delta);
  if (!("apis" in delta)) return formatDeltaScorecard(delta);
  const { title, lead, cells } = pageOf(delta, false);
  return `${title}\n${lead}\n\n${cellsText(cells)}`;
}
