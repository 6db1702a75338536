import { describe, expect, it } from "vitest";
import { readSpecs } from "../../../src/contract/openapi/read.js";
import { citationFault } from "../../../src/contract/pages/citation.js";
import { sha256 } from "../../../src/util/hash.js";
import { docsOf } from "../../tasks/docs.js";
import { accountOf, json, posting, ref, specDoc } from "./support.js";

const getting = (path, parameters = [], fields = {}) =>
  accountOf({ paths: { [path]: { get: { parameters } } }, ...fields });

describe("servers", () => {
  it.each([
    [[], undefined, "GET /a"],
    [[{ url: "/v2/" }], { url: "/v2" }, "GET /v2/a"],
    [[{ url: "../api" }], { url: "/api" }, "GET /api/a"],
    [[{ url: "api.acme.test/v1" }], { url: "https://api.acme.test/v1" }, "GET /v1/a"],
    [
      [{ url: "https://a.test/{v}", variables: { v: { default: "" } } }],
      { variables: { v: { default: "" } } },
      "GET /a",
    ],
    [
      [{ url: "https://a.test/{v}", variables: { v: { default: "v2", enum: ["v1", "v2"] } } }],
      { variables: { v: { default: "v2", values: ["v2", "v1"] } } },
      "GET /v2/a",
    ],
    [
      [{ url: "https://a.test{base}", variables: { base: { default: "/api/v2" } } }],
      { variables: { base: { values: ["/api/v2"] } } },
      "GET /api/v2/a",
    ],
  ])("reads %j", async (servers, server, id) => {
    const account = await getting("/a", [], { servers });
    expect(account.servers).toMatchObject(server ? [server] : []);
    expect(account.operations[0].id).toBe(id);
  });

  it("prefers an operation's to its path's, and its path's to the API's", async () => {
    const item = { servers: [{ url: "/path" }], get: {}, put: { servers: [{ url: "/own" }] } };
    const { operations } = await accountOf({ servers: [{ url: "/api" }], paths: { "/a": item } });
    expect(operations.map(({ id, forms }) => [id, forms[0].servers])).toEqual([
      ["GET /path/a", [{ url: "/path" }]],
      ["PUT /own/a", [{ url: "/own" }]],
    ]);
  });

  it("takes a base path that is given twice once or twice", async () => {
    const { operations } = await getting("/v1/a", [], { servers: [{ url: "https://a.test/v1" }] });
    expect(operations).toMatchObject([{ id: "GET /v1/a", forms: [{ path: "/a" }, { path: "/v1/a" }] }]);
  });
});

describe("security", () => {
  const securitySchemes = {
    id: { type: "apiKey", in: "header", name: "X-Id" },
    secret: { type: "apiKey", in: "query", name: "secret" },
    code: { type: "oauth2" },
    implicit: { type: "oauth2" },
  };
  const secured = (security) => posting({ security }, { components: { securitySchemes } });

  it.each([
    [undefined, null],
    [[{ undeclared: [] }], null],
    [[], { ways: [], optional: true }],
    [[{}, { id: [] }], { ways: ["id"], optional: true }],
    [[{ code: [] }, { implicit: [] }], { ways: ["code"], optional: false }],
  ])("reads %j", async (security, access) => expect((await secured(security)).form.access).toEqual(access));

  it("makes one way of credentials that go together, and none of either alone", async () => {
    const { ways, form } = await secured([{ id: [], secret: [] }]);
    expect(form.access.ways).toEqual(["id+secret"]);
    expect(ways.map(({ credentials }) => credentials.map(({ name }) => name))).toEqual([
      ["X-Id", "secret"],
      ["Authorization"],
    ]);
  });

  it.each([
    ["Your API Token.", undefined],
    ["Token for the API, from the `Settings` page", undefined],
    ["Send `Key <secret>`.", "Key"],
    ["Prefix your key with 'Token '.", "Token"],
    ["A Bearer token", "Bearer"],
  ])("gives a key in Authorization only a stated scheme: %s", async (description, scheme) => {
    const key = { type: "apiKey", in: "header", name: "Authorization", description };
    const { ways } = await posting({}, { components: { securitySchemes: { key } } });
    expect(ways[0].credentials[0].scheme).toBe(scheme);
  });
});

