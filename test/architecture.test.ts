import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { expect, test } from "vitest";

const root = join(import.meta.dirname, "..");
const LAYERS =
  "util records tables stats models surfaces contract graders tasks quiz import snapshot score evidence pipeline delta checks study audit notebook desk report jobs print".split(
    " ",
  );

function importsUnder(folder) {
  const files = readdirSync(join(root, folder), { recursive: true }).filter((name) => /\.tsx?$/.test(name));
  return files.flatMap((name) => {
    const file = join(folder, name);
    const text = readFileSync(join(root, file), "utf8");
    const found = text.matchAll(/^(?:import|export|\})[^"\n]*\bfrom "([^"]+)";|\bimport\("([^"]+)"\)/gm);
    return [...found].map((match) => ({
      file,
      target: match[1] ?? match[2],
      isType: match[0].startsWith("import type"),
    }));
  });
}

const pathOf = ({ file, target }) => relative(root, resolve(root, dirname(file), target));
const layerOf = (path) =>
  /^src\/(index|lazy)\.[jt]s$/.test(path) ? LAYERS.length : LAYERS.indexOf(path.split("/")[1]);

/** The library hands itself to the notebooks that it loads, as their "doclift". No other file may look upward. */
const isHandover = ({ file, target }) => file === "src/notebook/host/load.ts" && target === "../../index.js";
const libraryImports = () => importsUnder("src").filter((each) => !isHandover(each));

test("a folder imports only from those before it", () => {
  const local = libraryImports().filter(({ target }) => target.startsWith("."));
  expect(local.length).toBeGreaterThan(50);
  const against = local.filter((each) => layerOf(pathOf(each)) < 0 || layerOf(pathOf(each)) > layerOf(each.file));
  expect(against).toEqual([]);
});

test.each([
  ["audit", "design rulings conclusion rounds"],
  ["report", "pages publish"],
])("within %s, a folder imports only from those before it", (folder, order) => {
  const rank = (path) => (path.startsWith(`src/${folder}/`) ? order.split(" ").indexOf(path.split("/")[2]) : -1);
  const inner = importsUnder(`src/${folder}`).filter(({ file, target }) => target.startsWith(".") && rank(file) >= 0);
  expect(inner.length).toBeGreaterThan(50);
  expect(inner.filter((each) => rank(pathOf(each)) > rank(each.file))).toEqual([]);
});

/** Each chain of imports that returns to the file where it began. Imports of types count. */
function circlesIn(imports) {
  const stem = (path) => path.replace(/\.(js|tsx?)$/, "");
  const targets = new Map();
  for (const each of imports.filter(({ target }) => target.startsWith("."))) {
    targets.set(stem(each.file), [...(targets.get(stem(each.file)) ?? []), stem(pathOf(each))]);
  }
  const seen = new Set();
  const walk = (file, chain) => {
    if (chain.includes(file)) return [[...chain.slice(chain.indexOf(file)), file].join(" > ")];
    if (seen.has(file)) return [];
    seen.add(file);
    return (targets.get(file) ?? []).flatMap((target) => walk(target, [...chain, file]));
  };
  return [...targets.keys()].flatMap((file) => walk(file, []));
}

test("no files import one another in a circle", () => {
  const imports = libraryImports();
  expect(circlesIn(imports)).toEqual([]);
  expect(circlesIn([...imports, { file: "src/util/errors.ts", target: "../index.js" }])).not.toEqual([]);
});

test("scripts import only the public library, and the command line's own wording", () => {
  const { exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const entries = Object.values(exports).flatMap((entry) => entry["doclift-source"]?.replace(/^\.\/|\.ts$/g, "") ?? []);
  const local = importsUnder("scripts").filter(({ target }) => target.startsWith("."));
  expect(local.length).toBeGreaterThan(50);
  const isAllowed = (path) => /^(scripts|src\/print)\//.test(path) || entries.includes(path.replace(/\.js$/, ""));
  expect(local.filter((each) => !isAllowed(pathOf(each)))).toEqual([]);
});

const textsUnder = (folder) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => ({ file: join(folder, name), text: readFileSync(join(root, folder, name), "utf8") }));

test("no command loads the whole library", () => {
  const eager = textsUnder("scripts").filter(({ text }) => /^import (?!type )[^;]*\/src\/index\.js";/m.test(text));
  expect(eager.map(({ file }) => file)).toEqual(["scripts/example/start.ts"]);
});

test("the wording does none of a command's work", () => {
  const working = textsUnder("src/print").filter(({ text }) =>
    /\bawait |\basync |"node:|\b(Workspace|Snapshot)\b[,;)]/.test(text),
  );
  expect(working.map(({ file }) => file)).toEqual([]);
  // A function of the library must not reach the scripts by being passed on.
  const passedOn = textsUnder("src/print").flatMap(({ text }) =>
    [...text.matchAll(/^export (?:\*|\{([^}]*)\}) from "(?![./]*util\/)/gm)].flatMap(([, names = "*"]) =>
      names.match(/[\w*]+/g),
    ),
  );
  expect(passedOn.filter((name) => !/^[A-Z_]+$/.test(name)).sort()).toEqual(["checkOutput", "surfaceOf"]);
});

test("analyses import only the public library", () => {
  const foreign = importsUnder("analyses").filter(
    (each) => each.target !== "doclift" && !(each.target.startsWith(".") && pathOf(each).startsWith("analyses/")),
  );
  expect(foreign).toEqual([]);
});

test("the snapshot loads no network client and no page parser, which would double a refresh's time", () => {
  const imports = importsUnder("src");
  const stem = (path) => path.replace(/\.(js|tsx?)$/, "");
  const reached = new Set(["src/snapshot/refresh"]);
  for (const file of reached)
    for (const each of imports.filter((it) => stem(it.file) === file && !it.isType))
      reached.add(each.target.startsWith(".") ? stem(pathOf(each)) : each.target);
  expect(reached).toContain("zod");
  expect(["undici", "parse5", "markdown-it"].filter((name) => reached.has(name))).toEqual([]);
});
