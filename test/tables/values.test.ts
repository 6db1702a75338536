import { expect, it } from "vitest";
import { numbersIn } from "../../src/tables/numbers.js";
import { TableRow } from "../../src/tables/row.js";
import { parseBoolean, parseNumber } from "../../src/tables/values.js";

it("reads the usual ways to say yes and no, and no others", () => {
  for (const text of ["true", "TRUE", "PASS", " Yes ", "1", "1.0", "WAHR", "✔️"]) expect(parseBoolean(text)).toBe(true);
  for (const text of ["false", "Fail", "no", "0", "0,0", "FAUX"]) expect(parseBoolean(text)).toBe(false);
  for (const text of ["", "0.5", "2", "-1", "maybe", "not correct"]) expect(parseBoolean(text)).toBeUndefined();
});

it.each([
  ["1.5", 1.5],
  ["1,5", 1.5],
  ["0,125", 0.125],
  ["−2", -2],
  ["1e3", 1000],
  ["12.5 %", 0.125],
  ["1,234,567", 1234567],
  ["1.234.567", 1234567],
  ["1,234.5", 1234.5],
  ["1.234,5", 1234.5],
  ["1\u00a0234", 1234],
  ["1,234", undefined],
  ["1,2,3", undefined],
  ["0x10", undefined],
  ["1e999", undefined],
  ["", undefined],
])("reads the number %j as %s", (text, value) => {
  expect(parseNumber(text)).toBe(value);
});

const column = (texts) =>
  numbersIn(
    texts.map((text, at) => new TableRow("f", at, `row ${at}`, new Map([["n", text]]))),
    "n",
  );

it.each([
  [
    ["12.500", "3,25"],
    [12500, 3.25],
  ],
  [
    ["12.500", "1.234.567"],
    [12500, 1234567],
  ],
  [
    ["12,500", "1,234,567", ""],
    [12500, 1234567, undefined],
  ],
  [
    ["12,500", "0,5"],
    [12.5, 0.5],
  ],
  [
    ["12.500", "0.125", "7"],
    [12.5, 0.125, 7],
  ],
  [
    ["12.500", "1.250"],
    [12.5, 1.25],
  ],
])("reads %j by the marks of the whole column", (texts, numbers) => {
  expect(column(texts)).toEqual(numbers);
});

it.each([[["12.500", "950"]], [["12,500", "1,250"]], [["12.500", "0,5", "0.5"]]])("refuses to guess at %j", (texts) => {
  expect(() => column(texts)).toThrow(/row 0: .* could be 12500 or 12.500/);
});
