import type { TopLevelSpec } from "vega-lite";

/** Markdown written by a notebook's author, with the values interpolated into it kept apart as text. */
export interface Prose {
  kind: "prose";
  parts: readonly string[];
  values: readonly Inline[];
}

/** How a label is coloured. The words must carry the meaning without it. */
export type Tone = "good" | "bad" | "unsure" | "neutral";

export type Phrase =
  | { kind: "link"; text: string; href: string }
  | { kind: "badge"; text: string; tone: Tone }
  | { kind: "range"; value: number; low: number; high: number; min: number; max: number };

/** What fits in a line. A string is always text, never markup. */
export type Inline = string | number | boolean | null | undefined | Prose | Phrase | readonly Inline[];

export type ChartSpec = TopLevelSpec;

export interface Figure {
  label: string;
  value: Inline;
  /** Smaller print beneath, such as an interval. */
  detail?: Inline;
}

export interface Table {
  kind: "table";
  caption: string | undefined;
  columns: { key: string; label: string; numeric: boolean }[];
  /** Every row, unformatted: what is downloaded and sorted. */
  data: Record<string, unknown>[];
  /** The rows on the page. */
  shown: Inline[][];
  /** The other rows, which sorting and searching may bring up. Empty where they are too many for a page to carry. */
  spare: Inline[][];
  search: boolean;
  /** Each row's value for each menu, by the menu's label. A page's tables that have these are filtered as one. */
  facets?: Record<string, string>[];
  download: boolean;
  sql?: string;
}

export interface Chart {
  kind: "chart";
  spec: ChartSpec;
  alt: string;
  caption: string | undefined;
}

export interface Details {
  kind: "details";
  summary: Inline;
  cells: NotebookCell[];
  /** In small print. */
  quiet?: boolean;
  /** Unfolded at first. */
  open?: boolean;
}

/** One block of a page. Each kind renders to HTML and to Markdown. */
export type NotebookCell =
  | Prose
  | Table
  | Chart
  | { kind: "figures"; figures: Figure[] }
  | { kind: "facts"; facts: (readonly Inline[])[] }
  | { kind: "list"; items: Inline[] }
  | { kind: "verdict"; headline: string; explanation: Inline; tone: Tone }
  | { kind: "note"; text: Inline; tone: Tone }
  | { kind: "quote"; text: string; source: Inline }
  | { kind: "code"; text: string; language: string; label: string | undefined }
  | Details
  | { kind: "columns"; columns: NotebookCell[][] };

/** Cells, nested at will. `false`, null and undefined are skipped, so `condition && cell` works. */
export type Cells = NotebookCell | false | null | undefined | readonly Cells[];

/** A title and cells: all that the renderer needs. */
export interface NotebookPage {
  title: string;
  /** A sentence under the title. */
  lead?: Inline;
  cells: Cells;
}

export function flattenCells(cells: Cells): NotebookCell[] {
  if (!cells) return [];
  if (Array.isArray(cells)) return cells.flatMap(flattenCells);
  if (typeof cells === "object" && "kind" in cells) return [cells];
  if ((cells as unknown) instanceof Promise)
    throw new TypeError("A page holds cells, and got a promise. Put await before it.");
  throw new TypeError(`A page holds cells, and got the ${typeof cells} ${JSON.stringify(cells)}. Use md or table.`);
}

/**
 * Prose in Markdown. Common indentation is removed, and `##` starts a section. Interpolated values stay text, unless
 * they are themselves made by `md`, `link` or `badge`; an array is joined with nothing between its items.
 */
export function md(template: TemplateStringsArray, ...values: Inline[]): Prose {
  if (!Array.isArray(template)) throw new TypeError("md is a template tag: write md`text`, without parentheses.");
  return { kind: "prose", parts: [...template], values };
}

/** A link to an http(s) URL, or to a path from the site's root such as `studies/fame.html`. Any other stays text. */
export function link(text: string, href: string): Phrase {
  return { kind: "link", text, href };
}

/** A short coloured label, such as a grade. */
export function badge(text: string, tone: Tone = "neutral"): Phrase {
  return { kind: "badge", text, tone };
}

export function chart(spec: ChartSpec, options: { alt: string; caption?: string }): NotebookCell {
  if (!options?.alt?.trim()) throw new TypeError("A chart needs a text alternative: chart(spec, { alt: ... }).");
  return { kind: "chart", spec, alt: options.alt, caption: options.caption };
}

/** A row of key figures, in large type. */
export function figures(...items: Figure[]): NotebookCell {
  return { kind: "figures", figures: items };
}

/** Names and values, one pair a line. Undefined values are left out. */
export function facts(items: Record<string, Inline> | (readonly Inline[])[]): NotebookCell {
  const pairs = Array.isArray(items) ? items : Object.entries(items);
  return { kind: "facts", facts: pairs.filter(([, value]) => value !== undefined) };
}

export function list(items: readonly Inline[]): NotebookCell {
  return { kind: "list", items: [...items] };
}

/** A conclusion in plain words. A study's last one is also shown at its top, in the terminal and in the index. */
export function verdict(headline: string, explanation?: Inline, tone: Tone = "neutral"): NotebookCell {
  return { kind: "verdict", headline, explanation, tone };
}

/** A caveat, set apart from the prose. */
export function note(text: Inline, tone: Tone = "unsure"): NotebookCell {
  return { kind: "note", text, tone };
}

/** Someone else's words, verbatim. */
export function quote(text: string, source?: Inline): NotebookCell {
  return { kind: "quote", text, source };
}

export function code(text: string, options: { language?: string; label?: string } = {}): NotebookCell {
  return { kind: "code", text, language: options.language ?? "text", label: options.label };
}

/** Cells that are folded away until the reader opens them. */
export function details(summary: Inline, ...cells: Cells[]): Details {
  return { kind: "details", summary, cells: flattenCells(cells) };
}

/** One column for each argument; on a narrow screen they stack. */
export function sideBySide(...columns: Cells[]): NotebookCell {
  return { kind: "columns", columns: columns.map(flattenCells).filter((cells) => cells.length > 0) };
}
