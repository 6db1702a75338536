import { expect, test } from "vitest";
import { toolListOf } from "../../src/evidence/tool-list.js";
import { NO_TOOL } from "../../src/records/truth.js";

const stored = { corpus: { mcp: { tools: [{ name: "fire" }, { name: "cool" }] } } };
const cell = (id, extracted, ...tools) => ({
  scan: "kiln-mcp0001",
  id,
  task: id,
  extracted,
  exchanges: tools.map((tool) => ({ truth: { grader: "call", expected: { tool } }, citedShown: true })),
});
const confusions = (cells, isCleared?) => toolListOf(stored, cells, isCleared).confusions;

test("a failure that an audit cleared is no confusion", () => {
  const cells = [cell("a", "cool", "fire"), cell("b", "cool", "fire")];
  expect(confusions(cells, (scan, id) => scan === "kiln-mcp0001" && id === "a")).toEqual([
    { needed: "fire", taken: "cool", tasks: ["b"] },
  ]);
});

test("each question of a trap may show one", () => {
  expect(
    confusions([cell("a", "cool / fire", null, "fire"), cell("b", `${NO_TOOL} / ${NO_TOOL}`, null, "fire")]),
  ).toEqual([
    { needed: "fire", taken: null, tasks: ["b"] },
    { needed: null, taken: "cool", tasks: ["a"] },
  ]);
});
