import { CsvError, type Options, Parser } from "csv-parse";
import { InputError } from "../util/errors.js";
import type { Peeked } from "./bytes.js";
import type { Wanted } from "./columns.js";
import { emptyFile, findHeader, type Header, rowMaker } from "./grid.js";
import { LIMITS, rowTooLong } from "./limits.js";
import type { TableRow } from "./row.js";
import { type TabFault, tabParser } from "./tabs.js";
import { countLineEnds } from "./text.js";

const DELIMITERS = [",", ";", "\t", "|"];

// With `trim`, `relax_quotes` allows a quote inside a bare value but no text after a closing quote.
// Without it, a quote left open would swallow the next row unnoticed.
const DIALECT: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
  trim: true,
  max_record_size: LIMITS.rowBytes,
};

type Fault = Error | TabFault;

/** Feeds the parser by hand, so that the records before a fault come out before it does. */
function recordParser(
  delimiter: string,
  width?: number,
): (text: string | undefined) => Promise<{ records: string[][]; fault?: Fault }> {
  if (delimiter === "\t") {
    const parse = tabParser(width);
    return async (text) => parse(text);
  }
  const parser = new Parser({ ...DIALECT, delimiter });
  const records: string[][] = [];
  parser.on("data", (record: string[]) => records.push(record)).on("error", () => {});
  return async (text) => {
    const fault = await new Promise<Error | null | undefined>((done) =>
      text === undefined ? parser.end(done) : parser.write(text, done),
    );
    return { records: records.splice(0), fault: fault ?? undefined };
  };
}

/** The delimiter under which some row looks most like the header. */
async function sniff(head: string, wanted: Wanted): Promise<(Header & { delimiter: string }) | undefined> {
  const declared = /^"?sep=(.)/i.exec(head)?.[1];
  let best: (Header & { delimiter: string }) | undefined;
  for (const delimiter of declared && declared !== '"' ? [declared] : DELIMITERS) {
    const parse = recordParser(delimiter);
    const start = await parse(head);
    const header = findHeader([...start.records, ...(start.fault ? [] : (await parse(undefined)).records)], wanted);
    if (header && (!best || (header.score - best.score || header.cells.length - best.cells.length) > 0)) {
      best = { ...header, delimiter };
    }
  }
  return best;
}

function explain(fault: Fault, where: string): Error {
  if (fault instanceof Error && !(fault instanceof CsvError)) return fault;
  const code = typeof fault === "string" ? fault : (fault as CsvError).code;
  if (code === "CSV_MAX_RECORD_SIZE" || code === "too-long") return rowTooLong(where);
  if (code === "ambiguous") {
    return new InputError(
      `${where}: a quote starts a value that would take in the next rows. Give every row all its tabs, or save the table as CSV.`,
    );
  }
  const isOpen = code === "CSV_QUOTE_NOT_CLOSED" || code === "unclosed";
  const cause = isOpen ? "a quote is never closed" : "text follows a closing quote";
  return new InputError(`${where}: ${cause}. Put the whole value in quotes, and double each quote inside it.`);
}

async function* thenEnd(chunks: AsyncIterable<string>): AsyncGenerator<string | undefined> {
  yield* chunks;
  yield undefined;
}

/** The rows of CSV or TSV, a batch at a time. */
export async function* delimitedRows(path: string, text: Peeked<string>, wanted: Wanted): AsyncGenerator<TableRow[]> {
  const header = await sniff(text.head, wanted);
  const parse = recordParser(header?.delimiter ?? ",", header?.cells.length);
  let makeRow: ReturnType<typeof rowMaker> | undefined;
  let number = 1;
  let line = 1;
  const place = (): string => (line === number ? `row ${number}` : `row ${number} (line ${line})`);
  for await (const chunk of thenEnd(text.all)) {
    const { records, fault } = await parse(chunk);
    const rows: TableRow[] = [];
    for (const cells of records) {
      const row = makeRow?.(cells, number, place());
      if (row) rows.push(row);
      if (header?.at === number - 1) makeRow = rowMaker(path, header, wanted);
      for (const cell of cells) line += countLineEnds(cell);
      line++;
      number++;
    }
    yield rows;
    if (fault) throw explain(fault, `${path}, ${place()}`);
    if (!header && number > LIMITS.headerRow) break;
  }
  if (!header) throw emptyFile(path);
}
