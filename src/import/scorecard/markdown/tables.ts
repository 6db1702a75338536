import { type Card, checkDimensions, parseScore, totalsOf } from "../card.js";
import { dimensionName } from "../dimensions.js";
import { clustersIn } from "./clusters.js";
import { printedTotals } from "./printed.js";
import { fixedGrid, type Grid, pipeGrid, plainLine } from "./rows.js";

/** A table in a Markdown file: one card, or a before and an after. */
export interface CardTable {
  line: number;
  title: string;
  date: string | null;
  /** The measured cards, oldest first. None if the whole table is a forecast. */
  cards: Card[];
  forecast: boolean;
}

interface Setting {
  project: string | null;
  date: string | null;
  /** The headings that enclose the table, outermost first, then the title in its box. */
  titles: string[];
}

const FENCE = "```";
const DATE = /\d{4}-\d\d-\d\d/;
const HEADING = /^(#{1,6})\s+(.*)/;
const BOX_TITLE = /^\s*[A-Z ]*SCORECARD\b/;
const FORECAST =
  /\b(expected|projected|projection|forecast|predicted|planned|proposed|estimated|potential|targets?|goal)\b/i;
const MEASURED = /\b(actual|measured|results?|re-?scored?|re-?audit)\b/i;

function projectIn(text: string | undefined): string | null {
  const name = text?.replace(/\s(audited|scored) on\b.*/i, "").replace(/[\s(—–-]*\d{4}-\d\d-\d\d.*/, "");
  return name?.trim() || null;
}

/** Follows the project, date and headings down the file. */
function advance(setting: Setting, lines: readonly string[], at: number, fenced: boolean): void {
  const line = lines[at] as string;
  const [, marks, title] = (fenced ? null : HEADING.exec(line)) ?? [];
  if (marks && title)
    setting.titles = [...Array.from(marks.slice(1), (_, level) => setting.titles[level] ?? ""), title];
  if (BOX_TITLE.test(line)) setting.titles[6] = line.trim();
  const named =
    /^\W*project\s*:\s*(.+)/i.exec(line)?.[1] ??
    (marks === "#" ? /(?:scorecard|audit|plan|history)\s*(?:[—–:-]|for)\s+(.+)/i.exec(line)?.[1] : undefined) ??
    (BOX_TITLE.test(lines[at - 1] ?? "") && /^\s*[@\p{L}]/u.test(line) && !/^\s*dimension/i.test(line)
      ? line
      : undefined);
  setting.project = projectIn(named) ?? setting.project;
  const dated = marks || /^\W*(date|audited|scored|project|\d{4}-)/i.test(line);
  setting.date = (dated && DATE.exec(line)?.[0]) || setting.date;
}

function isForecast({ titles }: Setting, columns: number): boolean {
  const [top = "", ...inner] = titles.filter(Boolean).map((title) => title.replace(/\s[—–-]\s.*/, ""));
  if (inner.some((title) => MEASURED.test(title) && !FORECAST.test(title))) return false;
  const near = inner.length > 0 ? inner : [top];
  return near.some((title) => FORECAST.test(title)) || (columns > 1 && /\b(plan|roadmap)\b/i.test(top));
}

function tableFrom(path: string, grid: Grid, setting: Setting, below: readonly string[]): CardTable {
  const line = grid.rows[0]?.line ?? 0;
  const columns = grid.labels.map((_, column) =>
    grid.rows
      .filter(({ scores }) => scores[column] !== "")
      .map((row) => ({
        name: dimensionName(row.label),
        score: parseScore(row.scores[column], `${path}, line ${row.line}, ${row.label}`),
        confidence: row.confidences[column] ?? null,
      })),
  );
  const sectionEnd = below.findIndex((each) => HEADING.test(each));
  const maxima = columns.map((dimensions) => totalsOf(dimensions).max);
  const printed = printedTotals(sectionEnd < 0 ? below : below.slice(0, sectionEnd), maxima);
  const whole = isForecast(setting, columns.length);
  const measured = [...columns.keys()].filter((at) => !whole && !FORECAST.test(grid.labels[at] ?? ""));
  const cards = measured.map((at) => {
    const last = at === measured.at(-1);
    const label = grid.labels[at] || (last ? "after" : "before");
    return checkDimensions({
      project: setting.project,
      date: DATE.exec(label)?.[0] ?? (last ? setting.date : null),
      source: `${path}, line ${line}${columns.length > 1 ? ` (${label})` : ""}`,
      dimensions: columns[at] ?? [],
      clusters: last ? clustersIn(below) : [],
      findings: [],
      printed: printed[at] ?? {},
      warnings: [],
    });
  });
  const dated = cards.every(({ date }) => date) && (cards[0]?.date ?? "") > (cards.at(-1)?.date ?? "");
  const title = setting.titles.slice(1).filter(Boolean).join(" / ") || (setting.titles[0] ?? "");
  return {
    line,
    title,
    date: setting.date,
    cards: dated ? cards.reverse() : cards,
    forecast: measured.length < columns.length,
  };
}

/** Every table of scores in a Markdown or plain-text file, in the file's order. */
export function cardTables(path: string, text: string): CardTable[] {
  const lines = text.split(/\r\n?|\n/).map((line) => (/^\s*(```|~~~)/.test(line) ? FENCE : plainLine(line)));
  const setting: Setting = { project: null, date: null, titles: [] };
  const found: { start: number; grid: Grid; setting: Setting }[] = [];
  let fenced = false;
  for (let at = 0; at < lines.length; ) {
    const grid = pipeGrid(path, lines, at) ?? fixedGrid(path, lines, at);
    if (grid) found.push({ start: at, grid, setting: structuredClone(setting) });
    else advance(setting, lines, at, fenced);
    if (lines[at] === FENCE) fenced = !fenced;
    at = grid?.end ?? at + 1;
  }
  const tables = found.map(({ grid, setting: own }, nth) => ({
    table: tableFrom(path, grid, own, lines.slice(grid.end, found[nth + 1]?.start)),
    listed: grid.listed,
  }));
  const solid = tables.filter(
    ({ table, listed }) => !listed || table.cards.some(({ printed }) => Object.keys(printed).length > 0),
  );
  return (solid.length > 0 ? solid : tables).map(({ table }) => table);
}
