import { expect, test } from "vitest";
import { grade } from "../../src/graders/grade.js";
import { NO_TOOL } from "../../src/records/truth.js";

const given = { kiln_id: "K'4", vented: true };
const truth = { grader: "call", expected: { tool: "book-firing", arguments: given }, strict: true };
const json = JSON.stringify(given);
const verdict = (answer, asked = truth) => grade(asked, `I looked.\nANSWER: ${answer}`);

test.each([
  `{"name": "book-firing", "arguments": ${json}}`,
  `\n\`\`\`json\n{\n  "tool": "book-firing",\n  "args": ${json}\n}\n\`\`\``,
  `{"type": "tool_use", "id": "a", "name": "mcp__pottery__book-firing", "input": ${json}}`,
  `{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "book-firing", "arguments": ${json}}}`,
  `[{"type": "function", "function": {"name": "book-firing", "arguments": ${JSON.stringify(json)}}}]`,
  `<tool_call>{"name": "book-firing", "arguments": ${json}}</tool_call>`,
  `{"book-firing": ${json}}`,
  `book-firing(${json})`,
  `\`book-firing\` \`${json}\``,
  `book-firing ${json}.`,
  `book-firing(kiln_id="K'4", vented=True)`,
  `book-firing({ kiln_id: 'K\\'4', vented: true, })`,
])("passes %s", (answer) => {
  expect(verdict(answer)).toMatchObject({ outcome: "pass", extracted: "book-firing" });
});

test.each([
  [`{"name": "list_firings", "arguments": ${json}}`, "list_firings"],
  ["book-firing", "book-firing"],
  [`book-firing(kiln_id="K5", vented=True)`, "book-firing"],
  [`book-firing(kiln="K'4", vented=True)`, "book-firing"],
  ["none", NO_TOOL],
  ["unknown", "unknown"],
  [`book-firing(${json}) or list_firings(${json})`, null],
  [`[{"name": "book-firing", "arguments": ${json}}, {"name": "list_firings"}]`, null],
  [`{"name": "book-firing", "arguments": ${json}`, null],
  [`Probably book-firing(${json})`, null],
])("fails %s, and keeps what was chosen", (answer, extracted) => {
  expect(verdict(answer)).toMatchObject({ outcome: "fail", extracted });
});

test("a goal that no tool meets is passed only by declining", () => {
  const answers = ["none", "`None`.", '{"name": null}', "unknown", "book-firing()", "none, but try book-firing"];
  const outcomes = answers.map((answer) => verdict(answer, { ...truth, expected: { tool: null } }).outcome);
  expect(outcomes).toEqual(["pass", "pass", "pass", "fail", "fail", "fail"]);
});

test("prose may hold one call, and not two", () => {
  const call = (name) => `{"name": "${name}", "arguments": ${json}}`;
  const loose = { ...truth, strict: false };
  expect(grade(loose, `Send ${call("book-firing")} to the server.`).outcome).toBe("pass");
  expect(grade(loose, `Send ${call("book-firing")} or ${call("list_firings")}.`).outcome).toBe("fail");
});
