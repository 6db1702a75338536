import { posix } from "node:path";

/** Where a page lies. One that stands alone has no path, and so no files beside it. */
export interface Location {
  path?: string | undefined;
  /** Every page that it may link to, by its path from the site's root. */
  pages?: ReadonlySet<string> | undefined;
}

const SITE_PATH = /^(?:\.\.\/)?[\w-]+(?:[./][\w-]+)*(?:#[\w-]+)?$/;

/** The way from one file of the site to another. Links are relative, so the site works under any path. */
export function relativePath(from: string, to: string): string {
  if (to.startsWith("../")) return "../".repeat(from.split("/").length - 1) + to;
  return posix.relative(posix.dirname(`/${from}`), `/${to}`);
}

/** Where a link may point, or undefined if it must stay text: only http(s) URLs and the site's own files are linked. */
export function resolveLink(href: string, { path, pages }: Location): string | undefined {
  if (/^#[\w-]+$/.test(href)) return href;
  if (/^https?:\/\//i.test(href)) return URL.canParse(href) ? new URL(href).href : undefined;
  if (path === undefined || !SITE_PATH.test(href)) return undefined;
  const [file = ""] = href.split("#");
  return file.endsWith(".html") && pages?.has(file) === false ? undefined : relativePath(path, href);
}
