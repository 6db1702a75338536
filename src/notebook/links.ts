import { posix } from "node:path";

const SITE_PATH = /^[\w-]+(?:[./][\w-]+)*(?:#[\w-]+)?$/;

/** The way from one file of the site to another. Links are relative, so the site works under any path. */
export function relativePath(from: string, to: string): string {
  return posix.relative(posix.dirname(`/${from}`), `/${to}`);
}

/**
 * Where a link on the page at `from` may point, or undefined if it must stay text: only http(s) URLs and the site's
 * own files are linked. A page that stands alone has no `from`, and so no files beside it.
 */
export function resolveLink(href: string, from: string | undefined): string | undefined {
  if (/^#[\w-]+$/.test(href)) return href;
  if (/^https?:\/\//i.test(href)) return URL.canParse(href) ? new URL(href).href : undefined;
  if (from === undefined) return undefined;
  const outward = href.startsWith("../") ? href.slice(3) : href;
  if (!SITE_PATH.test(outward)) return undefined;
  return outward === href ? relativePath(from, href) : "../".repeat(from.split("/").length) + outward;
}
