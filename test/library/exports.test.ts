import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as wholeEntry from "../../src/index.js";
import * as lazyEntry from "../../src/lazy.js";
import { LAZY, TYPES, VALUES } from "./promised.js";

const library = { ...wholeEntry };
const lazy = { ...lazyEntry };
const root = join(import.meta.dirname, "../..");
const read = (file) => readFileSync(join(root, file), "utf8");

test("no export goes", () => {
  const lists = [...read("src/index.ts").matchAll(/^export \* from "(.*)\.js"/gm)].map(([, path]) =>
    read(`src/${path}.ts`),
  );
  const listed = lists.flatMap((text) => [...text.matchAll(/(\w+)(?=,| \})/g)].map(([name]) => name));
  expect(VALUES.filter((name) => library[name] === undefined)).toEqual([]);
  expect(TYPES.filter((name) => !listed.includes(name))).toEqual([]);
  expect(LAZY.filter((name) => lazy[name] === undefined)).toEqual([]);
});

test("each lazy function loads the library's function of that name, and is in the manual", async () => {
  const found = [...read("src/lazy.ts").matchAll(/^export const (\w+) = later\([^"]*"([^"]+)\.js"\)\)\.(\w+)/gm)];
  const shared = Object.keys(lazy).filter((name) => lazy[name] === library[name]);
  expect([...new Set([...found.map(([, name]) => name), ...shared])].sort()).toEqual(Object.keys(lazy).sort());
  for (const [, name, path, own] of found) {
    expect(library[name], name).toBeTypeOf("function");
    const loaded = (await import(join(root, "src", `${path}.ts`)))[own];
    expect(loaded, name).toBeTypeOf("function");
    // The library may export the lazy one itself, but only in place of a function that returns a promise anyway.
    if (shared.includes(name)) expect(loaded.constructor.name, name).toBe("AsyncFunction");
    else expect(loaded, name).toBe(library[name]);
    expect(read("docs/library.md")).toContain(`\`${name}\``);
  }
});

test("the manual's tables name only what is exported", () => {
  const cells = [...read("docs/library.md").matchAll(/^\|[^|]*\|(.*)/gm)].map(([, cell]) => cell).join();
  const named = [...cells.matchAll(/`(\w+)`/g)].map(([, name]) => name);
  expect(named.length).toBeGreaterThan(50);
  expect(named.filter((name) => !(name in library))).toEqual([]);
});
