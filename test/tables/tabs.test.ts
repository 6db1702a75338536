import { join } from "node:path";
import { expect, test } from "vitest";
import { readFilled, saveSheet } from "../../src/tables/sheet.js";
import { readRows } from "../../src/tables/table.js";
import { tabParser } from "../../src/tables/tabs.js";
import { tempFolder } from "../support/workspace.js";
import { saved } from "./files.js";

const expected = { required: ["api", "task"], optional: ["answer"] };
const read = async (text) => (await readRows(saved(text), expected)).map((row) => [...row.values.values()]);
const tsv = (rows) => ["api\ttask\tanswer", ...rows.map((row) => row.join("\t")), ""].join("\n");

test.each([
  [['"open', "b", 'closed"', "d"]],
  [['"', "b", '"', "d"]],
  [['"Bearer" is the scheme', 'use "a" or "b"', '"a" or "b"', '5"']],
  [['"never closed', "b", "c", "d"]],
  [['"open', 'then "more', "c", "d"]],
])("an unescaped TSV keeps its rows and the quotes in %j", async (answers) => {
  const rows = answers.map((answer, at) => ["acme", `t${at}`, answer]);
  expect(await read(tsv(rows))).toEqual(rows);
  expect(await read(tsv(rows).replaceAll("\n", "\r\n"))).toEqual(rows);
});

test("stray quotes in two columns of a row do not join them", async () => {
  expect(await read(tsv([["acme", '"t1', '5"']]))).toEqual([["acme", '"t1', '5"']]);
});

test("stray quotes join no rows whose first value or last tabs are missing", async () => {
  expect(await read('note\tapi\ttask\tanswer\n\ta\t1\t"open\n\ta\t2\tclosed"\n')).toEqual([
    ["", "a", "1", '"open'],
    ["", "a", "2", 'closed"'],
  ]);
  await expect(read('api\ttask\tanswer\tnote\na\t1\t"open\na\t2\tclosed"\n')).rejects.toThrow("take in the next rows");
});

test("a commented name that starts with a digit becomes no API", async () => {
  await expect(read(tsv([["#500px", "t1", "a"]]))).rejects.toThrow("could be a comment");
});

const QUOTED = 'acme\tt1\t"if x {\r\n\t\treturn ""a""\r\n}"\r\nacme\t"t\t2"\tb\r\n';

test("a spreadsheet's TSV is unquoted, wherever its chunks end", () => {
  for (let cut = 0; cut <= QUOTED.length; cut++) {
    const parse = tabParser(3);
    expect([QUOTED.slice(0, cut), QUOTED.slice(cut), undefined].flatMap((chunk) => parse(chunk).records)).toEqual([
      ["acme", "t1", 'if x {\r\n\t\treturn "a"\r\n}'],
      ["acme", "t\t2", "b"],
    ]);
  }
});

test("a TSV that can be read two ways is refused by row", async () => {
  const rows = [
    ["acme", "t1", '"open'],
    ["acme", "t2"],
    ["acme", "t3", 'closed"'],
  ];
  await expect(read(tsv(rows))).rejects.toThrow(/row 2: a quote starts a value that would take in the next rows/);
  await expect(read(tsv([["acme", '"cut off']]))).rejects.toThrow(/row 2: a quote is never closed/);
});

test.each(["csv", "xlsx"])("an id that starts with # comes back from a %s sheet", async (extension) => {
  const [path, ids] = [join(tempFolder(), `sheet.${extension}`), ["# a|t1", "#b|t1"]];
  await saveSheet(
    path,
    "Rulings",
    [
      { name: "cell", width: 9 },
      { name: "ruling", width: 9 },
    ],
    ids.map((id) => [id, "unsure"]),
  );
  const rows = await readFilled(path, { id: "cell", ids, verdict: "ruling", optional: [] });
  expect(rows.map(([id]) => id)).toEqual(ids);
});

test.each([",", "\t"])("a row commented with # is no data, and a value may start with # (%j)", async (mark) => {
  const table = (text) => read(text.replaceAll(",", mark));
  expect(await table("api,task\n# old,t1\nacme,#2\n")).toEqual([["acme", "#2"]]);
  expect(await table("task,api\n#12,acme\n")).toEqual([["#12", "acme"]]);
  expect(await table("answer,api,task\n# Title,acme,t1\n")).toEqual([["# Title", "acme", "t1"]]);
  await expect(table("api,task\n#old,t1\n")).rejects.toThrow('row 2: "#old" could be a comment or a value');
  await expect(table("note,api,task\n# x,acme,t1\n")).rejects.toThrow("Delete the row if it is a comment");
});
