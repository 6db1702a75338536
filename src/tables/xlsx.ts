import { sumBy } from "../util/collections.js";
import { InputError, messageOf } from "../util/errors.js";
import { missingColumns, nameColumns, type Wanted } from "./columns.js";
import { emptyFile, findHeader, rowMaker } from "./grid.js";
import { fileTooLarge, LIMITS } from "./limits.js";
import type { TableRow } from "./row.js";
import { type Member, zipMembers } from "./zip.js";

function cellText(value: unknown): string {
  if (value instanceof Date) return (value.toJSON() ?? "").replace("T00:00:00.000Z", "");
  return String(value ?? "");
}

/** The workbook's reader trusts the archive, so its size is checked first, and its checksums as it is read. */
function checkArchive(path: string, bytes: Buffer): Map<string, Member> {
  const members = zipMembers(path, bytes);
  if (!members.has("xl/workbook.xml")) {
    throw new InputError(`${path} is a ZIP archive but no xlsx workbook. Unpack it, or save the table as xlsx or CSV.`);
  }
  if (sumBy(members.values(), ({ size }) => size) > LIMITS.wholeBytes) throw fileTooLarge(path);
  return members;
}

async function readSheets(path: string, bytes: Buffer): Promise<{ name: string; rows: string[][] }[]> {
  const { withAddresses } = await import("./addresses.js");
  const workbook = withAddresses(checkArchive(path, bytes)) ?? bytes;
  const { default: readWorkbook } = await import("read-excel-file/node");
  try {
    const sheets = await readWorkbook(workbook, { trim: false });
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((cells) => cells.map(cellText)) }));
  } catch (error) {
    throw new InputError(
      `${path} is not a readable xlsx workbook (${messageOf(error)}). Save it again as xlsx or CSV.`,
    );
  }
}

/** The rows of the one sheet that has the wanted columns. */
export async function xlsxRows(path: string, bytes: Buffer, wanted: Wanted): Promise<TableRow[]> {
  const sheets = (await readSheets(path, bytes))
    .flatMap((sheet) => {
      const header = findHeader(sheet.rows, wanted);
      return header ? [{ ...sheet, header }] : [];
    })
    .sort((a, b) => b.header.score - a.header.score);
  const [best] = sheets;
  if (!best) throw emptyFile(path);
  const fitting = sheets.filter(({ header }) =>
    wanted.required.length > 0
      ? missingColumns(nameColumns(header.cells, wanted), wanted).length === 0
      : header.score === best.header.score,
  );
  if (fitting.length > 1) {
    const names = fitting.map(({ name }) => `"${name}"`).join(" and ");
    throw new InputError(`${path}: the sheets ${names} could each be the table. Save each as a file of its own.`);
  }
  const makeRow = rowMaker(path, best.header, wanted);
  return best.rows.flatMap((cells, at) => (at > best.header.at && makeRow(cells, at + 1, `row ${at + 1}`)) || []);
}
