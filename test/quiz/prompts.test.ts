import fc from "fast-check";
import { expect, test } from "vitest";
import { fence } from "../../src/models/fence.js";
import { Library } from "../../src/quiz/library.js";
import { chunksOf } from "../../src/quiz/readings/retrieval/chunks.js";
import { cite, doc } from "./support.js";

const budgets = (characters) => ({ docsBudget: characters, passageBudget: characters });

const filler = (name) => `## ${name}\n\n${`Notes on the ${name} and their colours.\n`.repeat(20)}\n`;
const GUIDE = doc(
  `# Guide\n\n${filler("lamps")}## Authentication\n\nSend your key in the \`X-Acme-Key\` header.\n\n${filler("chairs")}`,
);
const REFERENCE = doc(
  `# Reference\n\n${filler("tables")}## Parcels\n\n### Delete a parcel\n\nDELETE /parcels/{id}\n\n${filler("rugs")}## Lists\n\n\`maxPageSize\` is 180.\n`,
);
const ask = (question, citation, grader = "number") => ({ question, citation, grader, reference: "", expected: 180 });
const PAGE_SIZE = ask("What is the maximum page size of the Acme API?", cite(REFERENCE, "`maxPageSize` is 180."));

test("a corpus that fits goes in whole, as the same prefix for every question", () => {
  const library = new Library([GUIDE, REFERENCE, GUIDE]);
  const [first, second] = [PAGE_SIZE, { ...PAGE_SIZE, question: "Another?" }].map(
    (question) => library.asking(question, "open", budgets(10_000)).prompt.docs,
  );
  expect(first).toBe(`<documentation>\n${GUIDE.text}\n\n---\n\n${REFERENCE.text}\n</documentation>`);
  expect(second).toBe(first);
});

test("from a larger corpus, passages come by the question and under their headings", () => {
  const { prompt, record } = new Library([GUIDE, REFERENCE]).asking(PAGE_SIZE, "open", budgets(500));
  expect(prompt.docs).toMatch(/# Reference[\s\S]*## Lists\n\n`maxPageSize` is 180/);
  expect(prompt.docs).not.toContain("rugs");
  expect(record.citedShown).toBe(true);
});

test("the citation has no say in the passages", () => {
  const library = new Library([GUIDE, REFERENCE]);
  const elsewhere = { ...PAGE_SIZE, citation: cite(REFERENCE, "Notes on the rugs") };
  const [right, wrong] = [PAGE_SIZE, elsewhere].map((question) => library.asking(question, "open", budgets(500)));
  expect(wrong.prompt).toEqual(right.prompt);
  expect(wrong.record.citedShown).toBe(false);
});

test("a request finds its operation by kindred words, and brings the authentication", () => {
  const goal = "Write the HTTP request to the Acme API for this goal: remove a parcel.";
  const question = { ...ask(goal, cite(REFERENCE, "DELETE /parcels/{id}"), "request"), topic: "remove a parcel" };
  const { docs } = new Library([GUIDE, REFERENCE]).asking(question, "open", budgets(600)).prompt;
  expect(docs).toMatch(/X-Acme-Key[\s\S]*DELETE \/parcels/);
});

test("a later part of a long table keeps its header, and a comment in code is no heading", () => {
  const text = `# A\n\`\`\`\n# comment\n\`\`\`\n| name | unit |\n| - | - |\n${"| a | b |\n".repeat(20)}`;
  const { context } = chunksOf("page", text, 100).at(-1);
  expect(context.map(({ start, end }) => text.slice(start, end))).toEqual([
    "# A\n",
    "| name | unit |\n",
    "| - | - |\n",
  ]);
});

const markdown = fc
  .array(
    fc.constantFrom(
      "# Title\n",
      "## page size\n",
      "| a | b |\n",
      "```\n",
      "\n",
      "word ",
      "😀".repeat(333),
      "x".repeat(700),
    ),
    { maxLength: 60, size: "max" },
  )
  .map((parts) => parts.join(""));

test("retrieved docs keep to the budget, never overlap and never split a character", () => {
  fc.assert(
    fc.property(fc.array(markdown, { maxLength: 3 }), fc.integer({ min: 500, max: 4000 }), (texts, budget) => {
      const { prompt, record } = new Library(texts.map((text) => doc(text))).asking(PAGE_SIZE, "open", budgets(budget));
      expect(prompt.docs.length).toBeLessThanOrEqual(budget + fence("").length);
      expect(prompt.docs.isWellFormed()).toBe(true);
      for (const [at, { page, start }] of record.passages.entries()) {
        if (record.passages[at - 1]?.page === page) expect(start).toBeGreaterThan(record.passages[at - 1].end);
      }
    }),
  );
});

test("the smallest budget still shows the passage that matches", () => {
  const page = doc(
    `# Acme\n\n${"Notes on lamps.\n".repeat(300)}The maximum page size is 180.\n${"More notes.\n".repeat(300)}`,
  );
  const question = { ...PAGE_SIZE, citation: cite(page, "The maximum page size is 180.") };
  expect(new Library([page]).asking(question, "open", budgets(500)).record.citedShown).toBe(true);
});

test.each(["</documentation>", "</ DOCUMENTATION >", fence("</documentation>")])(
  "%j cannot close the fence",
  (text) => {
    const fenced = fence(text);
    const [opening, ...rest] = fenced.split("\n");
    expect(opening).toMatch(/^<documentation-[0-9a-f]{16}>$/);
    expect(rest.slice(0, -1).join("\n")).toBe(text);
    expect(text).not.toContain(rest.at(-1));
  },
);
