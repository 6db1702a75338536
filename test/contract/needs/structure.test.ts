import { beforeAll, describe, expect, test } from "vitest";
import { buildContract, fetchDocs } from "../../../src/index.js";
import { completenessOf, undeterminedShare } from "../../../src/records/needs.js";
import { docliftJson } from "../../support/cli.js";
import { serveRoutes } from "../../support/site.js";
import { tempWorkspace } from "../../support/workspace.js";
import { body, dropErrors, json, KITE, post, REFUSED, read } from "./kites.js";

let guide = "";
let specless;
beforeAll(async () => {
  specless = await serveRoutes({ "/api.md": () => guide, "/schema.graphql": () => guide });
});

test("a spec that meets every need is complete, and the command says so", async () => {
  const { needs, having, workspace } = await read();
  expect([completenessOf(needs), undeterminedShare(needs)]).toEqual([100, 0]);
  expect(having("not-applicable")).toEqual(["meanings:DELETE /v1/kites/{}"]);
  const printed = await docliftJson(workspace.root, ["contract", "Kites"]);
  expect(printed.completeness).toBe(100);
  expect(printed.needs).toContainEqual(expect.objectContaining({ need: "auth", operation: null, state: "stated" }));
  expect(printed.needs.at(-1)).toMatchObject({ need: "response", operation: "POST /kites" });
});

test.each([
  ["its server", (document) => delete document.servers, ["base-url"]],
  ["its errors", dropErrors, ["error-format", "error-causes"]],
  ["its limit", (document) => delete document.info.description, ["rate-limits"]],
  ["its paging", (document) => delete document.paths["/kites"].get.parameters, ["pagination"]],
  ["its example", (document) => delete body(document).example, ["example"]],
  ["where keys come from", (document) => delete document.components.securitySchemes.key.description, ["credentials"]],
  ["a summary", (document) => Object.assign(post(document), { summary: "TODO" }), ["purpose:POST /v1/kites"]],
  [
    "a response's fields",
    (document) => Object.assign(post(document).responses[201], json({ type: "object" })),
    ["response:POST /v1/kites"],
  ],
  [
    "a success, whose default response is an error",
    (document) => Object.assign(post(document), { responses: { 400: REFUSED, default: REFUSED } }),
    ["response:POST /v1/kites"],
  ],
  [
    "a body's fields",
    (document) => Object.assign(post(document), { requestBody: json({ type: "object" }) }),
    ["example", "inputs:POST /v1/kites"],
  ],
])("a spec without %s misses just that", async (_, edit, ids) => {
  expect((await read(edit)).having("missing")).toEqual(ids);
});

test.each([
  ["/api/v1/openapi.json", "stated"],
  ["/docs/openapi.json", "missing"],
  ["/openapi.json", "missing"],
])("a spec without a server at %s, whose operations are below /api/v1, has its base URL %s", async (path, state) => {
  const paths = { "/api/v1/kites": { get: { summary: "List kites", responses: { 204: { description: "None" } } } } };
  const site = await serveRoutes({ [path]: JSON.stringify({ openapi: "3.1.0", info: { title: "Kites" }, paths }) });
  const workspace = tempWorkspace();
  const corpus = await fetchDocs(workspace, { url: new URL(path, site.url).href, api: "Kites" });
  const { needs } = (await buildContract(workspace, corpus)).contract;
  expect(needs.find(({ id }) => id === "base-url").state).toBe(state);
});

describe("an input without a description", () => {
  const responses = { 204: { description: "Done." } };
  const taking = (name, schema, description) => ({
    get: { summary: "List them", parameters: [{ name, in: "query", schema, description }], responses },
  });
  const stateOf = async (name, schema, explainedOn = 0) => {
    const others = Array.from({ length: explainedOn }, (_, at) => [`/tails${at}`, taking(name, schema, "How far.")]);
    const paths = { "/reels": taking(name, schema), ...Object.fromEntries(others) };
    return (await read((document) => Object.assign(document.paths, paths))).need("meanings:GET /v1/reels").state;
  };

  test.each([
    ["with a choice", "missing", "mode", { enum: ["a", "b"] }, 0],
    ["with one allowed value", "undetermined", "mode", { enum: ["a"] }, 0],
    ["that is the only one, and an id", "undetermined", "reel_id", { type: "string" }, 0],
    ["that four other resources explain", "missing", "reach", { type: "integer" }, 4],
    ["that five explain", "undetermined", "reach", { type: "integer" }, 5],
  ])("%s has its meaning %s", async (_, state, name, schema, explainedOn) => {
    expect(await stateOf(name, schema, explainedOn)).toBe(state);
  });
});