describe("parameters", () => {
  it.each([
    ["/{+name}", {}, true],
    ["/{name+}", { name: "name+" }, true],
    ["/{name=shelves/*/books/*}", {}, true],
    ["/{name}", { schema: { pattern: "^shelves/[^/]+$" } }, true],
    ["/{name}", { example: "shelves/1" }, true],
    ["/{name}", { description: "Format: shelves/{shelf}" }, true],
    ["/{name}", { description: "A path, which may contain slashes." }, true],
    ["/{name}", { description: "The file, such as docs/readme.md." }, true],
    ["/{name}", { "x-multi-segment": true }, true],
    ["/{name}", { schema: { pattern: "^[^/]+$" } }, undefined],
    ["/{name}", { description: "It must not contain slashes." }, undefined],
    ["/{name}", { description: "An id and/or name, from `GET /shelves/{id}` or https://a.test/b/{c}." }, undefined],
    ["/{name}", { description: "See a.test/ids.html." }, undefined],
    ["/:name", {}, undefined],
  ])("knows whether %s with %j holds slashes", async (path, fields, slashes) => {
    const { form } = await getting(path, [{ name: "name", in: "path", ...fields }]);
    expect([form.path, form.parameters.map((each) => [each.name, each.slashes])]).toEqual([
      "/{name}",
      [["name", slashes]],
    ]);
  });

  it.each([
    ["path", "The file.", true],
    ["filePath", "", true],
    ["file_path", "URL-encoded.", undefined],
    ["path", "It holds no slashes.", undefined],
    ["xpath", "", undefined],
  ])("knows by its name whether %s (%s) holds slashes", async (name, description, slashes) => {
    const { form } = await getting(`/files/{${name}}`, [{ name, in: "path", description }]);
    expect(form.parameters[0].slashes).toBe(slashes);
  });

  it("needs a required Authorization only where no scheme secures the operation", async () => {
    const parameters = [{ name: "Authorization", in: "header", required: true, schema: { minLength: 40 } }];
    expect((await posting({ parameters })).form.parameters).toEqual([{ ...parameters[0], schema: {} }]);
    const components = { securitySchemes: { key: { type: "apiKey", in: "query", name: "key" } } };
    expect((await posting({ parameters, security: [{ key: [] }] }, { components })).form.parameters).toEqual([]);
  });

  it("tells resource names of different forms apart", async () => {
    const { operations } = await accountOf({ paths: { "/{name=a/*}": { get: {} }, "/{name=a/*/b/*}": { get: {} } } });
    expect(operations.map(({ id }) => id)).toEqual(["GET /a/{}", "GET /a/{}/b/{}"]);
  });

  it("drops a key's fragment, and needs its query", async () => {
    const { operations } = await accountOf({ paths: { "/a#all": { get: {} }, "/a?kind=big": { get: {} } } });
    const kind = { name: "kind", in: "query", required: true, schema: { enum: ["big"] } };
    expect(operations).toMatchObject([
      { id: "GET /a", forms: [{ path: "/a", parameters: [] }, { parameters: [kind] }] },
    ]);
  });

  it("keeps styles and media types, and drops the headers that OpenAPI ignores", async () => {
    const filter = { type: "object", properties: { colour: {} } };
    const { form, text } = await getting("/a", [
      { name: "flat", in: "query", schema: filter },
      { name: "deep", in: "query", style: "deepObject", schema: filter },
      { name: "doc", in: "query", ...json(filter) },
      { name: "size", in: "query", required: true, description: "How many.", example: 3, schema: { default: 5 } },
      { name: "Accept", in: "header", required: true },
    ]);
    expect(form.parameters).toMatchObject([
      { style: "form", explode: true },
      { style: "deepObject" },
      { mediaType: "application/json", schema: filter },
      { required: false, schema: { description: "How many.", examples: [3], default: 5 } },
    ]);
    expect(form.complete.query).toBe(true);
    expect(text).toContain("- `deep` (query, object, sent as `deep[FIELD]=VALUE`)\n  - `colour`");
  });

  it("reads OpenAPI 3.2's methods and its whole query", async () => {
    const parameters = [{ name: "q", in: "querystring", ...json({ type: "object" }) }];
    const paths = { "/a": { query: { parameters }, additionalOperations: { COPY: {} } } };
    const { operations, form } = await accountOf({ openapi: "3.2.0", paths });
    expect(operations.map(({ id }) => id)).toEqual(["QUERY /a", "COPY /a"]);
    expect(form.parameters).toMatchObject([{ in: "querystring", mediaType: "application/json" }]);
  });

  it("reads OpenAPI 2's forms, files and lists", async () => {
    const parameters = [
      { name: "photo", in: "formData", type: "file", required: true },
      { name: "ids", in: "query", type: "array", items: { type: "integer" }, collectionFormat: "pipes" },
    ];
    const { form } = await posting({ parameters }, { swagger: "2.0" });
    expect(form).toMatchObject({
      parameters: [{ style: "pipeDelimited", explode: false, schema: { type: "array", items: { type: "integer" } } }],
      bodies: [
        {
          mediaType: "multipart/form-data",
          schema: { required: ["photo"], properties: { photo: { format: "binary" } } },
        },
      ],
      bodyRequired: true,
    });
  });
});

