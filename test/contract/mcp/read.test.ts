import { createServer } from "node:http";
import { describe, expect, test } from "vitest";
import { judge } from "../../../src/contract/validity/judge.js";
import { built, object, POTTERY, READS, scripted, stripped, text, tool } from "./servers.js";

const outcomes = (contract, name, ...all) =>
  all.map((given) => judge(contract, JSON.stringify({ name, arguments: given })).outcome);

describe("a call", () => {
  test("is judged by its tool's schema, and may invent no argument", async () => {
    const { contract } = await built(POTTERY);
    const right = { kiln_id: "K1", ramp: "raku" };
    expect(
      outcomes(contract, "book_firing", right, { kiln_id: "K1" }, { ...right, ramp: "hot" }, { ...right, cone: 6 }),
    ).toEqual(["pass", "fail", "fail", "fail"]);
    expect(judge(contract, "melt_kiln()")).toMatchObject({
      outcome: "fail",
      reason: "The server has no tool melt_kiln.",
    });
    expect(judge(contract, "curl https://pottery.example/firings").outcome).toBe("fail");
  });

  test("follows each tool's own definitions, in either draft", async () => {
    const old = {
      $schema: "http://json-schema.org/draft-07/schema#",
      ...object({ at: { $ref: "#/definitions/spot" }, from: text("a"), to: { $ref: "#/properties/from" } }, ["at"]),
      dependencies: { from: ["to"] },
      definitions: { spot: { type: "array", items: [{ type: "integer" }, { type: "string" }] } },
    };
    const recent = {
      ...object({ at: { $ref: "#/$defs/spot" } }),
      $defs: { spot: object({ row: { type: "integer" }, next: { $ref: "#/$defs/spot" } }, ["row"]) },
    };
    const { contract } = await built([
      tool("old", "Old.", {}, { inputSchema: old }),
      tool("recent", "Recent.", {}, { inputSchema: recent }),
      tool("free", "Free.", {}, { inputSchema: { type: "object" } }),
    ]);
    const at = [1, "a"];
    expect(outcomes(contract, "old", { at }, { at: ["a", 1] }, { at, from: "x" }, { at, from: "x", to: 1 })).toEqual([
      "pass",
      "fail",
      "fail",
      "fail",
    ]);
    expect(outcomes(contract, "recent", { at: { row: 1 } }, { at: { row: 1, next: {} } })).toEqual(["pass", "fail"]);
    expect(outcomes(contract, "free", { anything: 1 })).toEqual(["pass"]);
  });

  test("is unknown where it rests on a reference out of the schema, which is never followed", async () => {
    let requests = 0;
    const server = createServer((_, response) => response.end(JSON.stringify({ type: "integer", seen: ++requests })));
    await new Promise((done) => server.listen(0, "127.0.0.1", done));
    const cone = { $ref: `http://127.0.0.1:${server.address().port}/cone.json` };
    const { contract, taskSet, need } = await built([tool("set_cone", "Sets the cone.", { cone })]);
    server.close();
    expect(outcomes(contract, "set_cone", { cone: "six" }, {})).toEqual(["unknown", "fail"]);
    expect([requests, taskSet.tasks, need("inputs", "set_cone").state]).toEqual([0, [], "undetermined"]);
  });

  test("may give an argument that only another one brings in", async () => {
    const inputSchema = {
      ...object({ cone: text("A cone.") }),
      dependencies: { cone: object({ dwell: text("Its time.") }) },
    };
    const { contract } = await built([tool("fire", "Fires.", {}, { inputSchema })]);
    expect(outcomes(contract, "fire", { cone: "6", dwell: "1h" })).not.toEqual(["fail"]);
  });

  test("of an unlisted tool is unknown where a tool was left out", async () => {
    const { contract } = await built([...POTTERY, { name: "melt_kiln" }]);
    expect(judge(contract, "melt_kiln()").outcome).toBe("unknown");
  });
});

