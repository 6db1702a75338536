import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readReviews, reviewsPath } from "../../../src/records/review.js";
import { readRows } from "../../../src/tables/table.js";
import { recordReviews } from "../../../src/tasks/review/record.js";
import { toCsv } from "../../../src/util/csv.js";
import { doclift, docliftJson } from "../../support/cli.js";
import { COLOUR, CREATE, GUIDE, LARGER, MOVED, passes, quarry, RENAMED, SERVER } from "./support.js";

const DONE = { code: 0, stderr: "" };
const LARGER_PAGES = { key: "max-page-size", decision: "correct", correction: "250", quote: LARGER };

async function sheetOf({ root }, name = "keys.csv") {
  const path = join(root, name);
  await docliftJson(root, ["keys", "sheet", "Quarry", "--out", path, "--force"]);
  return (await readRows(path, { required: ["key"] })).map(({ values }) => Object.fromEntries(values));
}

const wayOf = async (api) => (await sheetOf(api)).find(({ key }) => key.startsWith("way:")).key;

test.each(["keys.csv", "keys.xlsx"])("%s shows every task with its quotes and alternatives", async (name) => {
  const api = await quarry();
  const rows = await sheetOf(api, name);
  expect(rows.map(({ key }) => key)).toEqual(
    expect.arrayContaining([SERVER, ...Object.keys((await api.tasks()).byId)]),
  );
  const create = rows.find(({ key }) => key === CREATE);
  for (const part of ["POST /slabs", "https://api.quarry.example/v1", "header X-Quarry-Key", "body slab_label"]) {
    expect(create.accepted).toContain(part);
  }
  expect(create.cited).toContain("`POST /slabs`");
  const again = await doclift(api.root, ["keys", "sheet", "Quarry", "--out", join(api.root, name)]);
  expect(again).toMatchObject({ code: 2, stderr: expect.stringContaining("--force") });
});

test("accepting a request confirms what it rests on, and those keys then come last", async () => {
  const api = await quarry();
  const path = join(api.root, "mine.csv");
  const rows = (await sheetOf(api)).map((row) => (row.key === CREATE ? { ...row, decision: "Accepted" } : row));
  writeFileSync(path, toCsv(Object.keys(rows[0]), rows));
  const review = () => docliftJson(api.root, ["keys", "review", "Quarry", path, "--reviewer", "first"]);
  expect([(await review()).recorded, (await review()).recorded]).toEqual([1, 0]);
  const confirmed = (await api.tasks()).tasks.filter((task) => task.confirmed).map(({ id }) => id);
  expect(confirmed).toContain(CREATE);
  expect(confirmed).not.toContain("max-page-size");
  const statuses = (await sheetOf(api)).map(({ key, status }) => [key.split(":")[0], status]);
  const settled = statuses.slice(statuses.findIndex(([, status]) => status !== "unconfirmed"));
  expect(settled).toEqual(
    expect.arrayContaining([
      ["server", "confirmed"],
      ["way", "confirmed"],
      ["request", "accepted by first"],
    ]),
  );
  expect(settled.filter(([, status]) => status === "unconfirmed")).toEqual([]);
  expect(readReviews(api.workspace, "Quarry")).toMatchObject([
    { reviewer: "first", kind: "person", quote: expect.stringContaining("POST /slabs") },
  ]);
});

test("a corrected server and credential reach every request, their facts and their twins", async () => {
  const api = await quarry();
  const before = await api.tasks();
  expect(
    await api.review([
      { key: SERVER, decision: "correct", correction: "https://eu.quarry.example/v3", quote: MOVED },
      { key: await wayOf(api), decision: "correct", correction: "header Quarry-Token", quote: RENAMED },
    ]),
  ).toMatchObject(DONE);
  const { byId, twins } = await api.tasks();
  const requests = before.tasks.filter(({ kind }) => kind === "request");
  expect(requests.length).toBeGreaterThan(1);
  for (const { id, reference } of requests) {
    const moved = reference.replace("api.quarry.example/v1", "eu.quarry.example/v3");
    const renamed = (text) => text.replace("X-Quarry-Key", "Quarry-Token");
    expect([renamed(moved), moved, renamed(reference)].map((answer) => passes(byId[id], answer))).toEqual([
      true,
      false,
      false,
    ]);
  }
  expect(byId["base-url"]).toMatchObject({ expected: "https://eu.quarry.example/v3", confirmed: true });
  expect(byId["auth-header"]).toMatchObject({ expected: "Quarry-Token", confirmed: true });
  expect(twins.find(({ twinOf }) => twinOf === "auth-header").expected).toMatch(/^Quarry-Token./);
  expect((await sheetOf(api)).filter(({ key }) => key.startsWith("server:"))).toMatchObject([
    { key: SERVER, status: "corrected by first", accepted: "Server: https://eu.quarry.example/v3" },
  ]);
});

