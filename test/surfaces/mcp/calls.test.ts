import { expect, test } from "vitest";
import { recoveryOf } from "../../../src/contract/mcp/recovery.js";
import { citationFault } from "../../../src/contract/pages/citation.js";
import { breachOf, callPage } from "../../../src/surfaces/mcp/invalid-call.js";
import { Secrets } from "../../../src/surfaces/secrets.js";
import { docliftJson } from "../../support/cli.js";
import { everythingStored, fetched, LANTERNPOST_MCP, scriptedMcp, tool } from "../../support/mcp.js";

const callsIn = (logged) => logged().flatMap(({ method, params }) => (method === "tools/call" ? params : []));
const failure = (text) => ({ result: { isError: true, content: [{ type: "text", text }] } });

test.each([
  [{ required: ["a"] }, {}],
  [{ required: ["a"], properties: { a: { type: "integer", default: 1 } } }, { a: { invalid: true } }],
  [{ properties: { a: { type: "object" }, b: { type: "string" } } }, { b: { invalid: true } }],
  [{ properties: {}, additionalProperties: false }, undefined],
  [{ properties: { a: { type: "boolean" }, b: {}, c: { type: ["string", "object"] } } }, undefined],
  [{ properties: { a: { $ref: "#/$defs/a", type: "string" } } }, undefined],
  [{ $ref: "#/$defs/a", required: ["a"] }, undefined],
])("the call that breaks %j is %j", (inputSchema, input) => {
  expect(breachOf({ name: "fire", inputSchema })?.input).toEqual(input);
});

test("only an allowed tool is called, once, and what it returns is not kept", async () => {
  const tools = [tool("fire"), tool("cool"), tool("vent"), tool("peek", { inputSchema: { type: "object" } })];
  const calls = {
    fire: failure("kiln_id is required"),
    vent: { result: { content: [{ type: "text", text: "private" }] } },
  };
  const { server, logged } = scriptedMcp({ tools, calls });
  const { workspace, corpus, docs } = await fetched(server, { allowCalls: ["fire", "vent", "peek", "fire"] });
  expect(callsIn(logged)).toEqual(["fire", "vent"].map((name) => ({ name, arguments: {} })));
  expect(corpus.findings.map(({ kind, url }) => [kind, url])).toEqual([
    ["call-accepted", "mcp://server/tools/vent"],
    ["call-not-sent", "mcp://server/tools/peek"],
  ]);
  expect(tools.map(({ name }) => recoveryOf(docs, name)?.state)).toEqual([
    "stated",
    undefined,
    "undetermined",
    undefined,
  ]);
  const [citation] = recoveryOf(docs, "fire").citations;
  expect([citation.quote, citationFault(docs, citation)]).toEqual(["kiln_id is required", undefined]);
  expect(everythingStored(workspace)).not.toContain("private");
});

test.each([
  ["KILN_DB", "host=db password=correct-horse user=me", "correct-horse"],
  ["KILN_DB", '{"password": "correct-horse", "user": "me"}', "correct-horse"],
  ["KILN_DB", "pg://potter:clay7@db.example/kilns", "clay7"],
  ["KILN_PASS", "correct-horse", "correct-horse"],
])("the secret in %s=%s leaves a page that repeats it", (name, value, secret) => {
  const secrets = new Secrets();
  secrets.add(value, name);
  expect(secrets.inJson(`Uses ${value}.`)).not.toContain(secret);
});

test("a request for input is not answered", async () => {
  const calls = { fire: { result: { resultType: "input_required", requestState: "s" } } };
  const { server, logged } = scriptedMcp({ modern: true, calls });
  await fetched(server, { allowCalls: ["fire"] });
  expect(callsIn(logged)).toHaveLength(1);
});

test("a misspelt name stops every call", async () => {
  const { server, logged } = scriptedMcp({});
  await expect(fetched(server, { allowCalls: ["fire", "fira"] })).rejects.toThrow(
    'no tool "fira". Did you mean "fire"?',
  );
  expect(callsIn(logged)).toEqual([]);
});

test("a crash at a call keeps the list", async () => {
  const { server } = scriptedMcp({ tools: [tool("fire"), tool("cool")], on: { "tools/call": "crash" } });
  const { corpus, names } = await fetched(server, { allowCalls: ["fire", "cool"] });
  expect([names.length, ...corpus.findings.map(({ kind }) => kind)]).toEqual([2, "call-failed", "call-not-sent"]);
});

test("with no author, none of the example's flaws passes for sound", async () => {
  const { workspace } = await fetched(LANTERNPOST_MCP, { allowCalls: ["send_postcard", "top_up_wallet"] });
  const { needs } = await docliftJson(workspace.root, ["contract", "kiln"]);
  const of = (need, name) => needs.find((each) => each.need === need && each.operation.endsWith(name));
  expect(of("recovery", "send_postcard").state).toBe("stated");
  expect(of("recovery", "top_up_wallet").state).toBe("missing");
  expect(of("meanings", "save_addressee").lacking).toEqual(["dpv"]);
  expect([of("hints", "recall_mailing").state, of("when-not", "get_mailing").state]).toEqual([
    "undetermined",
    "undetermined",
  ]);
});

test.each([
  ["kiln_id", "The kiln ID is required.", "stated"],
  ["kiln_id", '[{"expected": "string", "path": ["kilnId"], "message": "Required"}]', "stated"],
  ["message", "'message' is a required property", "stated"],
  ["kiln_id", "", "missing"],
  ["kiln_id", "MCP error -32602: Invalid arguments for tool fire_kiln", "missing"],
  ["kiln_id", "Say which oven you mean.", "undetermined"],
  ["kiln_id", "Request failed with status code 401", "undetermined"],
  ["kiln_id", "Falta el horno.", "undetermined"],
  ["kiln_id", "401: a token is required", "undetermined"],
  ["kiln_id", "TypeError: expected kiln_id of undefined", "undetermined"],
  ["kiln", "fire_kiln: a token is required", "undetermined"],
  ["path", '{"path": ["token"], "message": "Required"}', "undetermined"],
  ["input", "Invalid input: a token is required", "undetermined"],
])("without %s, the error %j is %s", (name, words, state) => {
  const page = callPage("fire_kiln", { fault: "missing", inputs: [name], input: {} }, failure(words), new Secrets());
  expect(recoveryOf([page], "fire_kiln").state).toBe(state);
});