describe("schemas", () => {
  it.each([
    [
      { type: "string", nullable: true, enum: ["a", 1] },
      { type: ["string", "null"], enum: ["a", "1", null] },
    ],
    [
      { minimum: 0, exclusiveMinimum: true, maximum: 9, exclusiveMaximum: false },
      { exclusiveMinimum: 0, maximum: 9 },
    ],
    [{ example: 1, "x-a": 1, $id: "a", $schema: "b", discriminator: {} }, { examples: [1] }],
    [{ type: "int", required: true, pattern: "(", minLength: "1", enum: [] }, {}],
    [
      { type: "array", enum: ["a"] },
      { type: "array", items: { enum: ["a"] } },
    ],
    [{ oneOf: [{ type: "number" }, { type: "integer" }] }, { anyOf: [{ type: "number" }, { type: "integer" }] }],
    [{ nullable: true, allOf: [{ type: "string" }] }, { anyOf: [{ allOf: [{ type: "string" }] }, { type: "null" }] }],
    [{ properties: { example: {}, "x-a": {} } }, { properties: { example: {}, "x-a": {} } }],
  ])("converts %j", async (given, wanted) => {
    const { form } = await posting({ requestBody: json(given) }, { openapi: "3.0.3" });
    expect(form.bodies[0].schema).toEqual(wanted);
  });

  it("does not require a field that another part makes read-only", async () => {
    const schemas = { Base: { required: ["id", "name"] } };
    const schema = { allOf: [ref("Base"), { properties: { id: { readOnly: true } } }] };
    const { definitions } = await posting({ requestBody: json(schema) }, { components: { schemas } });
    expect(definitions).toEqual({ Base: { required: ["name"] } });
  });

  it.each([
    [{ properties: { a: {} } }, true],
    [{ type: "object" }, false],
    [{ allOf: [{ properties: { a: {} } }, { additionalProperties: true }] }, false],
    [{ oneOf: [{ properties: { a: {} } }, { type: "object" }] }, false],
  ])("knows whether %j lists every field", async (schema, body) => {
    const { form } = await posting({ requestBody: json(schema) });
    expect(form).toMatchObject({ bodyRequired: false, complete: { body } });
  });

  it("doubts an operation only for a reference that its request needs", async () => {
    const components = { schemas: { A: { properties: { b: ref("B") } }, B: { items: ref("Lost") } } };
    const paths = { "/a": { get: { responses: { 200: json(ref("A")) } }, post: { requestBody: json(ref("A")) } } };
    const { operations } = await accountOf({ paths, components });
    expect(operations.map(({ doubt, forms }) => [doubt?.cause, forms[0].confirmedBy])).toEqual([
      [undefined, "spec"],
      ["silent", null],
    ]);
  });

  it("ends cycles of YAML aliases, also in an example", async () => {
    const schema = "&node {example: &loop [*loop], properties: {next: *node}}";
    const account = await accountOf(
      `openapi: 3.1.0\npaths: {/a: {post: {requestBody: {content: {application/json: {schema: ${schema}}}}}}}`,
    );
    expect(account.definitions).toEqual({ Shared: { properties: { next: { $ref: "#/$defs/Shared" } } } });
    expect(account.text).toContain("## Schema `Shared`");
  });

  it("stays small where schemas double at each of many levels", async () => {
    const level = (at) => [`L${at}`, { properties: { left: ref(`L${at + 1}`), right: ref(`L${at + 1}`) } }];
    const schemas = { ...Object.fromEntries(Array.from({ length: 300 }, (_, at) => level(at))), L300: {} };
    const { text, definitions } = await posting({ requestBody: json(ref("L0")) }, { components: { schemas } });
    expect(Object.keys(definitions)).toHaveLength(301);
    expect(text.length / 300).toBeLessThan(1500);
  });

  it("takes names such as __proto__ for names", async () => {
    const schemas = JSON.parse('{"__proto__": {"properties": {"__proto__": {}, "constructor": {}}}}');
    const { text, definitions } = await posting({ requestBody: json(ref("__proto__")) }, { components: { schemas } });
    expect(Object.values(definitions).map(({ properties }) => Object.keys(properties))).toEqual([
      ["__proto__", "constructor"],
    ]);
    expect(text).toContain("- `__proto__` (body)\n- `constructor` (body)");
  });
});

