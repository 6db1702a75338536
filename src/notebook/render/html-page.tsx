import type { ComponentChildren } from "preact";
import { renderToString } from "preact-render-to-string";
import { flattenCells, type Inline, type NotebookPage } from "../cells.js";
import { inlineText } from "../prose.js";
import { cellsHtml, type Place } from "./html-cells.js";
import { blocksHtml, inlineHtml } from "./html-prose.js";
import { relativePath, resolveLink } from "./links.js";
import { SCRIPT } from "./script.js";
import { ICON, STYLE } from "./style.js";

/** What surrounds a page's cells. */
export interface Frame {
  /** Short facts above the title, such as the reference model. */
  context?: Inline[];
  /** What a reader must be told before any number. */
  notices?: string[];
  footer?: Inline;
}

export interface SiteFrame extends Frame {
  siteTitle: string;
  pages: ReadonlySet<string>;
  navigation: { label: string; href: string; current: boolean }[];
}

/** The files that all pages of a site share. */
export const ASSETS = { "assets/style.css": STYLE, "assets/page.js": SCRIPT, "assets/icon.svg": ICON };
const SECTIONS_FOR_CONTENTS = 4;

export function mirrorPath(path: string): string {
  return path.replace(/\.html$/, ".md");
}

function assetsHtml(path: string | undefined): ComponentChildren {
  if (path === undefined) {
    return (
      <>
        <link rel="icon" href={`data:image/svg+xml,${encodeURIComponent(ICON)}`} />
        <style dangerouslySetInnerHTML={{ __html: STYLE }} />
        <script type="module" dangerouslySetInnerHTML={{ __html: SCRIPT }} />
      </>
    );
  }
  return (
    <>
      <link rel="icon" href={relativePath(path, "assets/icon.svg")} />
      <link rel="stylesheet" href={relativePath(path, "assets/style.css")} />
      <link rel="alternate" type="text/markdown" href={relativePath(path, mirrorPath(path))} />
      <link rel="describedby" href={relativePath(path, "llms.txt")} />
      <link rel="service-desc" href={relativePath(path, "openapi.json")} />
      <script defer src={relativePath(path, "assets/page.js")} />
    </>
  );
}

function mastheadHtml({ siteTitle, navigation }: SiteFrame, place: Place): ComponentChildren {
  return (
    <header class="masthead">
      <a class="skip" href="#content">
        Skip to the content
      </a>
      <a class="site" href={resolveLink("index.html", place)}>
        {siteTitle}
      </a>
      <nav aria-label="Site">
        {navigation.map(({ label, href, current }) => (
          <a href={resolveLink(href, place)} aria-current={current ? "true" : undefined}>
            {label}
          </a>
        ))}
      </nav>
    </header>
  );
}

function mainHtml(page: NotebookPage, frame: Frame, place: Place): ComponentChildren {
  const body = cellsHtml(flattenCells(page.cells), place);
  const sections = place.headings.filter(({ tag }) => tag === "h2");
  return (
    <main id="content">
      {frame.notices?.map((notice) => (
        <p class="notice">{notice}</p>
      ))}
      {frame.context && (
        <p class="context">
          {frame.context.map((fact) => (
            <span>{inlineHtml(fact, place)} </span>
          ))}
        </p>
      )}
      <h1>{page.title}</h1>
      {page.lead !== undefined && <div class="lead">{blocksHtml(page.lead, place)}</div>}
      {sections.length >= SECTIONS_FOR_CONTENTS && (
        <nav class="contents" aria-label="On this page">
          {sections.map(({ id, text }) => (
            <a href={`#${id}`}>{text}</a>
          ))}
        </nav>
      )}
      {body}
    </main>
  );
}

export function pageHtml(page: NotebookPage, frame: Frame | SiteFrame, place: Place): string {
  const site = "siteTitle" in frame ? frame : undefined;
  const html = renderToString(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{site && site.siteTitle !== page.title ? `${page.title} · ${site.siteTitle}` : page.title}</title>
        {page.lead !== undefined && <meta name="description" content={inlineText(page.lead)} />}
        {assetsHtml(place.path)}
      </head>
      <body>
        {site && mastheadHtml(site, place)}
        {mainHtml(page, frame, place)}
        {frame.footer !== undefined && <footer>{blocksHtml(frame.footer, place)}</footer>}
      </body>
    </html>,
  );
  return `<!doctype html>\n${html.replace(/[^\P{Cc}\n\r\t]/gu, "\uFFFD")}\n`;
}
