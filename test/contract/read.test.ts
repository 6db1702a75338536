import { describe, expect, it } from "vitest";
import { citationFault } from "../../src/contract/pages/citation.js";
import { contractSchema } from "../../src/records/contract.js";
import { docsOf } from "../tasks/docs.js";
import { fenced, reference, specPage } from "../tasks/operations/pages.js";
import { accountOf, requiredBy } from "./accounts.js";

const servers = [{ url: "https://api.acme.test/v1" }];
const header = (name) => ({ type: "apiKey", in: "header", name });
const secured = (securitySchemes, security) => ({ servers, components: { securitySchemes }, security });
const confirmations = (parts) => parts.map(({ url, id, confirmedBy }) => [url ?? id, confirmedBy]);

describe("prose beside a spec", () => {
  const patch = { summary: "Change an order", parameters: [{ name: "mode", in: "query" }] };
  const spec = specPage({ "/orders/{id}": { patch } }, { servers });
  const merged = async (text) => (await accountOf([spec, text])).operations;

  it("is one operation, whatever its parameter is called, and adds its summary", async () => {
    const operations = await merged("## Amend an order\n\n`PATCH /v1/orders/:order_id`");
    expect(operations).toMatchObject([
      { source: "both", summaries: ["Change an order", "Amend an order"], forms: [{ confirmedBy: "spec" }] },
    ]);
    expect(operations[0].doubt).toBeUndefined();
  });

  it.each([
    ["mode=fast", true],
    ["dry_run=1", false],
  ])("leaves the spec's list of inputs complete only if an example with %s keeps to it", async (query, isComplete) => {
    const [{ forms }] = await merged(fenced(`curl -X PATCH "https://api.acme.test/v1/orders/7?${query}"`));
    expect(forms.map(({ complete }) => complete.query)).toEqual([isComplete]);
  });

  it.each(["`PUT /orders/{id}`", "`PATCH /orders/{id}`\n\nQuery parameters:\n\n- `mode` (required)"])(
    "unconfirms what %j contradicts",
    async (text) => {
      const operations = await merged(text);
      expect(new Set(operations.map(({ doubt }) => doubt?.cause))).toEqual(new Set(["conflict"]));
      expect(operations.flatMap(({ forms }) => forms.map(({ confirmedBy }) => confirmedBy))).toEqual([null, null]);
    },
  );

  it.each([
    ["- `sku` (required)", undefined],
    ["- `sku` (optional)", "conflict"],
    ["- `sku` (required)\n- `note` (required)", "conflict"],
  ])("checks %j against a body behind references", async (text, cause) => {
    const schema = { allOf: [{ $ref: "#/components/schemas/Order" }] };
    const schemas = { Order: { properties: { sku: {}, note: {} }, required: ["sku"] } };
    const post = { requestBody: { content: { "application/json": { schema } } } };
    const page = specPage({ "/orders": { post } }, { servers, components: { schemas } });
    const { operations } = await accountOf([page, `\`POST /orders\`\n\n${text}`]);
    expect(operations.map(({ source, doubt }) => [source, doubt?.cause])).toEqual([["both", cause]]);
  });

  it("adds the base URLs that it states or shows, unconfirmed", async () => {
    const account = await accountOf([
      spec,
      `# Acme\n\nThe base URL is https://eu.acme.test/v1.\n\n${fenced("curl -X PATCH http://localhost:8080/v1/orders/7")}`,
    ]);
    expect(confirmations(account.servers)).toEqual([
      ["https://api.acme.test/v1", "spec"],
      ["https://eu.acme.test/v1", null],
      ["http://localhost:8080/v1", null],
    ]);
    expect(account.operations[0].forms.map((form) => [form.servers, form.confirmedBy])).toEqual([[undefined, "spec"]]);
  });

  it("gives its base URL to a spec that names none", async () => {
    const { servers: found, operations } = await accountOf([
      specPage({ "/orders": { get: {} } }),
      "# Acme\n\nThe base URL is https://api.acme.test/v1.\n\n`GET /v1/orders`",
    ]);
    expect(found.map(({ url }) => url)).toEqual(["https://api.acme.test/v1", "{base}"]);
    expect(operations).toMatchObject([{ id: "GET /v1/orders", source: "both" }]);
  });
});

describe("a spec without servers", () => {
  it("gets no prefix from its other paths", async () => {
    const paths = Object.fromEntries(["a", "b", "c", "d"].map((name) => [`/api/v1/${name}`, { get: {} }]));
    const account = await accountOf([specPage({ ...paths, "/oauth/token": { post: {} } }), "# Welcome"]);
    expect(account.servers.map(({ url }) => url)).toEqual(["/"]);
    expect(account.operations.at(-1)).toMatchObject({ id: "POST /oauth/token", forms: [{ path: "/oauth/token" }] });
  });

  it("fits any prefix where its paths look partial and there is prose", async () => {
    expect((await accountOf([specPage({ "/orders": { get: {} } }), "# Welcome"])).servers).toEqual([]);
  });
});

