import { describe, expect, test } from "vitest";
import { grade } from "../../src/graders/grade.js";
import { gradeTask } from "../../src/graders/task.js";
import { readLexically } from "../../src/models/baseline/baseline.js";
import { Library } from "../../src/quiz/library.js";
import { askedOf } from "../../src/quiz/occasion.js";
import { readReviews } from "../../src/records/review.js";
import { maskDocs } from "../../src/tasks/masks/apply.js";
import { openKeys } from "../../src/tasks/review/keys.js";
import { recordReviews } from "../../src/tasks/review/record.js";
import { built, GOALS, object, POTTERY, scripted, text, tool } from "../contract/mcp/servers.js";
import { scriptedMcp } from "../support/mcp.js";

const passes = (task, answer) => grade(task, `ANSWER: ${answer}`).outcome === "pass";
const plain = await built(POTTERY);
const calls = plain.taskSet.tasks.filter(({ kind }) => kind === "request");

describe("without an author", () => {
  test("only tools are asked about, and no gap speaks of HTTP", () => {
    const { tasks, gaps, banks, rejected } = plain.taskSet;
    expect(tasks.filter(({ question }) => !question.includes("Pottery MCP server"))).toEqual([]);
    expect(new Set(tasks.map(({ template }) => template))).toEqual(
      new Set(["tool-twin", "tool-call", "tool-detail-name", "tool-detail-value"]),
    );
    expect(gaps.map(({ template }) => template)).toEqual(["request", "detail", "trap"]);
    expect([banks.map(({ id }) => id), rejected]).toEqual([["mcp-calls", "mcp-declines", "mcp-details"], []]);
  });

  test("of near twins, only the goal that the other would not meet is asked", () => {
    const task = plain.task("list_firings_with_costs");
    expect([task.template, plain.task("list_firings")]).toEqual(["tool-twin", undefined]);
    const verdict = grade(task, `ANSWER: ${task.reference.replace("_with_costs", "")}`);
    expect(verdict).toMatchObject({ outcome: "fail", extracted: "list_firings" });
  });

  test("a deprecated tool gives no task, and is right for its successor's", async () => {
    const pot = { pot_id: text("The pot.") };
    const { task, taskSet } = await built([
      tool("get_pot", "Gets a pot. Deprecated: use get_pot_v2.", pot),
      tool("get_pot_v2", "Gets a pot.", pot),
    ]);
    expect(taskSet.tasks).toHaveLength(1);
    expect(passes(task("get_pot_v2"), task("get_pot_v2").reference.replace("_v2", ""))).toBe(true);
  });

  test("no value is made up for code, or where an object would do as well", async () => {
    const shelf = { anyOf: [object({ shelf_id: text("The shelf.") }), { type: "string" }] };
    const { task } = await built([
      tool("run_rule", "Runs a rule.", { shelf, script: text("Its body."), kiln_id: text("A kiln.") }),
    ]);
    expect(task("run_rule").expected.key.values.map(({ name }) => name)).toEqual(["kiln_id"]);
  });

  test("no name is asked for by words that another tool says of its undescribed neighbour", async () => {
    const binned = { type: "boolean", description: "Set to true to scrap a pot." };
    const patch = tool("update_shelf", "Updates a shelf.", { in_bin: binned, shelved: { type: "boolean" } });
    const other = tool("update_pot", "Updates a pot.", {
      shelved: { type: "boolean", description: "Set to true to shelve (scrap) a pot." },
    });
    const isAsked = async (tools) => (await built(tools)).taskSet.tasks.some(({ id }) => id.endsWith(":name:in_bin"));
    expect([await isAsked([patch]), await isAsked([patch, other])]).toEqual([true, false]);
  });

  test("required arguments are corrected by their names, and have no other place", async () => {
    const { workspace, corpus } = await built(POTTERY);
    const keys = await openKeys(workspace, corpus);
    const key = "request:tool:rename_kiln";
    const correct = (correction) =>
      recordReviews(keys, { name: "r" }, [{ key, decision: "correct", correction, quote: "kiln_id", where: "row" }]);
    await expect(correct("query kiln_id")).rejects.toThrow("is no argument");
    await correct("kiln_id");
    const { items } = await keys.under(readReviews(workspace, "Pottery", "mcp"));
    expect(items.find((item) => item.key === key).accepted).toContainEqual(["Required arguments", ["kiln_id"]]);
  });

  test("the baseline passes most calls", () => {
    const library = new Library(plain.docs);
    const right = calls.filter((task) => {
      const { prompt } = library.asking(task, "open", { docsBudget: 1e5, passageBudget: 1e5 });
      return grade(task, readLexically(prompt.docs, askedOf(task))).outcome === "pass";
    });
    expect(right.length).toBeGreaterThan(calls.length / 2);
    const detail = plain.taskSet.tasks.find(({ template }) => template === "tool-detail-value");
    const { docs } = library.asking(detail, "open", { docsBudget: 1e5, passageBudget: 1e5 }).prompt;
    expect(grade(detail, readLexically(docs, askedOf(detail))).outcome).toBe("pass");
  });

  test("keys are shown as tools and arguments", async () => {
    const { items } = await (await openKeys(plain.workspace, plain.corpus)).under([]);
    expect(items.find(({ key }) => key === "request:tool:delete_firing").accepted).toEqual([
      ["Tools", ["delete_firing"]],
      ["Required arguments", ["firing_id"]],
      ["Values to send", [expect.stringMatching(/^firing_id = "/)]],
    ]);
  });
});

describe("masks", () => {
  const { twins, masks } = plain.taskSet;
  const masked = maskDocs(plain.docs, masks);

  test("every call has a twin, whose tool is named on the masked pages and whose original fails it", () => {
    expect(calls).toHaveLength(POTTERY.length - 1);
    for (const task of calls) {
      const twin = twins.find(({ twinOf }) => twinOf === task.id);
      const { tool: name } = twin.expected;
      const page = masked.find(({ title }) => title === name);
      expect(name).not.toBe(task.expected.tool);
      expect(page.text.startsWith(`# ${name}\n`)).toBe(true);
      expect(masked.find(({ role }) => role === "index").text).toContain(`[${name}](${page.url})`);
      expect([passes(twin, twin.reference), passes(twin, task.reference)]).toEqual([true, false]);
    }
  });

  test("prose and the keys of JSON Schema stay", async () => {
    const pageOf = (start) => masked.find(({ title }) => title.startsWith(start)).text;
    expect(pageOf("shelf")).toContain('"type": {"type": "string"');
    const { docs, taskSet } = await built([tool("search", "Finds a glaze. A search is free; see `search`.")]);
    expect(maskDocs(docs, taskSet.masks).at(-1).text).toMatch(/A search is free; see `search_\w{3}`/);
  });
});

describe("with an author", () => {
  const unmet = ["Order ten kilos of white clay.", "Print the firings of K2."];

  test("a goal counts only if a second reader, who is not told its tool, meets it in that way alone", async () => {
    const either = { name: "list_firings", arguments: { kiln_id: "K2" } };
    const goals = [
      ...GOALS,
      { text: "What is booked in K2?", answer: either, second: [either, GOALS[2].answer] },
      { text: "Weigh the shelf.", answer: { name: "shelf.weigh", arguments: { type: "oak" } } },
    ];
    const { task, prompts, contract } = await built(POTTERY, scripted({ goals }));
    expect(task("book_firing").topic).toBe(GOALS[0].text);
    expect(task("list_firings")).toBeUndefined();
    expect(contract.rejected.map(({ reason }) => reason)).toEqual([
      expect.stringContaining('does not give the value "oak"'),
      expect.stringContaining("The answer calls list_firings_with_costs"),
    ]);
    const confirming = prompts.find(({ question }) => question.includes("Try to meet"));
    expect(POTTERY.filter(({ name }) => confirming.question.includes(`"${name}"`))).toEqual([]);
    expect(POTTERY.filter(({ name }) => !confirming.docs.includes(`# ${name}\n`))).toEqual([]);
  });

  test("a value that is the default may be left out", async () => {
    const inputSchema = object({ kiln_id: text("The kiln."), vented: { type: "boolean", default: true } }, ["kiln_id"]);
    const answer = { name: "fire", arguments: { kiln_id: "K1", vented: true } };
    const { task } = await built(
      [tool("fire", "Fires a kiln.", {}, { inputSchema })],
      scripted({ goals: [{ text: "Heat K1 with the air let in.", answer }] }),
    );
    const answers = ['fire(kiln_id="K1")', 'fire(kiln_id="K1", vented=False)'];
    expect(answers.map((each) => passes(task("fire"), each))).toEqual([true, false]);
  });

  test("so may a nested one, where its holder is sent", async () => {
    const step = object({ cone: { type: "integer" }, vented: { type: "boolean", default: true } }, ["cone"]);
    const fire = tool("fire", "Fires a kiln.", { steps: { type: "array", items: step } });
    const values = [{ name: "steps.0.vented", value: true }];
    const answer = { name: "fire", arguments: { steps: [{ cone: 6, vented: true }] } };
    const goal = { text: "Heat it with the air let in.", answer };
    const { task } = await built([fire], (question, role) =>
      question.includes("Write goals")
        ? { goals: [{ for: "fire", ...goal, values }] }
        : scripted({ goals: [goal] })(question, role),
    );
    const answers = ["[{cone: 6}]", "[{cone: 6, vented: false}]", "[]"];
    expect(answers.map((steps) => passes(task("fire"), `fire(steps=${steps})`))).toEqual([true, false, false]);
  });

  test("an error about access blames nobody, whatever the readings say", async () => {
    const result = { isError: true, content: [{ type: "text", text: "Unauthorized." }] };
    const { server } = scriptedMcp({ tools: [POTTERY[4]], calls: { rename_kiln: { result } } });
    const reply = (question, role) =>
      question.includes('"recovery"') ? { recovery: null } : scripted({})(question, role);
    const { need } = await built([], reply, { server, allowCalls: ["rename_kiln"] });
    expect(need("recovery", "rename_kiln").state).toBe("undetermined");
  });

  test("an error that rules cannot judge is settled by two readings", async () => {
    const result = { isError: true, content: [{ type: "text", text: "Say which oven you mean." }] };
    const { server } = scriptedMcp({ tools: [POTTERY[4]], calls: { rename_kiln: { result } } });
    const stateIf = async (recovery) => {
      const reply = (question, role) => (question.includes('"recovery"') ? { recovery } : scripted({})(question, role));
      return (await built([], reply, { server, allowCalls: ["rename_kiln"] })).need("recovery", "rename_kiln").state;
    };
    expect([await stateIf("Say which oven"), await stateIf(null)]).toEqual(["stated", "missing"]);
  });

  test("a goal to decline needs both readings, and neither always declining nor never passes it", async () => {
    const { taskSet } = await built(POTTERY, scripted({ goals: GOALS, unmet, possible: [unmet[1]] }));
    const traps = taskSet.tasks.filter(({ kind }) => kind === "trap");
    expect(traps.map(({ topic }) => topic)).toEqual([unmet[0]]);
    const [trap] = traps;
    const outcome = (...answers) =>
      gradeTask(
        trap,
        answers.map((each) => ({ reply: `ANSWER: ${each}`, stop: "stop" })),
      ).outcome;
    const { reference, question, topic } = trap.pair;
    expect([outcome("none", reference), outcome("none", "none"), outcome(reference, reference)]).toEqual([
      "pass",
      "fail",
      "fail",
    ]);
    expect(trap.question).toBe(question.replace(topic, unmet[0]));
  });

  test("nothing is declined where the list may lack a tool", async () => {
    const { taskSet } = await built([...POTTERY, { name: "order_clay" }], scripted({ goals: GOALS, unmet }));
    expect(taskSet.tasks.filter(({ kind }) => kind === "trap")).toEqual([]);
  });
});
