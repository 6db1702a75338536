import type { Page } from "../../../records/corpus.js";

export interface Link {
  /** Absolute, without its fragment. */
  url: string;
  text: string;
  /** In Markdown, the heading that the link stands under. */
  section?: string;
  /** Written as a plain URL, not as a link. */
  bare?: boolean;
  /** A path in running text, which may be no link at all. */
  doubtful?: boolean;
}

/** A link with a stated relation, from a `Link` header or a `<link>` element. */
export interface Relation {
  url: string;
  rel: string;
  type: string;
}

/** What an HTML page says about itself, beside its text. */
export interface Markup {
  relations: Relation[];
  /** Where a `<meta>` refresh leads. */
  refresh: string | null;
  /** The addresses of its scripts, and the code of the inline ones. */
  scriptUrls: string[];
  scripts: string[];
  /** The specs that a viewer's attributes name. */
  specUrls: string[];
  /** The empty element that a script would fill, such as `#root`. */
  mount: string | null;
  asksPassword: boolean;
  /** The text of each box that a button closes, such as a dialog. */
  prompts: string[];
  /** Whether it has an empty element with an id, which a script might fill. */
  hasSlot: boolean;
}

export interface PageContent {
  kind: Page["kind"];
  title: string;
  /** Markdown, or SDL for `graphql`. */
  text: string;
  /** In the order of the page, navigation included. */
  links: Link[];
  markup?: Markup;
  /** For `openapi` and `graphql`: how many it describes. */
  operations?: number;
  /** For `openapi`: the description itself, and the other files that it refers to. */
  spec?: { source: string; wanted: string[] };
}

/** One URL cannot be used. The message is the reason on its receipt, and the scan goes on. */
export class PageError extends Error {}

/** The page may well be sound. */
export class PastPageLimit extends PageError {}

/** An http(s) address without fragment or credentials, or null where `href` is none. */
export function resolveLink(href: string, base?: string): string | null {
  const url = URL.parse(href.replace(/[\u200B-\u200D\uFEFF]/g, "").trim(), base);
  // The made-up addresses of the other surfaces lead somewhere only from their own pages.
  const isMadeUp = url && /^(mcp|cli):$/.test(url.protocol) && base?.startsWith(url.protocol);
  if (!url || !(isMadeUp || /^https?:$/.test(url.protocol))) return null;
  url.hash = "";
  url.username = "";
  url.password = "";
  return url.href;
}
