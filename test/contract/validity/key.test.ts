import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readCommand } from "../../../src/contract/request/shell.js";
import { judge } from "../../../src/contract/validity/judge.js";
import { judgeKey, keyOf } from "../../../src/contract/validity/key.js";
import { writeRequest } from "../../../src/contract/validity/write.js";
import { keySchema } from "../../../src/records/form.js";
import { account, bearer, confirmed, form, HOST, json, object, operation, parameter, taking, way } from "./accounts.js";

const [text, integer] = [{ type: "string" }, { type: "integer" }];
const value = (place, name, given) => ({ in: place, name, value: given });
const firstKey = (contract, values) => keyOf(contract, contract.operations[0], values);

function verdicts(name, key, cases) {
  describe(name, () => {
    test.each([[writeRequest(key)], ...cases])("%s", (answer, wanted = "is valid") => {
      expect(judgeKey(key, answer)).toMatchObject({
        passed: wanted === "is valid",
        reason: expect.stringContaining(wanted),
      });
    });
  });
}

test("a key holds only what judges its operation", () => {
  const body = json(object({ description: { $ref: "#/$defs/Note", description: "Long prose", examples: ["x"] } }));
  const contract = account(
    [
      form("POST /boats/{id}", { ...body, ...taking("bearer") }),
      form("POST /boats/search"),
      form("POST /piers"),
      form("GET /boats/all"),
    ],
    {
      ways: [bearer, way("other", { in: "header", name: "X-Key" }), way("key", { in: "query", name: "key" })],
      definitions: { Note: { ...text, description: "Long prose", pattern: "x" }, Unused: text },
    },
  );
  const key = firstKey(contract, []);
  expect(keySchema.parse(key)).toEqual(key);
  expect(key).toMatchObject({
    rivals: [{ method: "POST", path: "/boats/search" }],
    ways: [{ id: "bearer" }, { id: "key" }],
  });
  expect(key.definitions).toEqual({ Note: text });
  expect(JSON.stringify(key)).not.toMatch(/Long prose|examples|citations/);
  expect(key.forms[0].bodies[0].schema.properties).toHaveProperty("description");
});

test("a large key keeps the definitions that its values and required fields need", () => {
  const link = (at) =>
    object({ next: { $ref: `#/$defs/Link${at + 1}` }, [`${"long".repeat(500)}${at}`]: text, n: integer });
  const definitions = Object.fromEntries(
    Array.from({ length: 60 }, (_, at) => [`Link${at}`, at < 59 ? link(at) : text]),
  );
  const root = object({ chain: { $ref: "#/$defs/Link0" }, last: { $ref: "#/$defs/Last" } }, ["last"]);
  const contract = account([form("POST /boats", json(root))], { definitions: { ...definitions, Last: integer } });
  const key = firstKey(contract, [value("body", "chain.n", 3)]);
  expect(JSON.stringify(key).length).toBeLessThan(22_000);
  expect(judgeKey(key, writeRequest(key)).passed).toBe(true);
  expect(judgeKey(key, 'POST /boats\n\n{"last": "x", "chain": {"n": 3}}').reason).toContain("last must be an integer");
  const deep = firstKey(contract, [value("body", `chain.${"next.".repeat(20)}n`, 3)]);
  expect(deep.definitions.Link20).toHaveProperty("properties");
});

const finding = form("GET /boats/{id}", {
  parameters: [
    parameter("tags", { type: "array", items: text }),
    parameter("fare", { type: "number" }),
    parameter("q", text, { alsoIn: ["header"] }),
    parameter("page", integer),
  ],
});

verdicts("a rival", firstKey(account([finding, form("GET /boats/search")]), []), [
  ["GET /boats/{id}"],
  ["GET /boats/search", "The request is GET /boats/search"],
  ["DELETE /boats/7", "the goal needs GET /boats/{id}"],
  ["curl https://barge.example/v2/boats/7", "goes to"],
]);

