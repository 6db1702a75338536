import { Ajv2020 } from "ajv/dist/2020.js";
import { beforeAll, describe, expect, it } from "vitest";
import { fenced, schemaPage } from "../tasks/operations/pages.js";
import { accountOf, requiredBy } from "./accounts.js";

const SCHEMA = `
scalar Moment
enum Size { SMALL LARGE }
extend enum Size { HUGE }
input Line { sku: ID!, size: Size = SMALL, parts: [Line!] }
input Who @oneOf { id: ID, email: String }
type Order { id: ID! }
type Query { orders("How many." first: Int! = 20, since: Moment): [Order!]! }
type Mutation {
  "Places an order."
  placeOrder(lines: [Line!]!, note: String, who: Who): Order
  order: Order @deprecated
}`;

describe("a GraphQL schema", () => {
  let account;
  beforeAll(async () => {
    account = await accountOf(schemaPage(SCHEMA));
  });
  const schemaOf = (field) => account.operations.find(({ path }) => path === field).forms[0].bodies[0].schema;

  it("gives its root fields as confirmed operations, and a complete list", () => {
    expect(account.complete).toBe(true);
    expect(account.operations).toMatchObject([
      { id: "mutation /order", deprecated: true },
      { id: "mutation /placeOrder", summaries: ["Places an order."], forms: [{ bodyRequired: true }] },
      { id: "query /orders", forms: [{ confirmedBy: "spec", bodyRequired: false, complete: { body: true } }] },
    ]);
    expect(schemaOf("orders").properties).toEqual({
      first: { type: "integer", default: 20, description: "How many." },
      since: {},
    });
  });

  it("knows nothing of a result that may hold any value", async () => {
    const { operations } = await accountOf(schemaPage("scalar JSON\ntype Query { a: JSON, b: Int }"));
    expect(operations.map(({ responses }) => responses[0].schema)).toEqual([{}, { title: "Int" }]);
  });

  it.each([
    [{ lines: [{ sku: "a" }] }, true],
    [{ lines: { sku: 7, size: "HUGE", parts: [{ sku: "b", size: null }] }, note: null }, true],
    [{ lines: [], who: { email: "a@acme.test" } }, true],
    [{ lines: [], who: { id: 1, email: "a@acme.test" } }, false],
    [{}, false],
    [{ lines: null }, false],
    [{ lines: [null] }, false],
    [{ lines: [{ sku: "a", size: "TINY" }] }, false],
    [{ lines: [{ sku: "a", colour: "red" }] }, false],
    [{ lines: [{ sku: "a", parts: [{}] }] }, false],
  ])("judges the arguments %j as GraphQL does", (value, isValid) => {
    const validate = new Ajv2020({ strict: false }).compile({ ...schemaOf("placeOrder"), $defs: account.definitions });
    expect(validate(value)).toBe(isValid);
  });

  it("follows its own names for the root types", async () => {
    const { operations } = await accountOf(
      schemaPage("schema { query: Root } type Root { a: Int } type Query { b: Int }"),
    );
    expect(operations.map(({ id }) => id)).toEqual(["query /a"]);
  });
});

describe("GraphQL in prose", () => {
  it("gives unconfirmed operations, which require what all their examples do", async () => {
    const { operations, complete } = await accountOf([
      `## Find orders\n\n${fenced("query ($a: ID!, $b: ID!) { orders(shop: $a, user: $b) { id } }")}`,
      fenced("query ($a: ID!) { orders(shop: $a, first: 2) { id } }"),
    ]);
    expect(complete).toBe(false);
    expect(operations).toMatchObject([
      { source: "prose", summaries: ["Find orders"], forms: [{ source: "rules", confirmedBy: null }] },
    ]);
    expect(requiredBy(operations[0].forms[0])).toEqual(["body shop"]);
  });

  it("does not confirm an excerpt of a schema", async () => {
    const { operations } = await accountOf(fenced("type Query {\n  order(id: ID!): Order\n}"));
    expect(operations).toMatchObject([{ incidental: true, forms: [{ confirmedBy: null }] }]);
  });
});
