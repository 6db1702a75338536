import { expect, test } from "vitest";
import { cliAccount } from "../../../src/contract/cli/account.js";
import { judgeLine } from "../../../src/contract/lines/judge.js";
import { authorEstimate } from "../../../src/pipeline/contract.js";
import { helpDocs } from "../../support/help.js";

const docs = helpDocs({
  "": `Loom keeps cloths. Say one of these:
* loom cut CLOTH, which cuts a cloth in two. Add --at with a length to choose the place.
* loom dye, which has its own help.
`,
});
const CUT = {
  words: ["cut"],
  summary: "cuts a cloth in two",
  arguments: [{ name: "CLOTH", required: true, many: false }],
  quote: "loom cut CLOTH",
};
const DYE = { words: ["dye"], arguments: null, quote: "loom dye" };
const AT = { spellings: ["--at"], values: "one", meaning: "to choose the place", quote: "--at with a length" };
const READING = { calls: [CUT, DYE], flags: [AT] };

/** Answers only the prompts on layouts. */
async function read(author, confirmer = author) {
  const questions = [];
  const ask = async (role, { question }) => {
    questions.push(question);
    const reading = role === "author" ? author : confirmer;
    const isAnswered = reading && question.includes('"calls"');
    return isAnswered ? { reply: JSON.stringify({ commands: [{ for: "loom", ...reading }] }), cut: false } : undefined;
  };
  const calls = { author: { name: "stand-in", budget: 50_000 }, ask, wanted: [], canAsk: true };
  const account = await cliAccount({ api: "loom", receipts: [] }, docs, { calls, operations: 20, named: [] });
  return { account, questions, cut: account.operations.find(({ path }) => path === "cut") };
}

test("two readings that agree confirm the commands of a layout that the parser cannot read", async () => {
  const { account, cut } = await read(READING);
  expect(cut).toMatchObject({
    summaries: ["cuts a cloth in two"],
    forms: [{ source: "author", confirmedBy: "reading" }],
  });
  const outcomes = ["cut tweed --at 3", "cut", "cut tweed --at", "cut tweed --fast", "dye tweed"].map(
    (line) => judgeLine(account, `loom ${line}`).outcome,
  );
  expect(outcomes).toEqual(["pass", "fail", "fail", "unknown", "unknown"]);
});

test("a command that is named and not shown leaves the program's needs undetermined", async () => {
  const { account } = await read(READING);
  expect(account.needs.filter(({ state }) => state === "missing")).toEqual([]);
  expect(account.operations.find(({ path }) => path === "dye").forms).toEqual([]);
});

test("where the readings differ, either is allowed and nothing is confirmed", async () => {
  const other = { calls: [{ ...CUT, arguments: [] }], flags: [{ ...AT, values: "none" }] };
  const { cut } = await read(READING, other);
  expect(
    cut.forms.map(({ confirmedBy, syntax }) => [confirmedBy, syntax.positionals.length, syntax.flags[0].arity]),
  ).toEqual([
    [null, 1, "unknown"],
    [null, 0, "unknown"],
  ]);
});

test.each([
  [{ calls: [{ ...CUT, quote: "loom cut CLOTH into strips of a given width" }] }, "is not on its command's page"],
  [{ calls: [{ ...CUT, words: ["slice"] }] }, 'does not show "slice"'],
  [{ calls: [{ ...CUT, requiredFlags: ["--force"] }] }, "is not among the command's flags"],
  [{ calls: [CUT], flags: [{ ...AT, spellings: ["-a", "--at"] }] }, "does not spell it"],
  [{ calls: [CUT], flags: [{ ...AT, choices: ["middle"] }] }, 'the value "middle"'],
])("rejects what the page does not say: %#", async (reading, reason) => {
  const { account, cut } = await read(reading);
  expect(account.rejected[0].reason).toContain(reason);
  expect(cut?.forms[0].syntax.flags ?? []).toEqual([]);
});

test("no goal is asked for while a reading of layouts is awaited", async () => {
  const { account, questions } = await read(READING, null);
  expect(questions.map((question) => question.includes('"calls"'))).toEqual([true, true]);
  expect(account.operations.map(({ forms }) => forms[0].confirmedBy)).toEqual([null]);
});

test("with no author, nothing is missing from a program whose subcommands were not found", async () => {
  const pages = helpDocs({ "": "Usage: loom <command>\n\nSay cut or dye.\n" });
  const { needs } = await cliAccount({ api: "loom", receipts: [] }, pages, { calls: {}, operations: 20, named: [] });
  expect(needs.find(({ need }) => need === "example").state).toBe("undetermined");
});

test.each([
  // One for goals, two on the program's needs and two on the command's, and two to confirm.
  ["a known layout", helpDocs({ "": "Usage: loom [OPTIONS]\n\nOptions:\n  --width N\n" }), 7],
  ["a layout that two readers must read first", docs, 9],
])("a dry run counts the author's calls for %s", async (_, pages, count) => {
  const wanted = [];
  const ask = async (_role, prompt) => void wanted.push(prompt);
  const calls = { author: { name: "stand-in", budget: 50_000 }, ask, wanted, tally: { stored: 0 } };
  const account = await cliAccount({ api: "loom", receipts: [] }, pages, { calls, operations: 20, named: [] });
  const author = { name: "stand-in", docsBudget: 50_000, maxOutputTokens: 4000 };
  expect(authorEstimate(calls, author, { docs: pages, operations: 20, cells: 0 }, account).calls).toBe(count);
});
