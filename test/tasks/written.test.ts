import { describe, expect, it } from "vitest";
import { buildTaskSet } from "../../src/tasks/build.js";
import { parseTruthFile } from "../../src/tasks/written/file.js";
import { docsOf } from "./docs.js";

const docs = docsOf([
  `# Acme

A list brings **35** things
unless you say otherwise. The ferry has 22 stops. Lists of tags: default 20, maximum 100.

For example, \`"limit": 64\` asks for a list. Sign with \`X-Acme-Key-Id\`, not \`X-Old\`. Tokens last 3,600 seconds.

Clients get 60 pokes a minute, as a limit. See https://acme.test.example/v10. Exports can’t be undone. Orders can be cancelled.

Make one with POST /orders/:id/notes.`,
  "The maximum page size is 90.",
]);

const build = (...tasks) =>
  buildTaskSet("Acme", docs, { truth: [parseTruthFile({ api: "acme", tasks }, "truth.yaml")] });
const written = ({ tasks }) => tasks.filter(({ source }) => source === "researcher" || source === "model");
const size = {
  template: "default-page-size",
  expected: 35,
  url: "/page1",
  quote: "A list brings 35 things unless you say otherwise.",
};
const undo = {
  id: "undo",
  question: "Can {api} undo an export?",
  grader: "support",
  expected: "no",
  quote: "Exports can't be undone.",
};
const cancel = { question: "Can {api} cancel an order?", expected: true, quote: "Orders can be cancelled." };
const note = { id: "note", question: "Add a note.", grader: "request", quote: "POST /orders/:id/notes" };

it("finds a quote copied from a browser, and closes the gap", async () => {
  const taskSet = await build({ ...size, url: "https://docs.acme.test/page1.html#lists" });
  expect(written(taskSet)).toMatchObject([
    {
      id: "default-page-size",
      expected: 35,
      citation: { start: 8, quote: "A list brings **35** things\nunless you say otherwise." },
    },
  ]);
  expect(taskSet.gaps.map(({ template }) => template)).not.toContain("default-page-size");
});

it("takes a researcher's own facts, requests and traps", async () => {
  const taskSet = await build(
    {
      id: "life",
      question: "How long does a token of {api} last?",
      grader: "number",
      expected: "3,600",
      quote: "Tokens last 3,600 seconds.",
    },
    { template: "rate-limit", expected: "60 requests per minute", quote: "Clients get 60 pokes a minute, as a limit." },
    { ...note, expected: { method: "POST", path: "/orders/{id}/notes" } },
    { ...undo, pair: cancel },
  );
  expect(taskSet.rejected).toEqual([]);
  expect(written(taskSet)).toMatchObject([
    { kind: "fact", question: "How long does a token of Acme last?", expected: 3600 },
    { kind: "fact", expected: { requests: 60, seconds: 60 } },
    { kind: "request", reference: "POST /orders/{id}/notes" },
    { kind: "trap", expected: false, pair: { expected: true } },
  ]);
});

it("lets a researcher replace what the rules found, and no model", async () => {
  const entry = { template: "max-page-size", expected: 100, quote: "default 20, maximum 100" };
  const expected = ({ tasks }) => tasks.filter(({ id }) => id === "max-page-size").map((task) => task.expected);
  expect(expected(await build(entry))).toEqual([100]);
  expect(expected(await build({ ...entry, proposedBy: "m" }))).toEqual([90]);
});

describe.each([
  ["researcher", {}],
  ["model", { proposedBy: "m" }],
])("from a %s", (source, by) => {
  it.each([
    [{ ...size, quote: "Lists hold 35 things." }, /quote is not on/],
    [{ ...size, url: "/page2" }, /It is on .*page1/],
    [{ ...size, url: "https://other.test/page1" }, /not in the corpus/],
    [{ ...size, expected: 3 }, /does not give 3\./],
    [{ ...size, expected: 3, quote: "A list brings **3" }, /does not give 3\./],
    [{ ...size, expected: 22, quote: "The ferry has 22 stops." }, /is about default-page-size/],
    [{ ...size, expected: 100, quote: "Lists of tags: default 20, maximum 100." }, /100 as the default/],
    [{ ...size, expected: 64, quote: 'For example, "limit": 64 asks for a list.' }, /64 as the default/],
    [{ template: "auth-header", expected: "X-Acme-Key", quote: "Sign with X-Acme-Key-Id" }, /does not give X-Acme-Key/],
    [
      { template: "auth-header", expected: "X-Old", quote: "Sign with X-Acme-Key-Id, not X-Old." },
      /does not give X-Old/,
    ],
    [{ template: "auth-scheme", expected: "bearer", quote: "Tokens last 3,600 seconds." }, /does not give bearer/],
    [{ template: "rate-limit", expected: "60 per hour", quote: "60 pokes a minute, as a limit" }, /does not give 60/],
    [{ template: "base-url", expected: "https://acme.test", quote: "https://acme.test.example/v10" }, /does not give/],
    [{ ...note, expected: { method: "PUT", path: "/orders/{id}/notes" } }, /does not give PUT/],
    [{ ...undo, quote: cancel.quote, pair: cancel }, /a denial/],
    [{ ...undo, pair: { ...cancel, quote: "Orders fly." } }, /on no page/],
  ])("rejects %j", async (entry, reason) => {
    const taskSet = await build({ ...entry, ...by });
    expect(written(taskSet)).toEqual([]);
    expect(taskSet.rejected).toMatchObject([{ source, reason: expect.stringMatching(reason) }]);
  });
});

it.each([
  [{ ...size, qoute: "x" }, /unknown key "qoute". Did you mean "quote"/],
  [{ ...size, template: "default-pagesize" }, /truth.yaml, task 1: .* Did you mean "default-page-size"/],
  [{ ...size, expected: "20 or 50" }, /must be a number/],
  [{ ...size, template: "auth-scheme", expected: "baerer" }, /Did you mean "bearer"/],
  [{ ...note, expected: { method: "POST", path: "/x", requried: {} } }, /Did you mean "required"/],
  [undo, /has a "pair"/],
])("explains the malformed entry %j", async (entry, message) => {
  await expect(async () => build(entry)).rejects.toThrow(message);
});

describe("a researcher's ground truth", () => {
  const page =
    "Calls go to https://api.acme.test/v3 with X-Acme-Pass as a header for the key.\n\n## List orders\n\n`GET /orders`\n";
  const built = (tasks) =>
    buildTaskSet("Acme", docsOf([page, "Send your API key in the `X-Old-Key` header."]), {
      truth: [parseTruthFile({ api: "Acme", tasks }, "truth.yaml")],
    });

  it("reaches the request tasks", async () => {
    const quote = page.split("\n")[0];
    const { tasks } = await built([
      { template: "base-url", expected: "https://api.acme.test/v3", quote },
      { template: "auth-header", expected: "X-Acme-Pass", quote },
    ]);
    expect(tasks.find(({ id }) => id === "base-url")).toMatchObject({ confirmed: true, strict: true });
    expect(tasks.find(({ kind }) => kind === "request").expected).toMatchObject({
      path: "/v3/orders",
      required: { header: ["X-Acme-Pass"] },
    });
  });

  it("may be pasted from a task set", async () => {
    const { tasks } = await built([]);
    const again = await built(JSON.parse(JSON.stringify(tasks)));
    expect(again.rejected).toEqual([]);
    expect(again.tasks.map(({ source, question, expected }) => [source, question, expected])).toEqual(
      tasks.map(({ question, expected }) => ["researcher", question, expected]),
    );
  });
});