describe("the text", () => {
  it("shows an array body's nested fields, every value and every media type", async () => {
    const values = [..."abcdefghijklmn"];
    const size = { required: ["unit"], properties: { unit: { enum: values }, n: { type: "integer", minimum: 1 } } };
    const schema = { type: "array", maxItems: 5, items: { properties: { size }, additionalProperties: false } };
    const content = { "application/json": { schema }, "application/yaml": { schema }, "text/csv": {} };
    const { form } = await posting({ requestBody: { content } });
    expect(form.citations[0].quote.split("\n")).toEqual([
      "## POST /a",
      "",
      "Body: `application/json` or `application/yaml` (array of object, optional, most items `5`, each item: no other fields)",
      "- `size` (object)",
      `  - \`unit\` (required, one of ${values.map((value) => `\`${value}\``).join(" ")})`,
      "  - `n` (integer, minimum `1`)",
      "",
      "Or body: `text/csv` (optional)",
    ]);
  });

  it("writes a long schema that is shared once, and cites it", async () => {
    const Big = { properties: Object.fromEntries(Array.from({ length: 99 }, (_, at) => [`f${at}`, {}])) };
    const schema = { properties: { from: ref("Big"), to: ref("Big") } };
    const { form, text } = await posting({ requestBody: json(schema) }, { components: { schemas: { Big } } });
    expect(text.match(/`f98`/g)).toHaveLength(1);
    expect(form.citations.map(({ quote }) => quote.split("\n")[0])).toEqual(["## POST /a", "## Schema `Big`"]);
  });
});

describe("several specs and stored ones", () => {
  const shop = (type) => ({
    openapi: "3.1.0",
    security: [{ key: [] }],
    paths: { [`/${type}`]: { post: { requestBody: json(ref("Item")) } } },
    components: { schemas: { Item: { type } }, securitySchemes: { key: { type: "apiKey", in: "query", name: type } } },
  });

  it("reads one in a code block, and keeps names apart", async () => {
    const [page] = docsOf(`# Add\n\n\`\`\`json\n${JSON.stringify(shop("number"))}\n\`\`\`\n`);
    const [, embedded] = await readSpecs([page, specDoc(shop("string"))]);
    expect(embedded).toMatchObject({ doc: page, definitions: { Item_2: { type: "number" } }, ways: [{ id: "key_2" }] });
    expect(embedded.operations[0].forms).toMatchObject([
      { access: { ways: ["key_2"] }, bodies: [{ schema: { $ref: "#/$defs/Item_2" } }] },
    ]);
  });

  it("cites the text that an earlier release stored, and doubts what that text hides", async () => {
    const nested = { properties: { data: { required: ["size"], properties: { size: {} } } } };
    const paths = {
      "/a": { get: { responses: { 404: { description: "Gone" } } }, post: { requestBody: json(nested) } },
    };
    const text = [
      "# Shop",
      "## Servers and security",
      "- OpenAPI version `3.1.0`\n- Server `https://eu.a.test`",
      "## All operations",
      "- `GET /a`\n- `POST /a`",
      "## GET /a",
      "Responses:\n- 404: Gone",
      "## POST /a",
      "Body: `application/json`\nParameters:\n- `data` (body)\n",
    ].join("\n\n");
    const servers = [{ url: "https://{r}.a.test", variables: { r: { default: "eu", enum: ["eu", "us"] } } }];
    const doc = { ...specDoc({ servers, paths }), text, hash: sha256(text) };
    const [account] = await readSpecs([doc]);
    const [get, post] = account.operations;
    const cited = [account.servers[0].citations[0], get.listing, get.forms[0].citations[0], get.responses[0].citation];
    expect(cited.map((citation) => citationFault([doc], citation) ?? citation.quote)).toEqual([
      "- Server `https://eu.a.test`",
      "- `GET /a`",
      "## GET /a\n\nResponses:\n- 404: Gone",
      "- 404: Gone",
    ]);
    expect([get.doubt, post.doubt.detail]).toEqual([undefined, expect.stringMatching(/fetch the docs again/)]);
  });

  it("says what to do where the source is lost", async () => {
    const doc = { ...specDoc(shop("string")), source: undefined };
    await expect(readSpecs([doc])).rejects.toThrow(/corpus\/bodies\/\w+\)\. Restore that file, or fetch/);
  });
});
