import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fetched, scriptedMcp, tool } from "../../support/mcp.js";
import { tempFolder } from "../../support/workspace.js";

const [fire, cool] = [tool("fire"), tool("cool")];
const listed = (script) => fetched(scriptedMcp(script).server);

describe("a paged list", () => {
  test("is read past 64 pages", async () => {
    const pages = Array.from({ length: 70 }, (_, at) => [
      at === 0 ? "first" : `p${at}`,
      { tools: [tool(`t${at}`)], nextCursor: at < 69 ? `p${at + 1}` : null },
    ]);
    expect((await listed({ pages: Object.fromEntries(pages) })).names).toHaveLength(70);
  });

  const first = { tools: [fire], nextCursor: "" };
  test.each([
    ["leads on", { first, "": { tools: [cool] } }, ["fire", "cool"], []],
    ["starts again", { first, "": first }, ["fire"], ["empty-cursor"]],
    ["is refused", { first }, ["fire"], ["empty-cursor"]],
  ])("whose empty cursor %s", async (_, pages, expected, kinds) => {
    const { names, corpus } = await listed({ pages });
    expect([names, corpus.findings.map(({ kind }) => kind)]).toEqual([expected, kinds]);
  });

  const onward = { tools: [fire], nextCursor: "a" };
  test.each([
    [{ first: onward, a: onward }, /never ends: page 2/],
    [{ first: onward }, /refused page 2 of its tools \(error -32602\)/],
    [{ first: { tools: "none" } }, /no list as page 1/],
    [{ first: { tools: [] } }, /no usable tool/],
  ])("that may lack tools is not scored: %#", async (pages, reason) => {
    expect((await listed({ pages })).corpus).toMatchObject({
      status: "fetch-failed",
      reason: expect.stringMatching(reason),
    });
  });
});

test.each([
  [false, "2025-06-18"],
  [true, "2026-07-28"],
])("a bad tool is a finding, and costs only itself (modern: %s)", async (modern, protocol) => {
  const deep = Array.from({ length: 200 }).reduce((items) => ({ items }), {});
  const bad = [null, { inputSchema: {} }, { name: "bare" }, tool("deep", { inputSchema: deep })];
  const tools = [fire, ...bad, tool("fire", { description: "Again" }), tool("odd", { description: 7 }), cool];
  const { names, corpus, docs } = await listed({ modern, tools });
  expect([corpus.mcp.protocol, names]).toEqual([protocol, ["fire", "odd", "cool"]]);
  expect(JSON.parse(docs[1].source)).toEqual(fire);
  expect(corpus.findings.map(({ message }) => message)).toEqual([
    "Tool 2 is left out: it is no object.",
    "Tool 3 is left out: it has no name.",
    'Tool 4 ("bare") is left out: it has no input schema.',
    'Tool 5 ("deep") is left out: it is nested deeper than 100 levels.',
    "Its description breaks the protocol, so a client may refuse the whole list.",
    "Tool 6 has the name of an earlier one, and is left out.",
  ]);
});

describe("a saved list", () => {
  const saved = (content, options) => {
    const path = join(tempFolder(), "my tools.json");
    writeFileSync(path, content);
    return fetched(path, options);
  };
  const json = (value) => JSON.stringify(value, null, 2);
  const reply = (result) => ({ jsonrpc: "2.0", id: 1, result });
  const pages = [{ tools: [fire], nextCursor: "a" }, { tools: [cool] }];
  const snake = ({ inputSchema, ...rest }) => ({ ...rest, input_schema: inputSchema, title: null });

  test.each([
    ["a result", json({ tools: [fire, cool] })],
    ["a reply", json(reply({ tools: [fire, cool] }))],
    ["an array", json([fire, cool])],
    ["an array of pages", json(pages.map(reply))],
    ["pages in a row", pages.map(json).join("\n")],
    [
      "a session's lines",
      [{ jsonrpc: "2.0", id: 1, method: "tools/list" }, ...pages.map(reply)]
        .map((each) => JSON.stringify(each))
        .join("\r\n"),
    ],
    [
      "an event stream",
      pages.map((page) => `event: message\nid: 4\ndata: ${JSON.stringify(reply(page))}\n\n`).join(""),
    ],
    ["Python's spelling", json([fire, cool].map(snake))],
    ["pasted text", `\`\`\`json\n// Saved today\n${json([fire, cool])}\n\`\`\`\n`],
    ["UTF-16", Buffer.from(`\uFEFF${json([fire, cool])}`, "utf16le")],
  ])("is read as %s", async (_, content) => {
    const { corpus, docs } = await saved(content);
    expect(docs.slice(1).map(({ source }) => JSON.parse(source))).toEqual([fire, cool]);
    expect(corpus).toMatchObject({ findings: [], mcp: { transport: "file", protocol: null } });
  });

  test.each([
    [json(pages[0]), /ends with a nextCursor/],
    [json([fire, cool]).slice(0, -9), /not valid JSON/],
    [json({ jsonrpc: "2.0", id: 1, error: { code: 1 } }), /holds an error/],
    [json({ mcpServers: { kiln: { command: "node" } } }), /holds no tool/],
    ["", /is empty/],
    ["import kiln", /is no saved tool list/],
  ])("is refused with its cause: %#", async (content, message) => {
    await expect(saved(content)).rejects.toThrow(message);
  });

  test("keeps a 64-bit bound a number, and a line that only a description starts", async () => {
    const { docs } = await saved(
      '{"name": "a", "description": "x\u2028# y", "inputSchema": {"maximum": 9223372036854775807}}',
    );
    expect(JSON.parse(docs[1].source)).toMatchObject({ description: "x\u2028# y", inputSchema: { maximum: 2 ** 63 } });
  });

  test("has its cost estimated from what every client sends, at 3.5 bytes a token", async () => {
    // {"name":"a","description":"…","inputSchema":{"type":"object"}} has 61 bytes beside the description.
    const one = {
      name: "a",
      description: "é".repeat(144),
      inputSchema: { type: "object" },
      outputSchema: fire.inputSchema,
    };
    const { corpus } = await saved(json({ tools: [one], instructions: "x".repeat(35) }));
    expect(corpus.mcp).toMatchObject({ estimatedTokens: 110, tools: [{ name: "a", estimatedTokens: 100 }] });
  });
});
