import type { NotebookPage } from "../cells.js";
import { attachmentsOf } from "./attachments.js";
import type { Download } from "./downloads.js";
import type { Frame } from "./html-page.js";

function dataUrl({ mediaType, content }: Download): string {
  return `data:${mediaType};base64,${Buffer.from(content).toString("base64")}`;
}

/** A page as one file, with its style, charts and downloads inside it. */
export async function standaloneHtml(page: NotebookPage, frame: Frame = {}): Promise<string> {
  const { pageHtml } = await import("./html-page.js");
  const attachments = await attachmentsOf(page, frame.notices);
  return pageHtml(page, frame, { headings: [], attachments, hrefOf: dataUrl });
}