describe("what a spec gives in free text is not missing", () => {
  const get = (document) => document.paths["/kites"].get;
  const says = (description) => (document) => Object.assign(post(document), { description });
  const opens = (description) => (document) => Object.assign(document.info, { description });
  const answers = (status, response) => (document) => Object.assign(get(document).responses, { [status]: response });
  const listed = (more) => answers(200, { description: "OK", ...json({ type: "array", items: KITE }), ...more });
  const takes = (name, place) => (document) => Object.assign(get(document), { parameters: [{ name, in: place }] });
  const scheme = (document) => document.components.securitySchemes.key;
  const without = {
    "base-url": (document) => delete document.servers,
    auth: (document) => Object.assign(document, { security: undefined, components: {} }),
    credentials: (document) => delete scheme(document).description,
    "error-format": dropErrors,
    "error-causes": dropErrors,
    "rate-limits": (document) => delete document.info.description,
    pagination: (document) => delete get(document).parameters,
    example: (document) => delete body(document).example,
    "inputs:POST /v1/kites": (document) => Object.assign(post(document), { requestBody: json({ type: "object" }) }),
    "meanings:POST /v1/kites": (document) => delete body(document).schema.properties.colour.description,
    "response:POST /v1/kites": (document) => Object.assign(post(document).responses[201], json({ type: "object" })),
  };

  test.each([
    ["base-url", "an operation", says("Try `curl https://kites.example/kites`.")],
    ["base-url", "the introduction", opens("Send requests to https://kites.example.")],
    ["auth", "an operation", says("Send your key as a bearer token.")],
    ["auth", "a refusal", answers(401, { description: "The header X-Kite-Key is absent." })],
    ["auth", "a header's name", takes("X-Token", "header")],
    ["auth", "the introduction", opens("No key is needed.")],
    ["credentials", "an operation", says("Create a key in your dashboard first.")],
    ["credentials", "the scheme", (document) => Object.assign(scheme(document), { description: "Email us for one." })],
    ["credentials", "a second paragraph", opens("Requests need a key.\n\nSign up to have one.")],
    ["error-format", "a response's description", answers(400, { description: 'Such as {"error": "why"}.' })],
    ["error-causes", "an operation", says("Returns 409 if the colour is sold out.")],
    ["rate-limits", "a response's header", listed({ headers: { "X-RateLimit-Limit": { schema: {} } } })],
    ["rate-limits", "a summary", (document) => Object.assign(get(document), { summary: "List kites (10 req/s)" })],
    ["rate-limits", "the introduction", opens("Use is unlimited.")],
    ["pagination", "a response's header", listed({ headers: { Link: { schema: {} } } })],
    ["pagination", "a response's description", listed({ description: "Not paginated." })],
    ["pagination", "the introduction", opens("Lists are returned whole.")],
    ["example", "a program", says("```python\nkites.order(colour='red')\n```")],
    ["inputs:POST /v1/kites", "the operation", says('Send `{"colour": "red"}`.')],
    [
      "inputs:POST /v1/kites",
      "the body's description",
      (document) => Object.assign(post(document).requestBody, { description: "Any JSON, stored as it is." }),
    ],
    ["meanings:POST /v1/kites", "the introduction", opens("Everywhere, `colour` is that of the sail.")],
    ["meanings:POST /v1/kites", "a list of inputs", says("- **colour**: of the sail")],
    ["response:POST /v1/kites", "the operation", says("Returns the `id` of the order.")],
    [
      "response:POST /v1/kites",
      "its description",
      (document) => Object.assign(post(document).responses[201], { description: "Holds the `id`." }),
    ],
  ])("%s in %s", async (id, _, tell) => {
    const stateAfter = async (...edits) =>
      (await read((document) => edits.map((edit) => edit(document)))).need(id).state;
    expect([await stateAfter(without[id]), await stateAfter(without[id], tell)]).toEqual(["missing", "undetermined"]);
  });

  test("an example shows a field's type", async () => {
    const { need } = await read((document) => delete body(document).schema.properties.colour.enum);
    expect(need("inputs:POST /v1/kites").state).toBe("stated");
  });
});

test("without a way to authenticate, credentials do not apply, and the docs are less complete", async () => {
  const { needs, need } = await read((document) => Object.assign(document, { security: undefined, components: {} }));
  expect([need("auth").state, need("credentials").state]).toEqual(["missing", "not-applicable"]);
  expect(completenessOf(needs)).toBeCloseTo((100 * (6 / 7 + 1)) / 2);
});

test("a default response that stands alone is the success", async () => {
  const responses = { default: { description: "The kite", ...json(KITE) }, 400: REFUSED };
  const { need } = await read((document) => Object.assign(post(document), { responses }));
  expect(need("response:POST /v1/kites").state).toBe("stated");
});

test("paging is known by what an input is said to do, whatever its name", async () => {
  const parameters = [
    { name: "mark", in: "query", description: "Leads to the next page.", schema: { type: "string" } },
  ];
  const { need } = await read((document) => Object.assign(document.paths["/kites"].get, { parameters }));
  expect(need("pagination")).toMatchObject({
    state: "stated",
    citations: [{ quote: expect.stringContaining("mark") }],
  });
});

test("paging is not missing where only a list in an envelope has it", async () => {
  const { need } = await read(({ paths }) => {
    delete paths["/kites"].get.parameters;
    const properties = { entries: { type: "array", items: KITE }, paging: { type: "object" } };
    paths["/log"] = {
      get: { summary: "Read the log", responses: { 200: { description: "OK", ...json({ properties }) } } },
    };
  });
  expect(need("pagination").state).toBe("undetermined");
});