verdicts(
  "values in the URL",
  firstKey(account([finding]), [
    value("path", "id", 7),
    value("query", "tags", ["a", "b"]),
    value("query", "fare", 2.5),
    value("query", "q", "x & y"),
  ]),
  [
    ["GET /boats/7?tags=b,a&fare=2.50&q=x+%26+y&page=2"],
    ["GET /boats/7?tags[]=a&tags[]=b&fare=2.5\nq: x & y"],
    ["GET /boats/{id}?tags=a,b&fare=2.5&q=x+%26+y", "does not give 7 as the path parameter id"],
    ["GET /boats/7?tags=a&fare=2.5&q=x+%26+y", "query parameter tags"],
    ["GET /boats/7?tags=a,b,c&fare=2.5&q=x+%26+y", "query parameter tags"],
    ["GET /boats/7?tags=a,b&fare=2.5&fare=3&q=x+%26+y", "query parameter fare"],
    ["GET /boats/7?tags=a,b&page=2.5&q=x+%26+y", "page must be an integer"],
  ],
);

const titled = object({ id: integer, items: { type: "array", items: object({ title: text, note: text }) } });
const ordering = operation(
  form("POST /orders/{id}", json(titled)),
  form("POST /legacy/order", { parameters: [parameter("order", integer), parameter("what", text)] }),
);
verdicts(
  "values in the body",
  firstKey(account([ordering]), [value("path", "id", 7), value("body", "items.0.title", "Oar")]),
  [
    ['POST /orders/7\n\n{"items": [{"title": "Oar", "note": "n"}]}'],
    ["POST /legacy/order?order=7&what=Oar"],
    ["POST /legacy/order?order=7&what=Sail", 'does not give "Oar"'],
    ['POST /orders/7\n\n{"items": [{"note": "Oar"}]}', "body field items.0.title"],
    ['POST /orders/7\n\n{"items": [{"title": "<title>"}]}', "body field items.0.title"],
    ['POST /orders/8\n\n{"id": 7, "items": [{"title": "Oar"}]}', "path parameter id"],
    [`curl ${HOST}/v2/orders/7 -d @order.json`, "body field items.0.title"],
  ],
);

const booking = account([
  form(
    "mutation book",
    json(
      object(
        {
          id: text,
          input: object({ seats: integer, deck: { ...text, enum: ["TOP", "LOW"] } }, ["deck"]),
          tags: { type: "array", items: text },
        },
        ["id", "input"],
      ),
    ),
  ),
  form("query boats"),
]);
const declared = "mutation B($id: ID!, $in: In!) { book(id: $id, input: $in) { id } }";
const variables = { id: "7", in: { seats: 2, deck: "TOP" } };
verdicts("GraphQL", firstKey(booking, [value("body", "input.seats", 2)]), [
  [
    '```graphql\nmutation { a: book(id: <id>, input: {seats: 2, deck: TOP}, tags: "x") { post { id }\n post { ... } } }\n```',
  ],
  [`${declared}\n\nVariables:\n${JSON.stringify(variables)}`],
  [`curl "$URL" -d '${JSON.stringify({ query: declared, variables })}'`],
  [JSON.stringify({ query: declared, variables })],
  ['POST /graphql\n\nmutation { book(id: "7", input: {seats: 2, deck: TOP}) { id } }'],
  [declared, "does not give 2 as the argument input.seats"],
  [JSON.stringify({ query: declared, variables: { in: variables.in } }), "argument id is missing"],
  ['query { book(id: "7", input: {seats: 2, deck: TOP}) { id } }', "sends query book"],
  ['mutation { book(id: "7", input: {seats: "2", deck: TOP}) { id } }', "input.seats must be an integer"],
  ['mutation { book(id: "7", input: {seats: 2, deck: "TOP"}) { id } }', "takes no quotes"],
  ['mutation { book(id: "7", fast: true, input: {seats: 2, deck: TOP}) { id } }', "no argument fast"],
  ["mutation { book(id: }", "no request"],
]);

test("the contract judges GraphQL too", () => {
  expect(judge(booking, "{ boats { id } }")).toMatchObject({ outcome: "pass", operation: "query boats" });
  expect(judge(booking, "{ boats { id } piers { id } }")).toMatchObject({ outcome: "fail" });
});

test("only an answer with no request has nothing extracted", () => {
  const key = firstKey(account([finding]), []);
  expect(judgeKey(key, "unknown").extracted).toBeNull();
  expect(judgeKey(key, "PUT /piers").extracted).toBe("PUT /piers");
});

