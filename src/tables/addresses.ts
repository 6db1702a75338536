// In xlsx a row or cell without an address follows the one before it (ECMA-376, 18.3.1.4 and 18.3.1.73).
import { zipSync } from "fflate";
import { Parser } from "htmlparser2";
import type { Member } from "./zip.js";

const BARE_CELL = /<(?:[\w.-]{1,40}:)?c(?=[\s/>])(?![^<>]*\sr\s*=)/;

const lettersOf = (column: number): string =>
  column === 0 ? "" : lettersOf(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26));
const columnOf = (letters: string): number => [...letters].reduce((sum, each) => 26 * sum + each.charCodeAt(0) - 64, 0);

function addressed(xml: string): string {
  const parts: string[] = [];
  let [row, column, copied] = [0, 0, 0];
  const onopentag = (name: string, { r }: Record<string, string>): void => {
    const local = name.replace(/^.*:/, "");
    if (local === "row") [row, column] = [Number(r) || row + 1, 0];
    if (local !== "c") return;
    const [, letters, digits] = /^([A-Z]{1,3})(\d+)$/.exec(r ?? "") ?? [];
    [row, column] = letters ? [Number(digits), columnOf(letters)] : [row, column + 1];
    if (r !== undefined) return;
    const end = xml.indexOf(`<${name}`, parser.startIndex) + 1 + name.length;
    parts.push(xml.slice(copied, end), ` r="${lettersOf(column)}${row}"`);
    copied = end;
  };
  const parser = new Parser({ onopentag }, { xmlMode: true });
  parser.end(xml);
  return parts.join("") + xml.slice(copied);
}

/** The workbook with an address on every cell, which its reader needs; undefined where none lacks one. */
export function withAddresses(members: Map<string, Member>): Buffer | undefined {
  const parts = [...members].map(([name, member]) => {
    const bytes = member.read();
    return { name, bytes, isBare: bytes.includes("sheetData") && BARE_CELL.test(bytes.toString()) };
  });
  if (!parts.some(({ isBare }) => isBare)) return undefined;
  const files = parts.map(({ name, bytes, isBare }) => [name, isBare ? Buffer.from(addressed(`${bytes}`)) : bytes]);
  return Buffer.from(zipSync(Object.fromEntries(files), { level: 0 }));
}
