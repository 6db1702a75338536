import { expect, test } from "vitest";
import { describeAccepted } from "../../src/evidence/accepted.js";
import { permittedCells } from "../../src/evidence/permits.js";

test("a request's key is told in words, with every alternative", () => {
  const form = {
    method: "POST",
    path: "/burns",
    access: { ways: ["token", "signed"], optional: false },
    parameters: [{ name: "kiln", in: "query", required: true, schema: true }],
    bodies: [{ mediaType: "application/json", schema: { $ref: "#/$defs/Burn" } }],
    bodyRequired: true,
  };
  const key = {
    servers: [{ url: "https://{region}.kiln.example", variables: { region: { values: ["eu", "us"] } } }],
    ways: [
      { id: "token", credentials: [{ in: "header", name: "Authorization", scheme: "Bearer" }] },
      { id: "signed", credentials: ["key", "signature"].map((name) => ({ in: "query", name })) },
      { id: "unused", credentials: [{ in: "cookie" }] },
    ],
    definitions: { Burn: { properties: { cone: true }, required: ["cone"] } },
    forms: [form, { ...form, path: "/v1/firings" }],
    values: [{ in: "body", name: "cone", value: 6 }],
  };
  expect(describeAccepted({ grader: "request", expected: { key } })).toEqual([
    "Route: POST /burns, or POST /v1/firings",
    "Server: https://{region}.kiln.example (region: eu, us)",
    "Credential: header Authorization Bearer, or query key + query signature",
    "Body: application/json",
    "Required: query kiln, body cone",
    "Values: body cone = 6",
  ]);
});

test("a short answer is listed only where there are several", () => {
  expect(describeAccepted({ grader: "name", expected: "limit" })).toEqual([]);
  expect(describeAccepted({ grader: "name", expected: ["limit", "size"] })).toEqual(["Any of: limit, size"]);
});

test("a cell is permitted by its task's passage, until a regrade fails it again", () => {
  const id = (task) => `a|${task}|m|open|1`;
  const verdict = (task, before = "fail", outcome = "pass") => ({ cell: id(task), before, outcome });
  const permit = (task) => ({ task, cell: id(task), author: "w", citation: { quote: task } });
  const regrades = [
    { verdicts: [verdict("mended")] },
    {
      verdicts: ["one", "two", "one~m", "other"].map((task) => verdict(task)),
      permits: [permit("one"), permit("two")],
    },
    { verdicts: [verdict("two", "pass", "fail")] },
  ];
  const permitted = permittedCells(regrades, new Map([["one~m", { twinOf: "one" }]]));
  expect([...permitted].map(([cell, { passages }]) => [cell, passages.map(({ citation }) => citation.quote)])).toEqual([
    [id("one"), ["one"]],
    [id("one~m"), ["one"]],
    [id("other"), ["one", "two"]],
  ]);
});
