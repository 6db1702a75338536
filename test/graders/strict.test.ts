import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { grade } from "../../src/graders/grade.js";
import { answerInstruction } from "../../src/graders/registry.js";
import { graderFault, rightAnswers } from "../../src/graders/specimens.js";
import { gradeTask } from "../../src/graders/task.js";
import { docliftJson } from "../support/cli.js";
import { tempFolder } from "../support/workspace.js";
import { STRICT_CASES } from "./strict-cases.js";

const WRAPPINGS = [
  (answer) => `ANSWER: ${answer}`,
  (answer) => `It might be 7, I thought.\nANSWER: 7\nOn a second look:\n\n**ANSWER:**\n${answer}\n`,
  (answer) => `ANSWER:\n\`\`\`text\n${answer}\n\`\`\``,
  (answer) => `\`\`\`\nANSWER: ${answer}\n\`\`\``,
  (answer) => `**ANSWER: ${answer}**`,
  (answer) => `**Answer**: ${answer}`,
  (answer) => `<think>ANSWER: 7</think>The docs say so. ANSWER: **${answer}**.`,
];

describe.each(STRICT_CASES)("$truth.grader $truth.expected", ({ truth, pass, wrong, never, unreadable = [] }) => {
  const strict = { ...truth, strict: true };
  const kindOf = (reply) => (grade(strict, reply).unreadable ? "unreadable" : grade(strict, reply).outcome);
  const marked = (answers) => answers.map((answer) => `ANSWER: ${answer}`);

  test("passes right answers in any harmless wrapping", () => {
    const replies = pass.flatMap((answer) => WRAPPINGS.map((wrap) => wrap(answer)));
    expect(replies.filter((reply) => kindOf(reply) !== "pass")).toEqual([]);
  });

  test("a wrong answer and unknown are readable failures", () => {
    expect(marked([...wrong, "unknown", "**Unknown**."]).filter((reply) => kindOf(reply) !== "fail")).toEqual([]);
  });

  test("a reply without one value after ANSWER: is unreadable", () => {
    const replies = [`The docs give ${pass[0]}`, ...marked([...unreadable, "", `${pass[0]}\nBut who knows, really?`])];
    expect(replies.filter((reply) => kindOf(reply) !== "unreadable")).toEqual([]);
  });

  test("a reply that is the bare answer needs no marker", () => {
    expect([pass[0], wrong[0]].map(kindOf)).toEqual(["pass", "fail"]);
  });

  test("hedges, comparisons and stray words fail in every reading", () => {
    const passing = [...never, ...marked(never)].filter((reply) =>
      [true, false, undefined].some((mode) => grade({ ...truth, strict: mode }, reply).outcome !== "fail"),
    );
    expect(passing).toEqual([]);
  });

  test("passes its own references, and not a copy of its instruction", () => {
    for (const reference of rightAnswers(truth)) expect(graderFault(strict, reference)).toBeUndefined();
    expect(grade(strict, answerInstruction(strict)).outcome).toBe("fail");
  });
});

const HUNDRED = { grader: "number", expected: 100 };

test("only a strict question asks for ANSWER:", () => {
  expect(answerInstruction(HUNDRED)).toBe('Reply with the number only, or "unknown" if you do not know.');
  expect(answerInstruction({ ...HUNDRED, strict: true })).toMatch(/ANSWER: followed by the number.*ANSWER: unknown/);
});

test.each([
  ["\u200b\u2060\ufeff \u00ad\u2800", "stop"],
  ["<thought>ANSWER: 100", "stop"],
  ["[THINK]ANSWER: 100[/THINK]\u200b", "stop"],
  ["<|begin_of_thought|>ANSWER: 100<|end_of_thought|>", "stop"],
  ["<|channel|>analysis<|message|>ANSWER: 100", "stop"],
  ["ANSWER: 100", "length"],
])("%j, ended by %s, is invalid and not unreadable", (reply, stop) => {
  const { outcome, unreadable } = grade({ ...HUNDRED, strict: true }, reply, stop);
  expect([outcome, unreadable]).toEqual(["invalid", undefined]);
});

test("a stored task keeps the lenient reading, even of an ANSWER: line", () => {
  const calls = [{ reply: "ANSWER: The limit is 100.", stop: "stop" }];
  expect(gradeTask(HUNDRED, calls).outcome).toBe("pass");
  expect(gradeTask({ ...HUNDRED, strict: true }, calls)).toMatchObject({ outcome: "fail", unreadable: true });
});

test("a key also judges a bare answer, where the question is not strict", () => {
  const { truth, pass, wrong } = STRICT_CASES.find(({ truth }) => truth.expected.key);
  expect([pass[0], wrong[0]].map((answer) => grade(truth, answer).outcome)).toEqual(["pass", "fail"]);
});

test.each(["Why? Think it over. Answer:", "NO_ANSWER: busy"])("a request may send the text %j", (text) => {
  const { truth, pass } = STRICT_CASES.find(({ truth }) => truth.grader === "request");
  expect(grade(truth, `ANSWER: ${pass[0].replace("tea", text)}`).outcome).toBe("pass");
});

test("a request line of many placeholders gets a verdict", () => {
  const { truth } = STRICT_CASES.find(({ truth }) => truth.grader === "request");
  expect(grade(truth, `ANSWER: GET /${"<id>".repeat(200)} and so on`).unreadable).toBe(true);
});

test("a trap is unreadable if either reply is", () => {
  const trap = { grader: "support", expected: false, strict: true };
  const verdict = (...replies) =>
    gradeTask(
      { ...trap, pair: { ...trap, expected: true } },
      replies.map((reply) => ({ reply, stop: "stop" })),
    );
  expect(verdict("ANSWER: no", "I would say yes.")).toMatchObject({ outcome: "fail", unreadable: true });
  expect(verdict("ANSWER: no", "ANSWER: unknown").unreadable).toBeUndefined();
});

test("the grade command reads a line strictly if it says so, or holds ANSWER:", async () => {
  const file = join(tempFolder(), "answers.jsonl");
  const lines = [{ answer: "It is 100." }, { answer: "It is 100.", strict: true }, { answer: "ANSWER: It is 100." }];
  writeFileSync(file, lines.map((line) => JSON.stringify({ ...HUNDRED, ...line })).join("\n"));
  const { results } = await docliftJson(".", ["grade", file]);
  expect(results.map(({ outcome, unreadable }) => (unreadable ? "unreadable" : outcome))).toEqual([
    "pass",
    "unreadable",
    "unreadable",
  ]);
});
