import { describe, expect, test } from "vitest";
import { needChanges } from "../../../src/evidence/fixes/needs.js";
import { creditOf } from "../../../src/records/needs.js";
import { body, read } from "./kites.js";

describe("a contradiction has both its quotes", () => {
  const curl = (fields) =>
    `## Quickstart\n\n\`\`\`sh\ncurl https://api.kites.example/v1/kites -H "X-Kite-Key: $KEY" --json '${fields}'\n\`\`\``;
  const table = (route, row) =>
    `## An operation\n\n\`${route}\`\n\n### Parameters\n\n| Name | Type | Required | Description |\n| - | - | - | - |\n${row}`;
  const same = () => {};

  test.each([
    [
      "a name in prose",
      same,
      table("POST /kites", "| hue | string | required | Of the sail. |"),
      "inputs:POST /v1/kites",
      "spec",
      ["hue", "`colour`"],
    ],
    [
      "a name in a table right under its route",
      same,
      "## Order a kite\n\n### POST /kites\n\n| Name | Type | Required |\n| - | - | - |\n| hue | string | yes |",
      "inputs:POST /v1/kites",
      "spec",
      ["hue", "`colour`"],
    ],
    [
      "a header in prose",
      same,
      "Every request must send the key in the `Authorization` header.",
      "auth",
      "spec",
      ["Authorization", "X-Kite-Key"],
    ],
    [
      "a limit under any heading",
      same,
      "## Good to know\n\n### Odds and ends\n\nThe rate limit is 100 requests per minute.",
      "rate-limits",
      "spec",
      ["60 requests", "100 requests"],
    ],
    [
      "a bound in prose",
      same,
      table("GET /kites", "| per_page | integer | no | Maximum 200. |"),
      "inputs:GET /v1/kites",
      "spec",
      ["Maximum 200", "maximum `50`"],
    ],
    [
      "an input that prose calls optional",
      same,
      table("POST /kites", "| colour | string | optional | Of the sail. |"),
      "inputs:POST /v1/kites",
      "spec",
      ["optional", "required"],
    ],
    [
      "a request with a value that is gone",
      same,
      curl('{"colour":"green"}'),
      "inputs:POST /v1/kites",
      "example",
      ["green", "`red` `blue`"],
    ],
    [
      "a spec's own example",
      (document) => Object.assign(body(document), { example: { color: "red" } }),
      undefined,
      "inputs:POST /v1/kites",
      "example",
      ['"color"', "`colour`"],
    ],
    [
      "an example past its bound",
      (document) => Object.assign(document.paths["/kites"].get.parameters[1], { example: 80 }),
      undefined,
      "inputs:GET /v1/kites",
      "example",
      ["example `80`", "maximum `50`"],
    ],
  ])("%s", async (_, edit, prose, id, kind, words) => {
    const { state, contradictions: [first] = [] } = (await read(edit, prose)).need(id);
    expect([state, first?.kind]).toEqual(["contradicted", kind]);
    const quoting = words.map((word) => first.quotes.findIndex(({ quote }) => quote.includes(word)));
    expect(quoting.toSorted()).toEqual([0, 1]);
  });

  test("settling one promises no points for the inputs that would still lack a type", async () => {
    const { needs } = await read((document) => {
      const { parameters } = document.paths["/kites"].get;
      Object.assign(parameters[1], { example: 80 });
      parameters[0].schema = {};
    });
    const { mended } = needChanges(needs).find(({ id }) => id === "conflict:inputs");
    expect(mended.map(creditOf)).toEqual([0.5]);
  });

  test.each([
    ["a limit of one resource", "## Extras\n\n### Kites\n\nThe rate limit is 100 requests per minute."],
    ["a limit of one plan", "## Good to know\n\nOn the Pro plan the rate limit is 100 requests per minute."],
    ["a valid request", curl('{"colour":"blue"}')],
    ["a request that is shortened", curl('{"colour": ...}')],
    ["a request that is shown to fail", curl('{"colour":"green"}').replace("Quickstart", "Errors")],
    ["a request that is said to fail", curl('{"colour":"green"}').replace("\n\n", "\n\nThis one is refused:\n\n")],
    ["a request with its refusal", curl('{"colour":"green"}').replace(/```$/, "\nHTTP/1.1 400 Bad Request\n```")],
    ["a template that lists the choices", curl('{"colour":"red|blue"}')],
    ["a request to another host", curl('{"colour":"green"}').replace("api.kites", "hooks.other")],
  ])("%s is none", async (_, prose) => {
    expect((await read(same, prose)).having("contradicted")).toEqual([]);
  });

  test("a spec's example that is labelled as invalid is none", async () => {
    const examples = { out: { summary: "An invalid colour", value: { colour: "green" } } };
    const { having } = await read((document) => Object.assign(body(document), { examples }));
    expect(having("contradicted")).toEqual([]);
  });
});