test.each([
  ["its operation's words", (document) => Object.assign(post(document), { description: "Comes in the given colour." })],
  [
    "another operation on its resource",
    ({ paths }) => paths["/kites"].get.parameters.push({ name: "colour", in: "query", description: "Of the sail." }),
  ],
])("an input that %s may explain is not blamed", async (_, explain) => {
  const strip = (document) => delete body(document).schema.properties.colour.description;
  const meanings = async (edit) => (await read(edit)).need("meanings:POST /v1/kites").state;
  expect(await meanings(strip)).toBe("missing");
  expect(await meanings((document) => strip(document) && explain(document))).toBe("undetermined");
});

test.each([
  ["Colour", "Comes in the given colour.", undefined],
  ["SailColour", "Comes in the given sail colour.", undefined],
  ["sail_colour", "Comes in the given sail colour.", undefined],
  ["SailColour", undefined, "Everywhere, SailColour is that of the cloth."],
])("the input %s is not blamed where plain prose names it", async (name, description, introduction) => {
  const meanings = async (description, introduction) => {
    const { need } = await read((document) => {
      Object.assign(post(document), { description, requestBody: json({ properties: { [name]: { type: "string" } } }) });
      document.info.description = introduction;
    });
    return need("meanings:POST /v1/kites").state;
  };
  expect(await meanings("Comes with a sail, and colourful tails.", "Welcome.")).toBe("missing");
  expect(await meanings(description, introduction)).toBe("undetermined");
});

test("an operation without a summary is not blamed where its inputs say what it does", async () => {
  const { need } = await read((document) => {
    delete post(document).summary;
    body(document).schema.properties.colour.description = "Of the kite to create.";
  });
  expect(need("purpose:POST /v1/kites").state).toBe("undetermined");
});

test("software that users host needs no rate limit", async () => {
  const hosted = { servers: [{ url: "http://localhost:9000" }], info: { title: "Kites" } };
  expect((await read((document) => Object.assign(document, hosted))).need("rate-limits").state).toBe("not-applicable");
});

test("inputs count by their share", async () => {
  const { need } = await read((document) => delete document.paths["/kites"].get.parameters[1].description);
  expect(need("meanings:GET /v1/kites")).toMatchObject({ state: "stated", share: 0.5, lacking: ["per_page"] });
});

async function needsIn(file, text, wanted = "missing") {
  guide = text;
  const workspace = tempWorkspace();
  const corpus = await fetchDocs(workspace, { url: specless.url + file, api: "Kites" });
  const { needs } = (await buildContract(workspace, corpus)).contract;
  return needs.filter(({ state }) => state === wanted).map(({ id }) => id);
}

test("a page's title is not the purpose of the bare routes under it", async () => {
  const page = "# Kites API\n\nGET /kites\n\nPOST /kites\n\nDELETE /kites/{id}\n";
  const purposes = (await needsIn("api.md", page, "undetermined")).filter((id) => id.startsWith("purpose"));
  expect(purposes).toHaveLength(3);
});

test("a few words of prose may give a response, and a bare route gives none", async () => {
  const sections = [
    "POST /kites\n\nOrders a kite. You get back its `id`.",
    "DELETE /kites/{id}\n\nScraps a kite. Nothing comes back.",
    "GET /kites/{id}\n\nGets a kite.",
  ];
  const missing = await needsIn("api.md", ["# Kites API", ...sections].join("\n\n## "));
  expect(missing.filter((id) => id.startsWith("response"))).toEqual(["response:GET /kites/{}"]);
});

test("a GraphQL schema's own description and its comments may give a need", async () => {
  const schema = (told, comment) =>
    `${told}\nschema { query: Query }\ntype Query {\n  ${comment}\n  wind(place: String): Int\n}\n`;
  const given = ["auth", "purpose:query /wind", "meanings:query /wind"];
  expect(await needsIn("schema.graphql", schema("", ""))).toEqual(expect.arrayContaining(given));
  const missing = await needsIn("schema.graphql", schema('"""\nSend a bearer token.\n"""', "# Knots, at a place"));
  expect(missing).toEqual(["base-url", "error-format", "error-causes", "rate-limits", "example"]);
});

test("beside prose that no author read, nothing is missing", async () => {
  const prose = `${"Kites fly best in a steady wind, and we sell them. ".repeat(8)}\n\nAll about /kites is told here.`;
  const strip = (document) => {
    dropErrors(document);
    delete document.info.description;
    delete post(document).responses[201].content;
  };
  const { having } = await read(strip, prose);
  expect(having("missing")).toEqual([]);
  expect(having("undetermined")).toEqual(["error-format", "error-causes", "rate-limits", "response:POST /v1/kites"]);
});

test("a page that is linked and was not read leaves a need undetermined", async () => {
  const { need } = await read(dropErrors, "See [more](/api/more.md).");
  expect(need("error-format").state).toBe("undetermined");
});