test.each([
  ["has no path", "https://api.quarry.example", ""],
  ["is in doubt", "https://api.quarry.example/v1", "```sh\ncurl https://api.quarry.example/beta/slabs\n```\n\n"],
])("a corrected server that %s leaves no other host right", async (_, old, example) => {
  const guide = GUIDE.replace("https://api.quarry.example/v1", old).replace("Lists slabs.\n\n", `$&${example}`);
  const api = await quarry(guide);
  const accepts = async () => {
    const task = (await api.tasks()).tasks.find(({ id }) => /^request:POST/.test(id));
    const bases = ["https://eu.quarry.example/v3", "https://other.example"];
    return bases.map((base) => passes(task, task.reference.replace(/https:\S*(?=\/slabs)/, base)));
  };
  expect((await accepts())[1]).toBe(true);
  const { key } = (await sheetOf(api)).find(({ key }) => key.startsWith("server:https"));
  const row = { key, decision: "correct", correction: "https://eu.quarry.example/v3", quote: MOVED };
  expect(await api.review([row])).toMatchObject(DONE);
  expect(await accepts()).toEqual([true, false]);
});

test("a dropped server or credential is no longer asked for", async () => {
  const api = await quarry();
  await api.review([SERVER, await wayOf(api)].map((key) => ({ key, decision: "drop" })));
  const { byId } = await api.tasks();
  expect([byId["base-url"], byId["auth-header"]]).toEqual([undefined, undefined]);
  expect(passes(byId["request:GET:/v1/slabs"], "curl https://other.example/slabs")).toBe(true);
});

test("a request's required inputs and its goal can be corrected, one after the other", async () => {
  const api = await quarry();
  const { value } = (await api.tasks()).byId[CREATE].expected.key.values[0];
  const goal = `Have a fresh slab cut, and label it "${value}"`;
  const row = { key: CREATE, decision: "correct", quote: COLOUR };
  expect((await api.review([{ ...row, goal: "Have a slab cut" }])).stderr).toContain(`no longer gives "${value}"`);
  expect(await api.review([{ ...row, goal }])).toMatchObject(DONE);
  expect(await api.review([{ ...row, correction: "body slab_label, body vein_colour" }])).toMatchObject(DONE);
  const task = (await api.tasks()).byId[CREATE];
  const send = (body) =>
    `curl https://api.quarry.example/v1/slabs -H 'X-Quarry-Key: k' --json '${JSON.stringify(body)}'`;
  expect(task).toMatchObject({ confirmed: true, question: expect.stringContaining(goal) });
  expect(passes(task, send({ slab_label: value }))).toBe(false);
  expect(passes(task, send({ slab_label: value, vein_colour: "grey" }))).toBe(true);
});

test("a number that a spreadsheet saved with an exponent keeps its value", async () => {
  const api = await quarry();
  const row = { key: "max-page-size", decision: "correct", correction: "2.5E+02", quote: LARGER };
  expect(await api.review([row])).toMatchObject(DONE);
  expect((await api.tasks()).byId["max-page-size"].expected).toBe(250);
});

test("a drop removes only its task, and undo brings it back by a further line", async () => {
  const api = await quarry();
  const { byId } = await api.tasks();
  await api.review([{ key: CREATE, decision: "drop", note: "Unclear." }]);
  const dropped = await api.tasks();
  expect(Object.keys(dropped.byId)).toEqual(Object.keys(byId).filter((id) => id !== CREATE));
  expect(dropped.rejected).toContainEqual(
    expect.objectContaining({ id: CREATE, reason: "Dropped by first. Unclear." }),
  );
  expect((await sheetOf(api)).find(({ key }) => key === CREATE).status).toContain("dropped by first");
  const written = readFileSync(reviewsPath(api.workspace, "Quarry"), "utf8");
  await api.review([{ key: CREATE, decision: "undo" }]);
  expect((await api.tasks()).byId).toEqual(byId);
  expect(readFileSync(reviewsPath(api.workspace, "Quarry"), "utf8").startsWith(written)).toBe(true);
});

