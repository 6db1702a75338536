// The rules of CONTRIBUTING.md that keep `npm test` quick and its files independent.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const files = readdirSync(import.meta.dirname, { recursive: true })
  .filter((name) => /\.[cm]?[jt]sx?$/.test(name) && !name.startsWith("fixtures"))
  .map((name) => ({ name, text: readFileSync(join(import.meta.dirname, name), "utf8") }));
const helpers = files.filter(({ name }) => !/\.test\.ts$|^support.setup\.ts$/.test(name));
const quick = files.filter(({ name }) => /(?<!\.slow)\.test\.ts$/.test(name));
const holding = (some, pattern) => some.filter(({ text }) => pattern.test(text)).map(({ name }) => name);

test("no test stands in a file that neither tier runs", () => {
  expect(holding(helpers, /^(test|it|describe\w*)[.(]/m)).toEqual([]);
});

test("the quick tier needs no browser", () => {
  expect(holding(quick, /support\/browser\.js"/)).toEqual([]);
});

test("nothing counts on a module being loaded anew for each file", () => {
  expect(holding(helpers, /^(before|after)(All|Each)\(/m)).toEqual([]);
  expect(holding(files, /\bvi\.(mock|doMock)\(/)).toEqual([]);
});
