import { expect, it } from "vitest";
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
