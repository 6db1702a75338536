import { describe, expect, test } from "vitest";
import { readAccount } from "../../src/contract/read.js";
import { seededRandom } from "../../src/stats/random.js";
import { EDITS } from "../../src/study/experiments/degrade/edits.js";
import { readSpec } from "../../src/surfaces/docs/spec/spec.js";
import { sha256 } from "../../src/util/hash.js";

const ORIGIN = "http://127.0.0.1/";
const docOf = (path, kind, text, rest) => ({
  url: ORIGIN + path,
  title: path,
  kind,
  role: "reference",
  hash: sha256(text),
  body: "",
  text,
  ...rest,
});

function specDoc(root, parts) {
  const source = JSON.stringify(root);
  return docOf("openapi.json", "openapi", readSpec(source, { url: `${ORIGIN}openapi.json`, parts }).text, {
    source,
    parts,
  });
}

/** The edit's outcome, with the edited docs as one `text` and their contract; or why it does not apply. */
async function edited(name, ...docs) {
  const corpus = { api: "Zephyr", url: docs[0].url, receipts: [] };
  const account = await readAccount("Zephyr", docs);
  const result = EDITS.find((edit) => edit.name === name).apply({
    corpus,
    docs,
    account,
    brands: [],
    random: seededRandom(1),
  });
  if (typeof result === "string") return result;
  return {
    ...result,
    text: result.docs.map(({ text }) => text).join("\n"),
    account: await readAccount("Zephyr", result.docs),
  };
}

const json = (schema, rest) => ({ content: { "application/json": { schema, ...rest } } });
const object = (properties, required) => ({ type: "object", properties, required });
const text = (description) => ({ type: "string", description });

const SPEC = specDoc(
  {
    openapi: "3.1.0",
    info: {
      title: "Zephyr",
      description: "Zephyr flies kites.\n\n## Authentication\n\nAsk the clerk.\n\n## Errors\n\nThey hold a gripe.",
    },
    servers: [{ url: "https://api.zephyr.example" }],
    security: [{ key: [] }],
    components: { securitySchemes: { key: { type: "apiKey", in: "header", name: "X-Kite-Pass" } } },
    paths: {
      "/kites": {
        post: {
          summary: "Create a kite",
          description: "Builds one from silk. Send X-Kite-Pass too.",
          requestBody: json({ $ref: "kite.json" }, { example: { tail_length: "3" } }),
          responses: {
            201: { description: "Made", ...json(object({ serial_no: text("") })) },
            409: { description: "The string is tangled", ...json(object({ gripe: text("") })) },
          },
        },
      },
      "/reels": {
        post: {
          summary: "Create a reel",
          requestBody: json(object({ line_kind: text("What it is spun of") }, ["line_kind"]), {
            example: { line_kind: "flax" },
          }),
        },
      },
    },
  },
  {
    [`${ORIGIN}kite.json`]: JSON.stringify(
      object({ tail_length: text("In ells"), description: text("A boast") }, ["tail_length"]),
    ),
  },
);

const PROSE = docOf(
  "api.md",
  "markdown",
  `# Zephyr API

The base URL is \`https://api.zephyr.example\`.

## Authentication

Send your API key in the \`X-Kite-Pass\` header. Ask the clerk.

## Rate limits

You may make 60 requests per minute. Beyond that the API returns 429.

## Create a kite

\`POST /kites\`

Builds one from silk. It holds at most 500 ribbons.

| Parameter | Type | Required | Description |
| - | - | - | - |
| \`tail_length\` | integer | yes | In ells |

- \`bow_count\` (integer, optional): How many it wears

\`\`\`sh
curl -X POST https://api.zephyr.example/kites \\
  -H "X-Kite-Pass: SECRET" \\
  -d '{"tail_length": 3}'
\`\`\`

### Response

\`\`\`json
{"serial_no": 1}
\`\`\`

| Status | Description |
| - | - |
| 409 | The string is tangled |

## Errors

They hold a gripe.
`,
);

const SCHEMA = docOf(
  "schema.graphql",
  "graphql",
  'type Query {\n  "Finds one in the sky"\n  kite("In ells" tail_length: Int!): Kite\n}\n\ntype Kite {\n  serial_no: Int\n}\n',
);

/** What each defect takes. It must leave what the others take. */
const TAKEN = {
  "strip-descriptions": ["from silk", "In ells"],
  "drop-responses": ["serial_no"],
  "delete-auth": ["X-Kite-Pass", "the clerk"],
  "delete-errors": ["gripe", "tangled"],
};

