import { expect, test } from "vitest";
import { makeCell } from "../../src/quiz/cell.js";
import { transcriptsOf } from "../../src/records/trace.js";
import { limitsQuiz } from "./support.js";

const calls = [{ reply: "7" }, { reply: "8", turn: 2 }, { reply: "1000", turn: 3 }, { reply: "1001" }];

test("a trace's calls fall into one transcript for each question", () => {
  expect(transcriptsOf(calls).map(({ turns }) => turns.length)).toEqual([3, 1]);
});

test("only the last turn of each question is graded", () => {
  const [first, pair] = limitsQuiz(2).tasks;
  const cell = makeCell({ task: { ...first, pair }, model: { name: "m" }, round: 1 }, { calls });
  expect(cell).toMatchObject({ outcome: "pass", answer: "(1) 1000\n(2) 1001" });
});
