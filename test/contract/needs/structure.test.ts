import { beforeAll, describe, expect, test } from "vitest";
import { citationFault } from "../../../src/contract/pages/citation.js";
import { needChanges } from "../../../src/evidence/fixes/needs.js";
import { buildContract, fetchDocs } from "../../../src/index.js";
import { readDocs } from "../../../src/records/corpus-store.js";
import { completenessOf, creditOf, undeterminedShare } from "../../../src/records/needs.js";
import { docliftJson } from "../../support/cli.js";
import { serveRoutes } from "../../support/site.js";
import { tempWorkspace } from "../../support/workspace.js";

const json = (schema, more = {}) => ({ content: { "application/json": { schema, ...more } } });
const KITE = { type: "object", properties: { id: { type: "string" } } };
const REFUSED = {
  description: "The colour is not one that we stock.",
  ...json({ type: "object", properties: { message: { type: "string" } } }),
};

const whole = () => ({
  openapi: "3.1.0",
  info: { title: "Kites", version: "1", description: "The rate limit is 60 requests per minute." },
  servers: [{ url: "https://api.kites.example/v1" }],
  security: [{ key: [] }],
  components: {
    securitySchemes: {
      key: { type: "apiKey", in: "header", name: "X-Kite-Key", description: "Create one in your dashboard." },
    },
  },
  paths: {
    "/kites": {
      get: {
        summary: "List kites",
        parameters: [
          { name: "page", in: "query", description: "The page number.", schema: { type: "integer" } },
          { name: "per_page", in: "query", description: "Results a page.", schema: { type: "integer", maximum: 50 } },
        ],
        responses: { 200: { description: "OK", ...json({ type: "array", items: KITE }) }, 400: REFUSED },
      },
      post: {
        summary: "Order a kite",
        requestBody: json(
          {
            type: "object",
            required: ["colour"],
            properties: { colour: { enum: ["red", "blue"], description: "Of the sail." } },
          },
          { example: { colour: "red" } },
        ),
        responses: { 201: { description: "Created", ...json(KITE) }, 400: REFUSED },
      },
    },
    "/kites/{kite_id}": { delete: { summary: "Scrap a kite", responses: { 204: { description: "Gone" } } } },
  },
});

let [spec, guide] = [whole(), ""];
let site;
let specless;
beforeAll(async () => {
  site = await serveRoutes({ "/openapi.json": () => JSON.stringify(spec), "/api.md": () => guide });
  specless = await serveRoutes({ "/api.md": () => guide, "/schema.graphql": () => guide });
});

async function read(edit = () => {}, prose = undefined) {
  [spec, guide] = [JSON.parse(JSON.stringify(whole())), `# Skylark API\n\n[Reference](/openapi.json)\n\n${prose}`];
  edit(spec);
  const workspace = tempWorkspace();
  const corpus = await fetchDocs(workspace, { url: site.url + (prose ? "api.md" : "openapi.json"), api: "Kites" });
  const { needs } = (await buildContract(workspace, corpus)).contract;
  const docs = readDocs(workspace, corpus);
  const quotes = needs.flatMap(({ citations, contradictions = [] }) => [
    ...citations,
    ...contradictions.flatMap((each) => each.quotes),
  ]);
  expect(quotes.flatMap((quote) => citationFault(docs, quote) ?? [])).toEqual([]);
  const having = (state) => needs.filter((need) => need.state === state).map(({ id }) => id);
  return { needs, having, workspace, need: (id) => needs.find((each) => each.id === id) };
}

const post = (document) => document.paths["/kites"].post;
const body = (document) => post(document).requestBody.content["application/json"];
const dropErrors = (document) => {
  for (const { responses } of Object.values(document.paths["/kites"])) delete responses[400];
};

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
