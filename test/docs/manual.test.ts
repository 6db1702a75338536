import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { settingsSchema } from "../../src/records/settings.js";
import { docliftJson } from "../support/cli.js";
import { tempWorkspace } from "../support/workspace.js";

const root = join(import.meta.dirname, "../..");
const read = (file) => readFileSync(join(root, file), "utf8");
const PAGES = ["README.md", "CONTRIBUTING.md", ...readdirSync(join(root, "docs")).map((name) => `docs/${name}`)].filter(
  (name) => name.endsWith(".md"),
);
const prose = (file) => read(file).replace(/^```.*?^```/gms, "");
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

test("every link within the manual leads somewhere", () => {
  const broken = PAGES.flatMap((page) =>
    [
      ...prose(page)
        .replace(/`[^`\n]*`/g, "")
        .matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g),
    ]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        if (!existsSync(join(root, target))) return true;
        return anchor && ![...prose(target).matchAll(/^#+ (.*)/gm)].some(([, heading]) => anchorOf(heading) === anchor);
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test("the README lists every page", () => {
  expect(PAGES.slice(1).filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});

test("every setting is in the settings page", () => {
  const keys = [...Object.keys(settingsSchema.shape), ...Object.keys(settingsSchema.parse({}).instrument)];
  expect(keys.filter((key) => !read("docs/settings.md").includes(`\`${key}\``))).toEqual([]);
});

test("every view and column is in the SQL page", async () => {
  const sql = "SELECT table_name, column_name FROM information_schema.columns WHERE table_name NOT LIKE 'stored%'";
  const { rows } = await docliftJson(tempWorkspace().root, ["sql", sql]);
  expect(rows.flatMap(Object.values).filter((name) => !read("docs/sql.md").includes(`\`${name}\``))).toEqual([]);
});
