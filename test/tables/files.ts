import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { tempFolder } from "../support/workspace.js";

let files = 0;

/** Saves content under a new name that says nothing of its format. */
export function saved(content) {
  const path = join(tempFolder(), `file-${++files}`);
  writeFileSync(path, content);
  return path;
}

const NAMESPACE = "http://schemas.openxmlformats.org";

function sheetXml(rows) {
  const cell = (value, place) => {
    if (typeof value === "boolean") return `<c r="${place}" t="b"><v>${Number(value)}</v></c>`;
    if (typeof value === "number") return `<c r="${place}"><v>${value}</v></c>`;
    return `<c r="${place}" t="inlineStr"><is><t>${value.replace(/[<&]/g, (c) => `&#${c.charCodeAt(0)};`)}</t></is></c>`;
  };
  const row = (cells, at) =>
    `<row r="${at + 1}">${cells.map((value, column) => cell(value, String.fromCharCode(65 + column) + (at + 1))).join("")}</row>`;
  return `<worksheet xmlns="${NAMESPACE}/spreadsheetml/2006/main"><sheetData>${rows.map(row).join("")}</sheetData></worksheet>`;
}

/** An xlsx file from sheets by name. */
export function workbook(sheets, edit = (xml) => xml) {
  const names = Object.keys(sheets);
  const type = `${NAMESPACE}/officeDocument/2006/relationships`;
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${type}"><sheets>${names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="r${at}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${names.map((_, at) => `<Relationship Id="r${at}" Type="${type}/worksheet" Target="worksheets/sheet${at}.xml"/>`).join("")}</Relationships>`,
    ...Object.fromEntries(names.map((name, at) => [`xl/worksheets/sheet${at}.xml`, edit(sheetXml(sheets[name]))])),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
