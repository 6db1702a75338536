import type { Feature, Image } from "write-excel-file/node";

export interface WorkbookColumn {
  name: string;
  width: number;
  /** Offered in a drop-down list. */
  choices?: readonly string[];
  /** Whether what is written here comes back through `filledIn`. */
  isReadBack?: boolean;
}

const ROW_HEIGHT = 90;

async function dropDowns(columns: readonly WorkbookColumn[], rows: number): Promise<Feature<Image["content"]>> {
  const { getCellAddress, getOrderOfSiblings, insertElementMarkupAccordingToOrderOfSiblings } = await import(
    "write-excel-file/utility"
  );
  const lists = columns.flatMap(({ choices }, at) => {
    const range = `${getCellAddress(1, at)}:${getCellAddress(Math.max(1, rows), at)}`;
    const formula = `<formula1>"${choices?.join(",")}"</formula1>`;
    return choices ? `<dataValidation type="list" allowBlank="1" sqref="${range}">${formula}</dataValidation>` : [];
  });
  const markup = `<dataValidations count="${lists.length}">${lists.join("")}</dataValidations>`;
  const sheet = "xl/worksheets/sheet{id}.xml";
  const order = getOrderOfSiblings(sheet, "worksheet") ?? [];
  const transform = (xml: string): string =>
    insertElementMarkupAccordingToOrderOfSiblings(xml, markup, order, "worksheet");
  return { files: { transform: { [sheet]: { transform } } } };
}

/** The writer looks strings up in a plain object, where "constructor" is taken. It drops this prefix from the file. */
const asKey = (text: string): string => (text in Object.prototype ? `\0${text}` : text);

/** An xlsx file whose every cell is text, so none is taken for a formula, a number or a date. */
export async function toWorkbook(
  title: string,
  columns: readonly WorkbookColumn[],
  rows: readonly string[][],
): Promise<Buffer> {
  const { default: writeExcelFile } = await import("write-excel-file/node");
  const header = columns.map(({ name }) => ({ value: asKey(name), fontWeight: "bold" as const }));
  const style = { type: String, format: "@", wrap: true, alignVertical: "top", height: ROW_HEIGHT } as const;
  const body = rows.map((row) => row.map((value) => ({ ...style, value: asKey(value) })));
  const layout = {
    sheet: title,
    columns: columns.map(({ width }) => ({ width })),
    stickyRowsCount: 1,
    stickyColumnsCount: 3,
  };
  return writeExcelFile([header, ...body], layout, { features: [await dropDowns(columns, rows.length)] }).toBuffer();
}
