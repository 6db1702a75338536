import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { toOpenapi } from "../../../src/contract/openapi/export.js";
import { readAccount } from "../../../src/contract/read.js";
import { judge } from "../../../src/contract/validity/judge.js";
import { describeShared, sharedPath } from "../../support/shared.js";
import { json, ref, specDoc } from "./support.js";

const read = (spec) => readAccount("Acme", [specDoc(spec)]);
const outcomes = (account, answers) => answers.map((answer) => judge(account, answer).outcome);

const SHOP = {
  servers: [{ url: "https://{region}.shop.test/v1", variables: { region: { default: "eu", enum: ["eu", "us"] } } }],
  security: [{ id: [], secret: [] }, { token: [] }],
  components: {
    securitySchemes: {
      id: { type: "apiKey", in: "header", name: "X-Id" },
      secret: { type: "apiKey", in: "query", name: "secret" },
      token: { type: "http", scheme: "bearer" },
    },
    schemas: { Box: { required: ["size"], properties: { size: { type: "integer" }, inner: ref("Box") } } },
  },
  paths: {
    "/boxes": { post: { summary: "Add a box", requestBody: { required: true, ...json(ref("Box")) } } },
    "/boxes?kind=big": { get: {} },
    "/boxes?kind=small": { get: {} },
    "/files/{+path}": { get: { security: [], servers: [{ url: "https://files.shop.test" }] } },
  },
};

it("gives the same verdicts when it is read back", async () => {
  const box = (body, more = "-H 'Authorization: Bearer T'") =>
    `curl https://us.shop.test/v1/boxes ${more} --json '${body}'`;
  const pass = [
    box('{"size": 1, "inner": {"size": 2}}'),
    "curl 'https://eu.shop.test/v1/boxes?kind=small&secret=s' -H 'X-Id: 1'",
    "curl https://files.shop.test/files/a/b",
  ];
  const fail = [
    box('{"size": 1, "inner": {}}'),
    box('{"size": 1, "colour": "red"}'),
    box('{"size": 1}', "-H 'X-Id: 1'"),
    "curl 'https://eu.shop.test/v1/boxes?kind=huge&secret=s' -H 'X-Id: 1'",
    "curl https://eu.shop.test/v1/files/a",
  ];
  const account = await read(SHOP);
  const exported = toOpenapi(account);
  expect(exported.openapi).toBe("3.1.0");
  for (const each of [account, await read(exported)]) {
    expect(outcomes(each, [...pass, ...fail])).toEqual([...pass.map(() => "pass"), ...fail.map(() => "fail")]);
  }
});

it("is of version 3.2 where a method needs it", async () => {
  const exported = toOpenapi(await read({ paths: { "/a": { additionalOperations: { COPY: {} } } } }));
  expect(exported).toMatchObject({ openapi: "3.2.0", paths: { "/a": { additionalOperations: { COPY: {} } } } });
});

it("marks what is unconfirmed or unread, and leaves open lists open", async () => {
  const account = await read(SHOP);
  const [listed, , post] = account.operations.toSorted((a, b) => a.method.localeCompare(b.method));
  Object.assign(post.forms[0], { confirmedBy: null, complete: { query: false, body: false } });
  for (const part of [account.servers[0], account.ways[1]]) part.confirmedBy = null;
  listed.forms = [];
  const exported = toOpenapi(account);
  const mark = { "x-doclift-unconfirmed": true };
  expect(exported).toMatchObject({
    servers: [mark],
    components: { securitySchemes: { token: mark } },
    paths: { "/boxes": { post: mark }, [listed.path]: { get: { "x-doclift-unread": true } } },
  });
  const again = (await read(exported)).operations.find(({ id }) => id === post.id);
  expect(again.forms[0].complete).toEqual({ query: false, body: false });
});

describeShared("real specs", () => {
  it.each(["asana", "calendar"])("%s keeps its operations and its verdicts", async (name) => {
    const file = (path) => readFileSync(sharedPath("data/wapiibench", name, path), "utf8");
    const answers = file("requests.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).answer);
    const account = await read(file("site/openapi.yaml"));
    const again = await read(toOpenapi(account));
    expect(again.operations.map(({ id }) => id)).toEqual(account.operations.map(({ id }) => id));
    expect(outcomes(again, answers)).toEqual(outcomes(account, answers));
    expect(new Set(outcomes(again, answers))).toEqual(new Set(["pass", "fail"]));
  });
});
