import { InputError } from "../../../util/errors.js";
import { CONFIDENCES, oneOf } from "../card.js";
import { knownDimension } from "../dimensions.js";

export interface Row {
  line: number;
  label: string;
  /** As written, with "" where a dash says that the column has no such row. */
  scores: string[];
  confidences: ((typeof CONFIDENCES)[number] | null)[];
}

/** The rows of one table, which has a column for each card. */
export interface Grid {
  rows: Row[];
  /** One for each column of scores; empty where there is no header. */
  labels: string[];
  /** The position after its last line. */
  end: number;
  /** It is a bulleted list, as remarks on single dimensions also are. */
  listed: boolean;
}

const BAR = /\[[#.█░▓▒■□=─\- ]{2,}\]|[█░▓▒■□]{2,}/g;
const FRACTION = /^-?\d+(?:[.,]\d+)?\s?\/\s?\d+/;
const SCORE = /^\s*(?:(?:-+>|→|=>)\s*)?(-?\d+(?:[.,]\d+)?(?:\s?\/\s?\d+)?|n\/?a|failed|[-–—]+)(?![\w/>])/i;
const RULE = /^[\s|:+=\-─━═]*$/;
export const TOTAL = /^[\s|]*(?:[-*]\s+)?(?:total|raw|scaled|rating|overall|score)\b/i;
const SCORE_HEADER = /score|before|after|previous|current|baseline|pass|round|target|expected|projected|\d{4}-\d\d/i;
const OTHER_HEADER = /delta|change|Δ|diff|notes?\b|evidence|summary|comment|confidence|max|gap/i;

/** A line less its emphasis, its box and its bars. */
export function plainLine(line: string): string {
  return line
    .slice(0, 1000)
    .replace(/\*\*|__|`|[║╔╗╚╝╠╣]/g, "")
    .replace(BAR, " ")
    .replace(/[│┃]/g, "|")
    .replace(/[├┼┤┌┬┐└┴┘]/g, "+")
    .replace(/^(\s*>)+/, "")
    .replaceAll("\u00a0", " ")
    .trimEnd();
}

function leadingScores(text: string): string[] {
  const scores: string[] = [];
  let rest = text;
  for (let found = SCORE.exec(rest); found; found = SCORE.exec(rest)) {
    scores.push(/^[-–—]+$/.test(found[1] as string) ? "" : (found[1] as string));
    rest = rest.slice(found[0].length);
  }
  return scores;
}

const unnumbered = (text: string): string => text.replace(/^\s*(?:\d+[.)]|[-*+•])\s+/, "").trim();

function checkWidth(path: string, rows: Row[], width: number): Row[] {
  const short = rows.find(({ scores }) => scores.length < width);
  if (!short) return rows.map((row) => ({ ...row, scores: row.scores.slice(0, width) }));
  throw new InputError(
    `${path}, line ${short.line}: ${short.label} lacks a readable score. Write 0/3 to 3/3, or N/A, in each column.`,
  );
}

function pipeCells(line: string): string[] {
  return line
    .trim()
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim());
}

/** A Markdown table that starts at `start`, if it scores dimensions. */
export function pipeGrid(path: string, lines: readonly string[], start: number): Grid | undefined {
  if (!lines[start]?.includes("|") || !lines[start + 1]?.includes("|") || !RULE.test(lines[start + 1] ?? "")) return;
  const header = pipeCells(lines[start] as string);
  let end = start + 2;
  while (lines[end]?.includes("|") && !TOTAL.test(lines[end]?.replace(/^[\s|]+/, "") ?? "")) end++;
  const body = lines
    .slice(start + 2, end)
    .flatMap((line, at) => (RULE.test(line) ? [] : { at, cells: pipeCells(line) }));
  const nameAt = /^(#|no\.?|)$/i.test(header[0] ?? "") && /^\d+\.?$/.test(body[0]?.cells[0] ?? "") ? 1 : 0;
  if (!body.some(({ cells }) => knownDimension(unnumbered(cells[nameAt] ?? "")))) return;
  const columns = [...header.keys()].filter((at) => {
    if (at <= nameAt || OTHER_HEADER.test(header[at] as string)) return false;
    const looksScored = SCORE_HEADER.test(header[at] as string) ? SCORE : FRACTION;
    return body.some(({ cells }) => looksScored.test(cells[at] ?? ""));
  });
  if (columns.length === 0) return;
  // A cell such as "1/3 → 2/3" holds two columns.
  const spans = columns.map((at) => (body.some(({ cells }) => /^\S+\s*(->|→)\s*\d/.test(cells[at] ?? "")) ? 2 : 1));
  const labels = columns.flatMap((at, nth) => (spans[nth] === 2 ? ["before", "after"] : (header[at] as string)));
  const confidenceAt = [...header.keys()].filter((at) => /confidence/i.test(header[at] as string));
  const rows = body.map(({ at, cells }) => {
    const stated = confidenceAt.flatMap((column) => (cells[column] ?? "").split(/->|→/));
    return {
      line: start + 3 + at,
      label: unnumbered(cells[nameAt] ?? ""),
      scores: columns.flatMap((column, nth) => {
        const found = leadingScores(cells[column] ?? "");
        return (spans[nth] === 2 && found.length === 1 ? [...found, ...found] : found).slice(0, spans[nth]);
      }),
      confidences: labels.map((_, column) => oneOf(CONFIDENCES, stated.at(column - labels.length))),
    };
  });
  return { rows: checkWidth(path, rows, labels.length), labels, end, listed: false };
}

/** A line such as `4. Discovery & AEO   1/3   notes` or `Testing: N/A`. */
function fixedRow(lines: readonly string[], at: number): Row | undefined {
  const text = unnumbered(lines[at] ?? "");
  const parts = /^(\p{L}[\p{L}&/\- ]{0,40}?)(?::\s*|\s[-–—]\s|\s{2,}|\t|\s(?=\d|n\/a))(.*)$/iu.exec(text);
  if (!parts || TOTAL.test(text)) return;
  const [, label = "", rest = ""] = parts;
  const scored = FRACTION.test(rest.trim()) || /^\s*n\/a/i.test(rest);
  if (!scored && !knownDimension(label)) return;
  const confidence = oneOf(
    CONFIDENCES,
    /confidence\W+(\w+)|\b(high|medium|low)\W+confidence/i.exec(rest)?.slice(1).find(Boolean),
  );
  return { line: at + 1, label: label.trim(), scores: leadingScores(rest), confidences: [confidence] };
}

/** A fixed-width table or list whose first row is at `start`. */
export function fixedGrid(path: string, lines: readonly string[], start: number): Grid | undefined {
  const rows: Row[] = [];
  const indent = (at: number): number => lines[at]?.search(/\S/) ?? 0;
  let end = start;
  for (let at = start; at < lines.length; at++) {
    const row = fixedRow(lines, at);
    if (row && (at === end || !rows.some(({ label }) => label === row.label))) {
      rows.push(row);
      end = at + 1;
    } else if (row || at === start || TOTAL.test(lines[at] as string)) break;
    // Blank lines, rules and wrapped notes may stand between rows.
    else if (at > end + 2 || !(RULE.test(lines[at] as string) || indent(at) > indent(start) + 1)) break;
  }
  const width = Math.max(0, ...rows.map(({ scores }) => scores.findLastIndex((score) => /\/\s?\d/.test(score)) + 1));
  const known = rows.filter(({ label }) => knownDimension(label)).length;
  const header = lines.slice(Math.max(0, start - 3), start).findLast((line) => /^\s*dimension\b/i.test(line));
  const listed = /^\s*[-*+•]\s/.test(lines[start] ?? "");
  const remarks = listed && rows.filter(({ scores }) => scores.length === 0).length * 2 >= rows.length;
  if (width === 0 || remarks || known < (header ? 1 : 2)) return;
  const labels = (header?.trim().split(/\s{2,}|\t/) ?? []).slice(1);
  const blank = Array.from({ length: width - 1 }, () => null);
  return {
    rows: checkWidth(path, rows, width).map((row) => ({ ...row, confidences: [...blank, ...row.confidences] })),
    labels: Array.from({ length: width }, (_, at) => labels[at] ?? ""),
    end,
    listed,
  };
}