describe.each([
  ["a spec", SPEC],
  ["prose", PROSE],
])("in %s", (_, doc) => {
  test.each(Object.keys(TAKEN))("%s takes its own subject and no other", async (name) => {
    const { text, account } = await edited(name, doc);
    const all = Object.values(TAKEN).flat();
    expect(all.filter((words) => !doc.text.includes(words))).toEqual([]);
    expect(all.filter((words) => !text.includes(words))).toEqual(TAKEN[name]);
    expect(account.operations.map(({ id }) => id)).toContain("POST /kites");
    expect(text).toContain("tail_length");
  });

  test.each(["reformat", "rename-brand", "mask-names"])("%s keeps the contract's shape", async (name) => {
    const shape = ({ operations, ways, facts }) => [
      operations.map(({ path, forms, responses }) => [path.includes("{"), forms[0].bodies.length, responses.length]),
      ways.length,
      facts.map(({ template }) => template),
    ];
    const { docs, account } = await edited(name, doc);
    expect(docs[0].source ?? docs[0].text).not.toBe(doc.source ?? doc.text);
    expect(shape(account)).toEqual(shape(await readAccount("Zephyr", [doc])));
  });

  test("a new name is used everywhere", async () => {
    const renamed = await edited("rename-brand", doc);
    expect(renamed.text).not.toMatch(/zephyr/i);
    expect(renamed.text).toContain(renamed.corpus.api);
    const masked = await edited("mask-names", doc);
    expect([...new Set(masked.text.match(/tail_length\w*/g))]).toEqual([expect.stringMatching(/^tail_length_[a-z]+$/)]);
  });
});

test("a field called description outlives the descriptions, and types stay", async () => {
  expect((await edited("strip-descriptions", SPEC)).text).toMatch(/- `description` \(body, string\)\n/);
  expect((await edited("strip-descriptions", PROSE)).text).toContain("- `bow_count` (integer, optional):\n");
});

test("deleting errors spares a limit and a number that is no status", async () => {
  const { text } = await edited("delete-errors", PROSE);
  expect(text).toMatch(/60 requests per minute[\s\S]*500 ribbons/);
  expect(text).not.toMatch(/429|\| Status/);
});

test("a contradiction stands on a second page, which the entry links to", async () => {
  const { docs } = await edited("contradict", PROSE);
  expect(docs[1].text).toContain("300 requests per minute");
  expect(docs[0].text).toBe(`${PROSE.text}\n- [Usage notes](${docs[1].url})\n`);
  expect((await edited("contradict", SPEC)).planted).toContain("`X-Access-Key`");
});

test("a stale example changes, and its reference does not", async () => {
  expect((await edited("stale-example", PROSE)).text).toBe(
    PROSE.text.replace('{"tail_length"', '{"tail_length_value"'),
  );
  const { content } = JSON.parse((await edited("stale-example", SPEC)).docs[0].source).paths["/reels"].post.requestBody;
  expect(content["application/json"]).toMatchObject({
    example: { line_kind_value: "flax" },
    schema: { required: ["line_kind"] },
  });
});

test("reordering keeps every line", async () => {
  for (const doc of [SPEC, SCHEMA]) {
    const { text } = await edited("reorder", doc);
    const lines = (each) => each.split("\n").filter(Boolean).sort();
    expect(text).not.toBe(doc.text);
    expect(lines(text)).toEqual(lines(doc.text));
  }
});

test("a schema loses its descriptions, or its results", async () => {
  expect((await edited("strip-descriptions", SCHEMA)).text).toContain("{\n  kite(tail_length: Int!): Kite\n}");
  const { text } = await edited("drop-responses", SCHEMA);
  expect(text).toMatch(/in the sky[\s\S]*\): JSON/);
  expect(text).not.toContain("serial_no");
});

test("an edit says when the docs give it nothing to work on", async () => {
  const responses = { 404: { description: "Not Found" } };
  const bare = specDoc({
    openapi: "3.0.0",
    info: { title: "API" },
    paths: { "/": { get: { summary: "Ping", responses } } },
  });
  const outcomes = await Promise.all(EDITS.map(({ name }) => edited(name, bare)));
  expect(EDITS.filter((_, at) => typeof outcomes[at] !== "string").map(({ name }) => name)).toEqual(["reformat"]);
});
