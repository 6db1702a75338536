import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { entriesOf } from "../../src/models/exchange/markers.js";
import { openModels } from "../../src/models/open.js";
import { runQuiz } from "../../src/quiz/run.js";
import { readCells } from "../../src/records/artifacts.js";
import { answerAll, promptsOf, replyText } from "../support/exchange.js";
import { tempWorkspace } from "../support/workspace.js";
import { doc, limitsQuiz, readLimits } from "./support.js";

function exchange(size, fields = { replicates: 1, conditions: ["open"] }) {
  const workspace = tempWorkspace();
  const quiz = limitsQuiz(size, fields);
  const warnings = [];
  const options = { root: workspace.root, warn: (message) => warnings.push(message) };
  const run = async (changes) => {
    const models = await openModels(["exchange:reader"], workspace.settings, {}, options);
    return runQuiz(workspace, { ...quiz, models, ...changes });
  };
  return { workspace, quiz, warnings, run, cells: (scan = "acme") => [...readCells(workspace, scan).values()] };
}
const beside = ({ path }, name) => join(dirname(path), name);
const filesOf = ({ path }) => readdirSync(dirname(path)).filter((name) => !name.startsWith("."));

test("conditions and replicates lie apart, docs are written once, and the replies are taken and kept", async () => {
  const { workspace, warnings, run, cells } = exchange(3, { replicates: 2 });
  const first = await run();
  expect([first.pending, first.asked, first.left, first.cost, cells()]).toEqual([12, 0, 0, 0, []]);
  expect(first.waiting.map(({ path }) => relative(workspace.root, path).replace(/acme-\w+/, "acme"))).toEqual(
    ["closed-1", "closed-2", "open-1", "open-2"].map((name) => `exchange/reader/acme/${name}/prompts.md`),
  );
  const [closed, , open] = first.waiting;
  expect(filesOf(closed)).toEqual(["prompts.md", "replies.md"]);
  expect(filesOf(open)).toEqual([expect.stringMatching(/^docs-/), "prompts.md", "replies.md"]);
  expect(readFileSync(open.path, "utf8")).not.toMatch(/limit-\d|is 100\d/);

  answerAll(first.waiting, readLimits);
  expect(await run()).toMatchObject({ asked: 12, pending: 0, waiting: [] });
  expect(cells().every(({ condition, outcome }) => outcome === (condition === "open" ? "pass" : "fail"))).toBe(true);
  expect([filesOf(open), warnings]).toEqual([["replies.md"], []]);
});

test("replies may come in part, in several files and in any encoding", async () => {
  const { run, cells } = exchange(4);
  const [entry] = (await run()).waiting;
  const [a, b, c, d] = promptsOf(entry);
  const text = (prompt) => replyText(prompt.id, readLimits(prompt)).replaceAll("\n", "\r\n");
  writeFileSync(beside(entry, "replies-a.md"), `\uFEFF${text(a)}${replyText(c.id, "  ")}`);
  writeFileSync(beside(entry, "replies b.md"), Buffer.from(`\uFEFF${text(b)}${text(a)}`, "utf16le"));
  const second = await run();
  expect([second.asked, second.pending, second.waiting[0].replies]).toEqual([2, 2, entry.replies]);
  expect(promptsOf(entry).map(({ id }) => id)).toEqual([c.id, d.id]);
  expect(cells().map(({ outcome }) => outcome)).toEqual(["pass", "pass"]);
});