describe("ways to authenticate", () => {
  const paths = { "/orders": { get: {} } };
  const QUERY = "# Authentication\n\nYou may pass the key as the `api_key` query parameter: `?api_key=KEY`.";

  it("include those of the prose, unconfirmed, but none that the spec keeps for other operations", async () => {
    const page = specPage(
      { ...paths, "/staff": { get: { security: [{ admin: [] }] } } },
      secured({ key: header("X-Key"), admin: header("X-Admin-Key") }, [{ key: [] }]),
    );
    const { ways, operations } = await accountOf([page, `${QUERY}\n\nStaff send the \`X-Admin-Key\` header.`]);
    expect(confirmations(ways)).toEqual([
      ["key", "spec"],
      ["admin", "spec"],
      ["query api_key", null],
    ]);
    expect(operations[0].forms[0].access).toEqual({ ways: ["key", "query api_key"], optional: false });
  });

  it("do not include half of a pair", async () => {
    const page = specPage(paths, secured({ a: header("X-Key"), b: header("X-Secret") }, [{ a: [], b: [] }]));
    const { ways } = await accountOf([page, "# Authentication\n\nSend the `X-Key` header."]);
    expect(ways.map(({ credentials }) => credentials.length)).toEqual([2]);
  });

  it("stay unsaid where the spec is silent", async () => {
    const { operations } = await accountOf([specPage(paths, { servers }), QUERY]);
    expect(operations[0].forms[0].access).toBeNull();
  });

  it.each([
    ["Send `Authorization: Token <key>`.", "Token"],
    ["Send `Authorization: Token <key>`, or just `Authorization: <key>`.", undefined],
    [fenced("curl -u me:secret https://acme.test/login"), undefined],
  ])("take the word before a bare key from %j", async (text, scheme) => {
    const page = specPage(paths, secured({ key: header("Authorization") }, [{ key: [] }]));
    const { ways } = await accountOf([page, `# Authentication\n\n${text}`]);
    expect(ways[0].credentials).toEqual([{ in: "header", name: "Authorization", scheme }]);
  });
});

describe("several specs", () => {
  const other = (paths, fields) => ({ ...specPage(paths, fields), url: "https://docs.acme.test/other.json" });

  it("keep their own servers", async () => {
    const files = [{ url: "https://files.acme.test" }];
    const account = await accountOf([
      specPage({ "/a": { get: {} }, "/b": { get: {} } }, { servers }),
      other({ "/c": { get: {} } }, { servers: files }),
    ]);
    expect(account.servers).toMatchObject(servers);
    expect(account.operations.map(({ id, forms }) => [id, forms[0].servers])).toEqual([
      ["GET /c", files],
      ["GET /v1/a", undefined],
      ["GET /v1/b", undefined],
    ]);
  });

  it("give one operation, in doubt where they disagree", async () => {
    const paths = (required) => ({ "/a": { get: { parameters: [{ name: "q", in: "query", required }] } } });
    const { operations } = await accountOf([specPage(paths(true), { servers }), other(paths(false), { servers })]);
    expect(operations).toMatchObject([{ doubt: { cause: "conflict" } }]);
    expect(operations[0].forms.map(requiredBy)).toEqual([["query q"], []]);
  });
});

describe("the list of operations", () => {
  const names = ["a", "b", "c", "d"];
  const spec = specPage(Object.fromEntries(names.map((name) => [`/${name}`, { get: {} }])), { servers });
  const prose = reference(Object.fromEntries(names.map((name) => [`List ${name}`, `GET /${name}`])));

  it.each([
    ["a whole spec", [spec], [], true, true],
    ["a spec beside an unread one", [spec], ["https://docs.acme.test/v2/openapi.yaml?raw=1"], false, false],
    ["a spec that lacks an operation of the prose", [spec, "`GET /e`"], [], false, true],
    ["prose", [prose], [], false, true],
    ["prose beside an unread page", [prose], ["https://docs.acme.test/api/more"], false, false],
    ["nothing", [], [], false, false],
  ])("of %s", async (_, pages, unread, complete, isListed) => {
    const account = await accountOf(pages, { unread });
    expect([account.complete, account.listings.length > 0]).toEqual([complete, isListed]);
  });

  it("leaves out what is named in passing", async () => {
    const { operations, mentioned } = await accountOf(`${prose}\nOld clients still call DELETE /z at night.`);
    expect(operations).toHaveLength(4);
    expect(mentioned).toMatchObject([{ method: "DELETE", path: "/z" }]);
  });
});

it("is a valid record whose quotes all stand, whatever the pages' order", async () => {
  const docs = [
    specPage({ "/orders": { get: {} } }, secured({ key: header("Authorization") }, [{ key: [] }])),
    ...docsOf([
      "# Authentication\n\nSend `Authorization: Token <key>`. The base URL is https://eu.acme.test/v1.",
      "`POST /refunds`\n\n- `toString` (required)\n- `constructor`: Who built it",
    ]),
  ];
  const account = await accountOf(docs);
  expect(contractSchema.omit({ format: true, id: true, stamp: true }).safeParse(account).error).toBeUndefined();
  const citations = [];
  JSON.stringify(account, (_key, value) => (value?.quote === undefined ? value : citations.push(value)));
  expect(citations.length).toBeGreaterThan(8);
  expect(citations.flatMap((citation) => citationFault(docs, citation) ?? [])).toEqual([]);
  expect(Object.keys(account.operations[1].forms[0].bodies[0].schema.properties)).toEqual(["toString", "constructor"]);
  expect(await accountOf(docs.toReversed())).toEqual(account);
});
