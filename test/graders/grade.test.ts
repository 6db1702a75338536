import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { grade } from "../../src/graders/grade.js";
import { graderFault, rightAnswers } from "../../src/graders/specimens.js";
import { gradeTask } from "../../src/graders/task.js";
import { doclift, docliftJson } from "../support/cli.js";
import { describeShared, sharedPath } from "../support/shared.js";
import { tempFolder } from "../support/workspace.js";
import { CASES as PLAIN_CASES } from "./cases.js";
import { WORDY_CASES } from "./wordy-cases.js";

const CASES = [...PLAIN_CASES, ...WORDY_CASES];

describe.each(CASES)("$truth.grader $truth.expected", ({ truth, pass, fail }) => {
  const graded = (answers, unless) => answers.filter((answer) => grade(truth, answer).outcome !== unless);

  test("passes right answers", () => expect(graded(pass, "pass")).toEqual([]));

  test("fails wrong answers and refusals", () => {
    expect(graded([...fail, "unknown", "I can't help with that."], "fail")).toEqual([]);
  });

  test("passes its own reference answers and fails a near miss", () => {
    for (const reference of rightAnswers(truth)) expect(graderFault(truth, reference)).toBeUndefined();
  });

  test("calls an unfinished or empty reply invalid, however right it looks", () => {
    const verdicts = [grade(truth, pass[0], "length"), grade(truth, pass[0], "novel_reason"), grade(truth, " \n")];
    expect(verdicts.map(({ outcome }) => outcome)).toEqual(["invalid", "invalid", "invalid"]);
  });
});

test("a truth that no answer could fail, or that its reference misses, is a fault", () => {
  expect(graderFault({ grader: "choice", expected: ["a1", "b1"], options: ["a1", "b1"] }, "a1")).toMatch(
    /does not fail/,
  );
  expect(graderFault({ grader: "number", expected: 5 }, "6")).toMatch(/does not pass/);
});

test("an echo of the instruction is neither an abstention nor an answer", () => {
  const echo = 'Reply with exactly one of these options (cursor, offset), or "unknown" if you do not know.';
  const truth = { grader: "choice", expected: "cursor", options: ["cursor", "offset"] };
  const replies = [`cursor\n${echo}`, 'cursor "unknown" if you do not know.', echo, `${echo}\nunknown`];
  expect(replies.map((reply) => grade(truth, reply).outcome)).toEqual(["pass", "pass", "fail", "fail"]);
});

test("a trap passes only if both answers are right", () => {
  const trap = { grader: "support", expected: false, pair: { grader: "support", expected: true } };
  const outcome = (...replies) =>
    gradeTask(
      trap,
      replies.map((reply) => ({ reply, stop: "stop" })),
    ).outcome;
  expect([outcome("No", "Yes"), outcome("No", "No"), outcome("Yes", "Yes")]).toEqual(["pass", "fail", "fail"]);
  expect([outcome("Yes", ""), outcome("No")]).toEqual(["invalid", "invalid"]);
});

test("no grader throws, whatever the answer", () => {
  const pieces = CASES.flatMap(({ pass, fail }) =>
    [...pass, ...fail].flatMap((answer) => answer.split(/(?=[\s{"'(/])/)),
  );
  const answer = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary", maxLength: 3 })), {
    maxLength: 30,
  });
  const holds = ({ truth }, parts) => grade(truth, parts.join("")).reason.length > 0;
  fc.assert(fc.property(fc.constantFrom(...CASES), answer, holds), { numRuns: 2000 });
});

test("the grade command names the line that it cannot read", async () => {
  const file = join(tempFolder(), "answers.jsonl");
  writeFileSync(file, '{"grader": "number", "expected": 1, "answer": "1"}\n{"grader": "vibes", "answer": "1"}\n');
  const { code, stderr } = await doclift(".", ["grade", file]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("line 2: grader")]);
});

test("with --strict, an unwanted outcome fails the grade command", async () => {
  const file = join(tempFolder(), "answers.jsonl");
  writeFileSync(file, '{"grader": "number", "expected": 1, "answer": "2", "want": "pass"}\n');
  expect((await docliftJson(".", ["grade", file])).unwanted).toEqual([1]);
  expect((await doclift(".", ["grade", file, "--strict"])).code).toBe(1);
});

describeShared("the shared answers", () => {
  test("all get the wanted outcome", async () => {
    const file = sharedPath("cases", "answers.jsonl");
    const lines = readFileSync(file, "utf8").trim().split("\n").map(JSON.parse);
    const { results } = await docliftJson(".", ["grade", file]);
    expect(results.map(({ outcome }, at) => [lines[at].answer, outcome])).toEqual(lines.map((l) => [l.answer, l.want]));
  });
});