const word = fc.oneof(
  fc.string({ minLength: 1, unit: "grapheme", maxLength: 8 }),
  fc.constantFrom("it's", '"$HOME"', "`id`", "a\\\nb", "@x;y", "50%", "a+b"),
);
/** A schema with a value that fits it. */
const scalar = fc.oneof(
  word.map((each) => [text, each]),
  fc.integer().map((each) => [{ ...integer, exclusiveMinimum: each - 1 }, each]),
  fc.boolean().map((each) => [{ type: "boolean" }, each]),
  fc.constant([{ ...text, enum: ["a", "b"] }, "b"]),
  fc.constant([{ type: "number", exclusiveMinimum: 0, exclusiveMaximum: 1 }, 0.25]),
  fc.constant([{ ...text, minLength: 12 }, "twelve chars"]),
);
const field = fc.oneof(
  scalar,
  fc.constant([{ type: "array", items: integer, minItems: 2 }, [4, 5]]),
  scalar.map(([schema, given]) => [
    { anyOf: [object({ k: schema, r: integer }, ["k", "r"]), { type: "null" }] },
    { k: given },
  ]),
);
const fields = (place, kinds) =>
  fc.array(fc.record({ pair: kinds, required: fc.boolean(), given: fc.boolean() }), { maxLength: 3 }).map((all) =>
    all.map(({ pair: [schema, fitting], ...rest }, at) => ({
      place,
      name: `${place}_${at}`,
      schema,
      fitting,
      ...rest,
    })),
  );
const WAYS = [
  bearer,
  way("basic", { in: "header", name: "Authorization", scheme: "Basic" }),
  way("signed", { in: "query", name: "key" }, { in: "header", name: "X-Signature" }),
  way("cookie", { in: "cookie" }),
  way("body", { in: "body", name: "token" }),
];
const SERVERS = [
  [],
  [{ url: "/api" }],
  [{ url: "{base}/v1" }],
  [{ url: "https://{tenant}.ferry.example/{v}", variables: { v: { values: ["", "v1"] } } }],
];
const keys = fc
  .record({
    id: word,
    query: fields("query", field),
    body: fields("body", field),
    style: fc.constantFrom({}, { style: "deepObject" }, { mediaType: "application/json" }),
    mediaType: fc.constantFrom("application/json", "application/x-www-form-urlencoded", "multipart/form-data", "*/*"),
    taken: fc.constantFrom(...WAYS),
    servers: fc.constantFrom(...SERVERS),
  })
  .map(({ id, query, body, style, mediaType, taken, servers }) => {
    const schema = object(
      Object.fromEntries(body.map((each) => [each.name, each.schema])),
      body.filter((each) => each.required).map((each) => each.name),
    );
    const parameters = query.map((each) => parameter(each.name, each.schema, { required: each.required, ...style }));
    const posting = form("POST /boats/{id}/$trips/{trip}.json", {
      parameters,
      bodies: [{ mediaType, schema }],
      bodyRequired: true,
      ...taking(taken.id),
    });
    const values = [...query, ...body]
      .filter(({ given }) => given)
      .map(({ place, name, fitting }) => value(place, name, fitting));
    const contract = account([posting], { ways: WAYS, servers: servers.map((each) => ({ ...each, ...confirmed })) });
    return firstKey(contract, [value("path", "id", id), ...values]);
  });

test("a written request holds a variable for an Authorization that is only a parameter", () => {
  const parameters = [parameter("Authorization", {}, { in: "header", required: true })];
  const key = firstKey(account([form("GET /boats", { parameters })]), []);
  expect(writeRequest(key)).toBe(`curl ${HOST}/v2/boats -H "Authorization: $TOKEN"`);
  expect(judgeKey(key, `curl ${HOST}/v2/boats`).reason).toBe("The header Authorization is missing.");
});

test("a written request passes its key", () => {
  const passes = (key) => expect(judgeKey(key, writeRequest(key)), writeRequest(key)).toMatchObject({ passed: true });
  fc.assert(
    fc.property(keys, (key) => void passes(key)),
    { seed: 11, numRuns: 150 },
  );
});

test("a shell reads a written request as the judge does", () => {
  const commands = fc.sample(keys, { seed: 12, numRuns: 60 }).map(writeRequest);
  const names = ["BASE_URL", "TENANT", "TRIP", "TOKEN", "USERNAME", "PASSWORD", "KEY", "SIGNATURE", "SESSION"];
  // Here curl is a function that prints its words.
  const script = [
    ...names.map((name) => `${name}='$${name}'`),
    `curl() { printf '%s\\0' curl "$@"; }`,
    ...commands,
  ].join("\n");
  const words = execFileSync("/bin/sh", ["-c", script], { encoding: "utf8", env: {} }).split("\0").slice(0, -1);
  expect(words).toEqual(commands.flatMap((command) => readCommand(command).words));
});
