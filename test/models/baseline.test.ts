import { expect, test } from "vitest";
import { readLexically } from "../../src/models/baseline/baseline.js";
import { fence } from "../../src/models/fence.js";

const DOCS = fence(`# Acme

The base URL is https://api.acme.example/v2. Send your API key in the \`X-Acme-Key\` header.

## GET /crates

Summary: List crates

- \`take\` (query, integer, default \`15\`, maximum \`75\`): How many come at once.
- \`order\` (query, string, one of \`newest\` \`oldest\` \`by_weight\`)

## POST /crates/{crate_id}/labels

Summary: Print a label

- \`crate_id\` (path, string, required)
- \`take\` (query, integer, default \`2\`)
- \`caption\` (body, string, required)
- \`copies\` (body, integer, required)
- \`glossy\` (body, boolean)

Responses:
- 409: The printer is jammed
`);
const answer = (grader, text, more) => readLexically(DOCS, { grader, text, ...more });

test("it ends with ANSWER: only where the question is strict, and knows nothing without the docs", () => {
  const asked = { grader: "header", text: "Which header carries the key?" };
  expect(readLexically(DOCS, asked)).toBe("X-Acme-Key");
  expect(readLexically(DOCS, { ...asked, strict: true })).toBe("ANSWER: X-Acme-Key");
  expect(readLexically(null, { ...asked, strict: true })).toBe("ANSWER: unknown");
});

test.each([
  ["number", 'To list crates, what is the default of "take"?', "15"],
  ["number", 'To print a label, what is the default of "take"?', "2"],
  ["number", 'To list crates, what is the largest value of "take"?', "75"],
  ["number", 'To print a label, which status means "The printer is jammed"?', "409"],
  ["name", 'To list crates, which parameter says "How many come at once"?', "take"],
  ["name", 'Besides "newest" and "oldest", which value does "order" allow?', "by_weight"],
])("a detail comes from the line that the question quotes: %s, %s", (grader, text, expected) => {
  expect(answer(grader, text)).toBe(expected);
});

test("a request carries the goal's values in their places, and makes up what else is required", () => {
  const topic = `Print a label. The crate ID is "c-7", the caption is "Top 10", and the "glossy" option is true.`;
  expect(answer("request", `Write a request. ${topic}`, { topic })).toBe(
    `curl -X POST https://api.acme.example/v2/crates/c-7/labels -H "X-Acme-Key: KEY" -H "Content-Type: application/json" -d '{"caption":"Top 10","copies":1,"glossy":true}'`,
  );
  expect(answer("request", "List crates. The take is 30.")).toContain("/v2/crates?take=30");
});
