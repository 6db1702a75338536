import { md, type NotebookCell, type NotebookPage, note } from "../cells.js";
import { attachmentsOf } from "./attachments.js";
import type { Download } from "./downloads.js";
import { mirrorPath, pageHtml, type SiteFrame } from "./html-page.js";
import { relativePath } from "./links.js";
import { pageMarkdown } from "./markdown.js";

/** The files of one page of a site, by path: its HTML, its Markdown mirror and its downloads. */
export async function pageFiles(path: string, page: NotebookPage, frame: SiteFrame): Promise<Map<string, string>> {
  const attachments = await attachmentsOf(page, frame.notices);
  const pathOf = ({ name }: Download): string => `downloads/${path.replace(/\.html$/, "")}/${name}`;
  const hrefOf = (download: Download): string => relativePath(path, pathOf(download));
  const fileOf = (cell: NotebookCell): string | undefined => attachments.get(cell)?.downloads.map(pathOf)[0];
  const cells = [
    frame.notices?.map((notice) => note(notice)),
    frame.context?.map((fact) => md`${fact}`),
    page.cells,
    md`---`,
    md`${frame.footer}`,
  ];
  const downloads = [...attachments.values()].flatMap((attachment) => attachment.downloads);
  return new Map([
    [path, pageHtml(page, frame, { path, pages: frame.pages, headings: [], attachments, hrefOf })],
    [mirrorPath(path), pageMarkdown({ ...page, cells }, { path, pages: frame.pages, fileOf })],
    ...downloads.map((download) => [pathOf(download), download.content] as const),
  ]);
}