test("replies that differ, unknown ids and files without markers are named, and nothing is taken", async () => {
  const { run, warnings } = exchange(1);
  const [entry] = (await run()).waiting;
  const [{ id }] = promptsOf(entry);
  const written = replyText(id, "1000") + replyText("beef", "7") + replyText(id, "5");
  writeFileSync(entry.replies, written);
  writeFileSync(beside(entry, "replies-x.md"), "1000");
  const { pending, waiting } = await run();
  expect(warnings.join("\n")).toMatch(/replies-x.md holds no reply.*line 1; replies.md, line 5.*"beef" \(replies.md/s);
  expect([pending, waiting[0].replies]).toEqual([1, beside(entry, "replies-2.md")]);
  expect(readFileSync(entry.replies, "utf8")).toBe(written);
});

test("no reply is taken for changed docs, another replicate or a fresh scan, and stale files go", async () => {
  const { quiz, run, warnings } = exchange(1, { replicates: 2, conditions: ["open"] });
  const [one, two] = (await run()).waiting;
  const [oldDocs] = filesOf(one);
  answerAll([one], readLimits);
  writeFileSync(two.replies, readFileSync(one.replies));
  expect(await run()).toMatchObject({ asked: 1, pending: 1 });
  expect(warnings.splice(0)).toEqual([expect.stringMatching(/open-2: no prompt of this folder has the id/)]);

  const fresh = await run({ scan: { ...quiz.scan, id: "fresh", fresh: true }, replicates: 1 });
  const changed = await run({ scan: { ...quiz.scan, id: "changed" }, docs: [doc("Other docs")], replicates: 1 });
  expect([fresh.asked, changed.asked, warnings]).toEqual([0, 0, []]);
  expect([existsSync(beside(one, oldDocs)), filesOf(two)]).toEqual([false, ["replies-2.md", "replies.md"]]);
});

test("a pair waits for both halves, and only the half that came out invalid is asked again", async () => {
  const { quiz, run, cells, warnings } = exchange(2);
  const pair = { tasks: [{ ...quiz.tasks[0], pair: quiz.tasks[1] }] };
  const only = (limit, reply) => (prompt) => (prompt.question.includes(`limit ${limit}`) ? reply : undefined);
  answerAll((await run(pair)).waiting, only(0, "1000"));
  const second = await run(pair);
  expect([second.pending, second.waiting[0].prompts]).toEqual([1, 1]);
  answerAll(second.waiting, only(1, "<think>Hm"));
  expect((await run(pair)).invalid).toBe(1);
  const again = await run(pair);
  expect([again.asked, again.waiting[0].prompts]).toEqual([0, 1]);
  answerAll(again.waiting, only(1, "1001"));
  await run(pair);
  expect([cells(), warnings]).toMatchObject([[{ outcome: "pass", round: 2 }], []]);
});

test("the arms of an experiment lie apart, in folders that name neither the API nor the arm", async () => {
  const { workspace, quiz, run } = exchange(1);
  const paths = [];
  for (const arm of ["control", "treated"]) {
    const scan = { ...quiz.scan, id: `acme-${arm}`, kind: "experiment", experiment: { name: "rename", arm, of: "a" } };
    paths.push(relative(workspace.root, (await run({ scan })).waiting[0].path));
  }
  expect(paths[0]).not.toBe(paths[1]);
  expect(paths.join()).not.toMatch(/acme|control|treated/i);
});

test.each([
  ["a chat's dressing", "Sure!\n**=== doclift reply A1 ===**\none\n## === DOCLIFT REPLY b2 ===\ntwo"],
  ["one code block", "```text\n=== doclift reply a1 ===\none\n=== doclift reply b2 ===\ntwo\n```\nAnything else?"],
  ["an end", "=== doclift reply a1 === one\n=== doclift reply b2 ===\ntwo\n=== doclift end ===\nBye"],
  ["echoed prompts", "=== doclift reply a1 ===\none\n=== doclift prompt b2 ===\nWhy?\n=== doclift reply b2 ===\ntwo"],
])("replies are read through %s", async (_, text) => {
  expect((await entriesOf(text.split("\n"))).entries.map(({ id, text: reply }) => `${id} ${reply}`)).toEqual([
    "a1 one",
    "b2 two",
  ]);
});

test("a reply keeps its own code blocks, rules and talk of markers", async () => {
  const reply = "Title\n===\nI write `=== doclift reply ID ===` first.\nANSWER:\n```sh\ncurl x\n```";
  expect((await entriesOf(replyText("a1", reply).split("\n"))).entries).toMatchObject([{ text: reply }]);
});
