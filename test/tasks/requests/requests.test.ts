import { describe, expect, it } from "vitest";
import { grade } from "../../../src/graders/grade.js";
import { goalOf } from "../accounts.js";
import { fenced, reference, schemaPage, specPage, tasksOf } from "../operations/pages.js";

const ACCESS =
  "The base URL is `https://api.acme.test/v1`.\n\n## Authentication\n\nSend your API key in the `X-Acme-Key` header.\n";

const goals = async (pages) => (await tasksOf(pages)).requests.map(goalOf).sort();
const outcome = (task, answer) => grade(task, `ANSWER: ${answer}`).outcome;
const FIVE = { counts: { requests: 5, details: 0, traps: 0 } };

const SHOP = Object.fromEntries(
  ["order", "coupon", "refund", "parcel"].flatMap((thing) => [
    [`List ${thing}s`, `GET /${thing}s`],
    [`Get one ${thing}`, `GET /${thing}s/{id}`],
    [`Update one ${thing}`, `PUT /${thing}s/{id}`],
    [`Delete one ${thing}`, `DELETE /${thing}s/{id}`],
    [`Archive one ${thing}`, `POST /${thing}s/{id}/shelve`],
  ]),
);

describe("request tasks", () => {
  it("are as many as is set, of different kinds, and name the API but neither method nor path", async () => {
    const { requests } = await tasksOf([ACCESS, reference(SHOP)], FIVE);
    expect((await tasksOf(reference(SHOP))).requests).toHaveLength(15);
    expect(new Set(requests.map(({ template }) => template)).size).toBe(5);
    expect(requests).toHaveLength(5);
    for (const { question } of requests) {
      expect(question).toContain("Acme");
      expect(question).not.toMatch(/\b(?:get|post|put|delete)\b|\//i);
    }
  });

  it("lose at most one of the five when an operation leaves the docs", async () => {
    const ids = async (operations) => (await tasksOf(reference(operations), FIVE)).requests.map(({ id }) => id);
    const before = await ids(SHOP);
    for (const title of Object.keys(SHOP)) {
      const after = await ids(
        Object.fromEntries(
          Object.entries(SHOP)
            .filter(([other]) => other !== title)
            .reverse(),
        ),
      );
      expect(before.filter((id) => after.includes(id)).length).toBeGreaterThanOrEqual(4);
    }
  });

  it("grade the path from the host on, the credential and what is required", async () => {
    const page = `${reference({ "Create an order": "POST /orders" })}\n- \`item\` (required)\n- \`note\` (optional)`;
    const [task] = (await tasksOf([ACCESS, page])).requests;
    expect(task.id).toBe("request:POST:/v1/orders");
    const sent = task.expected.key.values.map(({ name, value }) => `-d '${name}=${value}'`).join(" ");
    const fields = `-d item=1 ${sent}`;
    expect(outcome(task, `curl https://api.acme.test/v1/orders -H 'X-Acme-Key: k' ${fields}`)).toBe("pass");
    expect(outcome(task, `curl https://api.acme.test/orders -H 'X-Acme-Key: k' ${fields}`)).toBe("fail");
    expect(outcome(task, `curl https://api.acme.test/v1/orders ${fields}`)).toBe("fail");
    expect(outcome(task, `curl https://api.acme.test/v1/orders -H 'X-Acme-Key: k' ${sent}`)).toBe("fail");
    expect(task.alsoCited.map(({ quote }) => quote).join()).toMatch(/`item` \(required\).*X-Acme-Key/s);
  });

  it.each(["No authentication is needed.", fenced("curl https://api.acme.test/v1/orders")])(
    "need no credential after %j",
    async (text) => {
      const [task] = (await tasksOf([ACCESS, `${reference({ "List orders": "GET /orders" })}\n${text}`])).requests;
      expect(task.expected.required.header).toEqual([]);
    },
  );

  it("accept each of a spec's ways to authenticate, and no sibling's path", async () => {
    const securitySchemes = { a: { type: "http", scheme: "bearer" }, b: { type: "apiKey", in: "query", name: "k" } };
    const paths = { "/orders/{id}": { get: { summary: "Get an order" } }, "/orders/count": { get: {} } };
    const [task] = (
      await tasksOf(specPage(paths, { security: [{ a: [] }, { b: [] }], components: { securitySchemes } }))
    ).requests;
    const [{ value: id }] = task.expected.key.values;
    const answers = [
      `GET /orders/${id}?k=1`,
      `GET /orders/${id}\nAuthorization: Bearer t`,
      `GET /orders/${id}`,
      "GET /orders/count?k=1",
    ];
    expect(answers.map((answer) => outcome(task, answer))).toEqual(["pass", "pass", "fail", "fail"]);
  });

  it("accept either version of an operation, in one task", async () => {
    const { requests } = await tasksOf([
      reference({ "List orders": "GET /v1/orders" }),
      reference({ "List all orders": "GET /v2/orders" }),
    ]);
    expect(requests).toHaveLength(1);
    expect(["GET /v1/orders", "GET /v2/orders"].map((answer) => outcome(requests[0], answer))).toEqual([
      "pass",
      "pass",
    ]);
  });

  it.each([
    ["two operations with one goal", reference({ "List orders": "GET /orders", "Get all orders": "GET /purchases" })],
    ["two methods under one title", `## Update an order\n\n${fenced("PUT /orders/{id}\nPATCH /orders/{id}")}`],
    ["a deprecated operation", reference({ "List orders (deprecated)": "GET /orders" })],
    ["a title that does not suit the method", reference({ "Delete an order": "GET /orders/{id}" })],
    ["a title that is no goal", reference({ Pagination: "GET /orders?page=2" })],
    [
      "an example whose path may hold a value",
      `## Read a repository\n\n${fenced("curl https://acme.test/repos/ada/notes")}`,
    ],
  ])("leave out %s, and list the gap", async (_, page) => {
    const { requests, gaps } = await tasksOf(page);
    expect(requests).toEqual([]);
    expect(gaps).toContainEqual(expect.objectContaining({ template: "request", cause: "silent" }));
  });

  it("leave out an operation on which prose and spec disagree, and cite both", async () => {
    const spec = specPage({ "/orders": { get: { summary: "List orders" } } });
    const { requests, gaps } = await tasksOf([
      spec,
      `${reference({ "List orders": "GET /orders" })}\n- \`shop\` (required)`,
    ]);
    expect(requests).toEqual([]);
    expect(gaps.find(({ template, cause }) => template === "request" && cause === "conflict").citations).toHaveLength(
      2,
    );
  });
});

describe("GraphQL tasks", () => {
  it("come from a schema's descriptions, or else its names", async () => {
    const page = schemaPage(`schema { query: Root, mutation: Change }
      type Root { "Find a moss by its name." taxon(name: String!, rank: Int! = 1, year: Int): ID }
      type Change { regionCreate(input: ID!): ID, old(id: ID!): ID @deprecated }`);
    const { requests } = await tasksOf(page);
    expect(requests.map((task) => [goalOf(task), task.expected])).toMatchObject([
      [
        expect.stringMatching(/^Find a moss by its name\. The name is "/),
        { operation: "query", field: "taxon", required: ["name"] },
      ],
      [
        expect.stringMatching(/^Create a region\. /),
        { operation: "mutation", field: "regionCreate", required: ["input"] },
      ],
    ]);
  });

  it("come from examples where there is no schema", async () => {
    const page = `## Record a sighting\n\n${fenced("mutation Log($id: ID!, $note: String) {\n  log(moss: $id, note: $note) { id }\n}", "graphql")}`;
    expect(await goals(page)).toEqual([expect.stringMatching(/^Record a sighting\./)]);
    expect((await tasksOf(page)).requests[0].expected).toMatchObject({
      operation: "mutation",
      field: "log",
      required: ["moss"],
    });
  });
});