describe("without an author", () => {
  test("structure blames only what is surely absent", async () => {
    const [{ need, contract }, bare] = [await built(POTTERY), await built(stripped(POTTERY))];
    const states = (of, path) =>
      ["purpose", "when-not", "inputs", "meanings", "response", "hints"].map((name) => of(name, path).state);
    expect(contract.needs.filter(({ state }) => state === "missing" || state === "contradicted")).toEqual([]);
    expect(contract.needs.filter(({ operation }) => operation === null)).toEqual([]);
    expect(states(need, "list_firings_with_costs")).toEqual(Array(6).fill("stated"));
    expect([need("when-not", "list_firings").state, need("when-not", "search").state]).toEqual([
      "undetermined",
      "not-applicable",
    ]);
    expect(states(bare.need, "list_firings").join()).toBe("missing,missing,stated,missing,missing,not-applicable");
  });

  test("a parameter that only the tool's description names counts neither way", async () => {
    const properties = { cone: { type: "integer" }, dwell: {}, kiln_id: text("The kiln.") };
    const { need } = await built([tool("fire", "Fires up to the given cone.", properties)]);
    expect(need("meanings", "fire")).toMatchObject({ share: 0.5, lacking: ["dwell"] });
    expect(need("inputs", "fire").lacking).toEqual(["dwell"]);
  });

  test.each([
    ["delete_pot", "Permanently deletes a pot.", READS, "contradicted"],
    ["delete_pot", "Deletes a pot.", { destructiveHint: false }, "contradicted"],
    ["delete_pot", "Deletes a pot.", undefined, "not-applicable"],
    ["get_pot", "Gets a pot.", undefined, "missing"],
    ["get_pot", "Gets a pot.", { destructiveHint: true }, "contradicted"],
    ["get_pot", "Gets a pot.", { ...READS, destructiveHint: true }, "stated"],
    [
      "get_pot",
      "Gets the next pot, which leaves the queue.",
      { readOnlyHint: false, destructiveHint: true },
      "undetermined",
    ],
    ["get_pot", "Gets a pot.\n\nIt then deletes the pot.", undefined, "undetermined"],
    ["get_pot", "Gets or creates a pot.", undefined, "undetermined"],
    ["tidy_text", "Removes the spaces from a text.", READS, "undetermined"],
  ])("the hints of %s, %j, with %j are %s", async (name, description, annotations, state) => {
    const found = (await built([tool(name, description, {}, { annotations })])).need("hints", name);
    expect(found.state).toBe(state);
    const quotes = found.contradictions?.[0].quotes.map(({ quote }) => quote);
    expect(quotes).toEqual(state === "contradicted" ? [description, expect.stringMatching(/^"\w+Hint": /)] : undefined);
  });
});

describe("with an author, the docs are blamed only where both readings agree", () => {
  const tools = [
    tool("recall_pot", "Takes a pot off the order for good.", {}, { annotations: READS }),
    tool("pull_pot", "Does the usual."),
  ];
  const found = {
    recall_pot: { purpose: "Takes a pot off", response: null, destroys: "off the order for good", alike: [] },
    pull_pot: { purpose: null, response: null, "when-not": null, alike: ["recall_pot"] },
  };
  const blamed = async (needs) =>
    (await built(tools, scripted({ needs }))).contract.needs
      .filter(({ state }) => state === "missing" || state === "contradicted")
      .map(({ id }) => id);

  test("as they do here", async () => {
    expect(await blamed((path) => found[path])).toEqual([
      "purpose:tool pull_pot",
      "when-not:tool pull_pot",
      "response:tool pull_pot",
      "response:tool recall_pot",
      "hints:tool recall_pot",
    ]);
  });

  test("nor for a parameter that both find explained in other words", async () => {
    const move = tool("move_pot", "Moves a pot to the shelf given.", { dest: { type: "string" }, p: {} });
    const stateIf = async (each, author, confirmer) => {
      const needs = (_, role) => ({ unexplained: role === "author" ? author : confirmer });
      return (await built([each], scripted({ needs }))).need("meanings", "move_pot").state;
    };
    expect(await stateIf(move, [], [])).toBe("stated");
    expect(await stateIf(move, [], ["dest", "p"])).toBe("missing");
    const only = tool("move_pot", "Moves the pot to the shelf given.", { dest: { type: "string" } });
    expect(await stateIf(only, ["dest"], ["dest"])).toBe("undetermined");
    expect(await stateIf({ ...move, description: "" }, [], [])).toBe("missing");
  });

  test("and not on one reading, or on a quote that is not there", async () => {
    expect(await blamed((path, role) => (role === "author" ? found[path] : {}))).toEqual([]);
    expect(await blamed(() => ({ destroys: "Smashes the pot" }))).toEqual([]);
  });
});
