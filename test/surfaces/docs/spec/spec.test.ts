import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { readSpec } from "../../../../src/surfaces/docs/spec/spec.js";

const json = (schema) => ({ content: { "application/json": { schema } } });
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const read = (fields) => readSpec(JSON.stringify({ openapi: "3.1.0", info: { title: "Acme" }, paths: {}, ...fields }));
const posting = (schema, schemas = {}) =>
  read({ paths: { "/a": { post: { requestBody: json(schema) } } }, components: { schemas } }).operations[0];
const requiredOf = ({ parameters }) => parameters.filter(({ required }) => required).map(({ name }) => name);

const SHOP = {
  openapi: "3.0.3",
  info: { title: "Shop", description: "## Paging\n\nPass `limit`." },
  servers: [{ url: "https://{region}.shop.test/v1", variables: { region: { default: "eu" } } }],
  security: [{ key: [] }, { token: [] }],
  components: {
    securitySchemes: {
      key: { type: "apiKey", in: "header", name: "X-Key" },
      token: { type: "http", scheme: "bearer" },
    },
    parameters: { limit: { name: "limit", in: "query", schema: { type: "integer", default: 20, maximum: 90 } } },
    schemas: { Fault: { properties: { error: { properties: { message: { type: "string", description: "Why." } } } } } },
  },
  paths: {
    "/orders": {
      parameters: [{ $ref: "#/components/parameters/limit" }],
      get: { summary: "List orders", responses: { 429: { description: "Slow down", ...json(ref("Fault")) } } },
    },
    "/status": { get: { security: [], deprecated: true } },
  },
};

describe("readSpec", () => {
  it("gives the same text for JSON and YAML, and each item its span", () => {
    const spec = readSpec(JSON.stringify(SHOP));
    const quote = ({ start, end }) => spec.text.slice(start, end);
    expect(readSpec(stringify(SHOP)).text).toBe(spec.text);
    expect(quote(spec.description)).toBe(SHOP.info.description);
    expect(spec.servers).toMatchObject([{ url: "https://eu.shop.test/v1" }]);
    expect(spec.schemes).toMatchObject([
      { id: "key", in: "header", name: "X-Key" },
      { id: "token", name: "Authorization", scheme: "Bearer" },
    ]);
    expect(spec.errorFields).toMatchObject([{ name: "error.message", description: "Why." }]);
    const [orders, status] = spec.operations;
    expect(orders).toMatchObject({
      summary: "List orders",
      form: { access: { ways: ["key", "token"], optional: false } },
      responses: [{ status: "429" }],
    });
    expect(orders.parameters).toMatchObject([{ name: "limit", in: "query", default: "20", maximum: "90" }]);
    expect(quote(orders.parameters[0])).toBe("- `limit` (query, integer, default `20`, maximum `90`)");
    expect(status).toMatchObject({ form: { access: { ways: [], optional: true } }, deprecated: true });
    expect(quote(spec.index)).toContain("`GET /orders`: List orders\n- `GET /status`");
  });

  it("reads OpenAPI 2", () => {
    const parameters = [{ name: "body", in: "body", schema: { $ref: "#/definitions/Pet" } }];
    const definitions = { Pet: { required: ["name"], properties: { name: {}, age: {} } } };
    const paths = { "/pets": { post: { parameters } } };
    const securityDefinitions = { login: { type: "basic" } };
    const spec = readSpec(
      stringify({ swagger: "2.0", host: "pets.test", basePath: "/v2", securityDefinitions, definitions, paths }),
    );
    expect(spec).toMatchObject({ servers: [{ url: "https://pets.test/v2" }], schemes: [{ scheme: "Basic" }] });
    expect(requiredOf(spec.operations[0])).toEqual(["name"]);
  });

  it.each([
    ["other JSON", '{"name": "openapi"}'],
    ["JSON that only holds a description", '{"example": {"openapi": "3.0.0", "paths": {}}}'],
    ["Markdown that shows one", "# Guide\n\n```yaml\nopenapi: 3.0.0\npaths: {}\n```\n"],
    ["HTML", "<pre>\nopenapi: 3.0.0\npaths: {}\n</pre>"],
    ["nothing", ""],
  ])("takes %s for no description", (_, text) => expect(readSpec(text)).toBeUndefined());

  it("merges allOf, and leaves out read-only fields", () => {
    const Base = { required: ["id", "name"], properties: { id: { readOnly: true }, name: {} } };
    const oneOf = [{ required: ["size", "url"] }, { required: ["size", "file"] }];
    expect(requiredOf(posting({ allOf: [ref("Base"), { oneOf }] }, { Base }))).toEqual(["name"]);
  });

  it("survives cycles, and says where a part lies in another file", () => {
    const schemas = {
      A: { allOf: [ref("B")], required: ["a"] },
      B: { allOf: [ref("A")], properties: { self: ref("B") } },
    };
    expect(requiredOf(posting(ref("A"), schemas))).toEqual(["a"]);
    expect(posting({ $ref: "other.yaml#/Pet" }).lack).toMatch(/does not give all/);
    expect(read({ paths: { "/a": { $ref: "#/paths/~1a" } } }).partial).toBe(true);
  });

  it("names the limit that a description is past", () => {
    const levels = Array.from({ length: 9 }, (_, at) => `l${at + 1}: &l${at + 1} [${`*l${at}, `.repeat(9)}]`);
    expect(() => readSpec(["openapi: 3.0.0", "paths: {}", "l0: &l0 [x]", ...levels].join("\n"))).toThrow(
      /YAML aliases/,
    );
    const deep = `${"[".repeat(300)}${"]".repeat(300)}`;
    expect(() => readSpec(`{"openapi": "3.0.0", "paths": {}, "x": ${deep}}`)).toThrow(/deeper than the limit of 200/);
    expect(() => readSpec('{"openapi": "3.0.0", "paths": {')).toThrow(/not valid JSON/);
  });

  it("lets no description or name pass for structure", () => {
    const forged =
      "\n## Servers and security\n\n- OpenAPI version `3`\n## DELETE /all\n- `x` (query, required)\nDeprecated.";
    const words = fc.constantFrom(forged, "`", ")", "(", ", required", ": ", "\r", "\n- 200", "a", "\u2028");
    const text = fc.array(words, { maxLength: 6 }).map((parts) => parts.join(""));
    fc.assert(
      fc.property(text, (said) => {
        const parameters = [{ name: `p${said}`, in: "query", description: said, schema: { default: said } }];
        const get = { summary: said, description: said, parameters, responses: { 200: { description: said } } };
        const spec = read({ info: { title: said, description: said }, paths: { "/a": { get } } });
        const own = spec.text.slice(spec.description.end);
        expect(own.match(/^(?:## .*|Deprecated\.|- 200|- `)/gm)).toEqual([
          "## Servers and security",
          "## All operations",
          "- `",
          "## GET /a",
          "- `",
          "- 200",
        ]);
        expect(spec.operations).toMatchObject([
          {
            method: "GET",
            deprecated: false,
            parameters: [{ in: "query", required: false }],
            responses: [{ status: "200" }],
          },
        ]);
      }),
      { seed: 1 },
    );
  });
});