test("a correction lasts across fetches while its quote stands, and lapses with a warning", async () => {
  const api = await quarry();
  await api.review([LARGER_PAGES]);
  await api.review([{ key: "max-page-size", decision: "accept" }]);
  await api.fetch(GUIDE.replace("# Quarry API\n", "# Quarry API\n\nWelcome.\n"));
  expect((await api.tasks()).byId["max-page-size"]).toMatchObject({
    expected: 250,
    confirmed: true,
    source: "researcher",
  });
  await api.fetch(GUIDE.replace(LARGER, ""));
  expect((await api.tasks()).byId["max-page-size"]).toMatchObject({ expected: 100, confirmed: false });
  expect((await doclift(api.root, ["tasks", "Quarry"])).stderr.match(/max-page-size.*has lapsed/g)).toHaveLength(1);
});

test("a person's decision outranks a later one of a model", async () => {
  const api = await quarry();
  await api.review([LARGER_PAGES]);
  await api.review([{ key: "max-page-size", decision: "drop" }], "--reviewer", "judge", "--kind", "model");
  expect((await api.tasks()).byId["max-page-size"].expected).toBe(250);
  expect((await api.review([], "--reviewer", "JUDGE", "--kind", "person")).stderr).toContain("as a model");
});

test("one faulty row records nothing, and each is named", async () => {
  const api = await quarry();
  const faulty = [
    [{ ...LARGER_PAGES, quote: "A page holds 250." }, "on no page"],
    [{ key: "page-size-param", decision: "correct", correction: "per_page", quote: LARGER }, "does not give per_page"],
    [{ key: SERVER, decision: "correct", correction: "https://eu.quarry.example/v3" }, 'needs a "quote"'],
    [{ key: CREATE, decision: "correct", correction: "vein_colour", quote: COLOUR }, "is no input"],
    [{ key: "base-uri", decision: "drop" }, 'Did you mean "base-url"?'],
    [{ key: "auth-header", decision: "acept" }, 'Did you mean "accept"?'],
    [{ key: "auth-scheme", decision: "accept", seen: "k0000000000" }, "has changed"],
    [{ key: "pagination-style", decision: "accept", correction: "cursor" }, "has a correction"],
  ];
  const { code, stderr } = await api.review([{ key: "base-url", decision: "accept" }, ...faulty.map(([row]) => row)]);
  expect(code).toBe(2);
  for (const [at, [, message]] of faulty.entries()) {
    expect(stderr.split("\n").find((line) => line.includes(`row ${at + 3}:`))).toContain(message);
  }
  expect(existsSync(reviewsPath(api.workspace, "Quarry"))).toBe(false);
});

test("an older sheet does not revert a newer decision, and a conflict is named", async () => {
  const api = await quarry();
  const row = (await sheetOf(api)).find(({ key }) => key === CREATE);
  const path = join(api.root, "mine.csv");
  const handIn = (edit, ...flags) => {
    writeFileSync(path, toCsv(Object.keys(row), [{ ...row, ...edit }]));
    return doclift(api.root, ["keys", "review", "Quarry", path, "--reviewer", "first", ...flags]);
  };
  const last = () => readReviews(api.workspace, "Quarry").at(-1);
  await handIn({ decision: "accept", note: "- see page 3" });
  expect(last().note).toBe("- see page 3");
  await recordReviews(await api.keys(), { name: "first" }, [{ key: CREATE, decision: "drop", note: "Unclear." }]);
  expect(await handIn({ decision: "accept", note: "- see page 3" })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("Newer decisions stay on 1 key"),
  });
  expect(await handIn({ decision: "accept" })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('drop, "Unclear."'),
  });
  expect(last().decision).toBe("drop");
  await handIn({ decision: "accept" }, "--force");
  expect(last().decision).toBe("accept");
});
