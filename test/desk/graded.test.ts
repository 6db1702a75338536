import { expect, it } from "vitest";
import { gradedSpan } from "../../src/desk/graded.js";
import { extractedFromEach, gradeTask } from "../../src/graders/task.js";

const truth = { grader: "support", expected: false };

it("marks what follows the last ANSWER:, not the same word in the reasoning", () => {
  const reply = "There is no such call. ANSWER: yes?\nANSWER: no\n";
  const start = reply.lastIndexOf("no");
  expect(gradedSpan({ reply, truth, strict: true }, "no")).toEqual({ start, end: start + 2 });
  expect(gradedSpan({ reply: "It is 17, or 7." }, "7")).toEqual({ start: 13, end: 14 });
  expect(gradedSpan({ reply: "Who knows.", truth, strict: true }, undefined)).toBeUndefined();
});

it("parts what was extracted from a pair, and abstains where that is ambiguous", () => {
  const question = { ...truth, strict: true };
  const replies = ["Hm.", "ANSWER: yes"].map((reply) => ({ reply, stop: "stop" }));
  const { extracted } = gradeTask({ ...question, pair: question }, replies);
  expect(extractedFromEach(extracted, 2)).toEqual([undefined, "yes"]);
  expect(extractedFromEach("no / nor that / yes", 2)).toEqual([]);
  expect(extractedFromEach("a / b", 1)).toEqual(["a / b"]);
});
