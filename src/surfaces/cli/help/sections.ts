// Help as headings over entries and prose, told apart by indentation and columns.
import type { Span } from "../../../util/span.js";
import { type Line, linesOf, unwrap } from "./lines.js";
import { readTerm, STARTS_WITH_FLAG } from "./term.js";

/** A term with what is said of it, beside it or under it. */
export interface HelpEntry extends Span, Pick<Line, "indent" | "opens"> {
  term: string;
  /** Its description. */
  lines: string[];
  /** Whether that starts on the term's line. */
  isBeside: boolean;
}

export interface Section {
  /** Without its colon. Empty before the first. */
  heading: string;
  /** With what follows the colon on the heading's line. */
  lines: Line[];
}

const GAP = /\s{2,}|\t/;
const USAGE = /^(usage|synopsis)(?::\s*|$)/i;
const SHOUTED = /^[A-Z][A-Z\d &/-]{2,40}$/;
/** In `-x, --long`, where the long spelling starts. Flags with no short one line up with it. */
const SHORT_WIDTH = 4;
const LONGEST_TERM = 120;
/** Left of this column, a word after a flag is its value. */
const LEAST_COLUMN = 12;
const VALUE_CELL = /^(?:[A-Z][A-Z_]+(?: RANGE)?|\[\S+\|\S+\]|<\S+>)$/;

function isHeading(line: Line, next: Line | undefined): boolean {
  const { text, indent, opens } = line;
  if (!next || indent > 2 || STARTS_WITH_FLAG.test(text) || GAP.test(text)) return false;
  if (text.endsWith(":")) return indent === 0 ? opens || next.indent > 0 : opens && next.indent > indent;
  if (indent > 0 || next.indent === 0) return false;
  return (
    SHOUTED.test(text) || (opens && /^(?:\w+ ){0,2}(?:usage|options|flags|arguments|(?:sub)?commands)$/i.test(text))
  );
}

export function sectionsOf(page: string): Section[] {
  const lines = linesOf(page);
  const sections: Section[] = [{ heading: "", lines: [] }];
  lines.forEach((line, at) => {
    const usage = line.indent <= 2 ? USAGE.exec(line.text) : null;
    if (usage) {
      const { length } = usage[0];
      const rest = { ...line, text: line.text.slice(length), indent: line.indent + length, opens: false };
      sections.push({ heading: "Usage", lines: rest.text ? [rest] : [] });
    } else if (isHeading(line, lines[at + 1])) sections.push({ heading: line.text.replace(/:$/, ""), lines: [] });
    else sections.at(-1)?.lines.push(line);
  });
  return sections;
}

/** Some layouts give each spelling, and the value, a column of its own. */
function cellsOf(text: string): [string, string] {
  const [term = "", ...rest] = text.split(GAP);
  let cells = 0;
  while (STARTS_WITH_FLAG.test(term) && /^-\S*$/.test(rest[cells] ?? "") && readTerm(rest[cells] as string)) cells++;
  if (VALUE_CELL.test(rest[cells] ?? "") && readTerm(term)?.arity === "none") cells++;
  return [[term, ...rest.slice(0, cells)].join(" "), rest.slice(cells).join(" ")];
}

function columnOf({ text, indent }: Line): number | undefined {
  const [term, said] = cellsOf(text);
  return said ? indent + text.indexOf(said.split(" ")[0] as string, term.length) : undefined;
}

function usualColumn(lines: readonly Line[]): number | undefined {
  const columns = lines.flatMap((line) => columnOf(line) ?? []).sort((a, b) => a - b);
  return columns[columns.length >> 1];
}

/** A term that fills its column is followed by one space only. */
function splitLine(line: Line, usual: number | undefined): [string, string] {
  const cells = cellsOf(line.text);
  if (usual === undefined || usual < LEAST_COLUMN || !STARTS_WITH_FLAG.test(line.text)) return cells;
  const at = usual - line.indent;
  const isTerm = (end: number): boolean =>
    line.text[end - 1] === " " && readTerm(line.text.slice(0, end - 1)) !== undefined;
  if (readTerm(cells[0]) && !(cells[1] === "" && isTerm(at) && /^\p{L}\p{Ll}/u.test(line.text.slice(at)))) return cells;
  const end = [...line.text.slice(0, LONGEST_TERM).matchAll(/ (?=[\p{L}(])/gu)]
    .map(({ index }) => index + 1)
    .find((each) => each >= at && isTerm(each));
  return end === undefined ? cells : [line.text.slice(0, end - 1), line.text.slice(end)];
}

/** Each line that is not indented under another starts an entry, so a line of prose is an entry with no description. */
export function entriesOf(lines: readonly Line[]): HelpEntry[] {
  const usual = usualColumn(lines);
  const entries: HelpEntry[] = [];
  let column: number | undefined;
  for (const line of lines) {
    const last = entries.at(-1);
    const isFlag = STARTS_WITH_FLAG.test(line.text);
    const isUnder = last !== undefined && line.indent > last.indent;
    const isLinedUp =
      isUnder && /^-[^-]/.test(last.term) && line.indent - last.indent <= SHORT_WIDTH && line.text.startsWith("--");
    // A flag under prose or under a label is an entry, and under another flag only if left of the description.
    const isOwn =
      isFlag &&
      isUnder &&
      (STARTS_WITH_FLAG.test(last.term)
        ? column === undefined
          ? isLinedUp
          : line.indent < column
        : !last.isBeside && last.lines.length === 0);
    if (isUnder && !isOwn) {
      last.lines.push(line.text);
      last.end = line.end;
      column = Math.min(column ?? line.indent, line.indent);
      continue;
    }
    const [own, said] = splitLine(line, usual);
    // The spellings of one flag may run over two lines.
    const head =
      isFlag && last?.term.endsWith(",") && last.lines.length === 0 && STARTS_WITH_FLAG.test(last.term)
        ? entries.pop()
        : undefined;
    const term = head ? `${head.term} ${own}` : own;
    const [{ start, opens }, { end, indent }] = [head ?? line, line];
    entries.push({ term, lines: said ? [said] : [], isBeside: said !== "", indent, opens, start, end });
    column = said ? indent + line.text.indexOf(said.split(" ")[0] as string, own.length) : undefined;
  }
  return entries;
}

export const descriptionOf = ({ lines }: Pick<HelpEntry, "lines">): string => unwrap(lines);
