// Spreadsheets quote TSV as they do CSV, and most programs never quote it. Each record is read as its shape demands.
import { LIMITS } from "./limits.js";

export type TabFault = "unclosed" | "ambiguous" | "too-long";

interface Parsed {
  cells: string[];
  /** Where its last line ends, before the line break. */
  end: number;
}

const LINE_BREAK = /\r\n|\n|\r/;

function find(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? text.length;
}

const bare = (line: string): string[] => line.split("\t").map((cell) => cell.trim());
const hasText = (cell = ""): boolean => /[^"]/.test(cell);
/** A line of indented code has tabs too, but only one value after them. */
const hasValues = (cells: string[]): boolean => cells.filter(hasText).length > 1;

function closingQuote(text: string, from: number): number {
  let at = text.indexOf('"', from);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at;
}

/** The record at `start`, if quotes enclose values. A quote that text follows on its own line is only a character. */
function quoted(text: string, start: number): Parsed | "open" | "malformed" {
  const cells: string[] = [];
  for (let at = start; ; ) {
    let end = find(/[\t\r\n]/g, text, at);
    let cell = text.slice(at, end).trim();
    if (cell.startsWith('"')) {
      const open = text.indexOf('"', at);
      const close = closingQuote(text, open + 1);
      if (close < 0) return "open";
      const after = find(/[^ ]/g, text, close + 1);
      if (/^[\t\r\n]?$/.test(text.charAt(after)))
        [cell, end] = [text.slice(open + 1, close).replaceAll('""', '"'), after];
      else if (close > end) return "malformed";
    }
    cells.push(cell);
    if (text[end] !== "\t") return { cells, end };
    at = end + 1;
  }
}

/** The record at `start`; nothing where more text must come first. `width` is the header's, once that is known. */
function recordAt(text: string, start: number, isLast: boolean, width = 0): Parsed | TabFault | undefined {
  const isCut = (end: number): boolean => !isLast && end >= text.length - 1;
  const end = find(/[\r\n]/g, text, start);
  if (isCut(end)) return undefined;
  const line = text.slice(start, end);
  const plain = { cells: bare(line), end };
  if (!line.includes('"')) return plain;
  const isRow = (cells: string[]): boolean => cells.length === width && hasText(cells[0]);
  const other = quoted(text, start);
  if (other === "open" && !isLast && text.length - start <= LIMITS.rowBytes) return undefined;
  if (typeof other === "string") return plain.cells.length >= width || line.startsWith("#") ? plain : "unclosed";
  if (isCut(other.end)) return undefined;
  if (other.end === end) return isRow(plain.cells) && other.cells.length < width ? plain : other;
  const lines = text
    .slice(start, other.end)
    .split(LINE_BREAK)
    .filter((each) => each.trim() !== "")
    .map(bare);
  const rows = width > 1 ? lines.filter(isRow).length : 0;
  // Rows may lack a first value or their last tabs. A value in closed quotes shows that this writer quotes.
  const areRows = lines.every(hasValues) && !lines.flat().some((cell) => /^".*"$/.test(cell));
  if (rows === lines.length || (areRows && lines.every((cells) => cells.length === width))) return plain;
  const isShort = areRows && other.cells.length < width;
  return rows > 1 || isShort ? "ambiguous" : other;
}

/** Parses TSV a chunk at a time; `undefined` ends it. */
export function tabParser(width?: number): (chunk: string | undefined) => { records: string[][]; fault?: TabFault } {
  let text = "";
  return (chunk) => {
    text += chunk ?? "";
    const records: string[][] = [];
    let at = 0;
    while (at < text.length) {
      const record = recordAt(text, at, chunk === undefined, width);
      if (typeof record === "string") return { records, fault: record };
      if ((record?.end ?? text.length) - at > LIMITS.rowBytes) return { records, fault: "too-long" };
      if (!record) break;
      records.push(record.cells);
      at = record.end + (text.startsWith("\r\n", record.end) ? 2 : 1);
    }
    text = text.slice(at);
    return { records };
  };
}
