import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cite } from "../../../src/contract/pages/citation.js";
import { readAccount } from "../../../src/contract/read.js";
import { judgeKey, keyOf } from "../../../src/contract/validity/key.js";
import { writeRequest } from "../../../src/contract/validity/write.js";
import { grade } from "../../../src/graders/grade.js";
import { taskSetSchema } from "../../../src/records/task.js";
import { buildTaskSet } from "../../../src/tasks/build.js";
import { taskFault } from "../../../src/tasks/check.js";
import { Masker, maskDocs } from "../../../src/tasks/masks/apply.js";
import { keysOf } from "../../../src/tasks/masks/names.js";
import { twinsOf } from "../../../src/tasks/masks/twins.js";
import { json, ref, specDoc } from "../../contract/openapi/support.js";
import { docsOf } from "../docs.js";
import { schemaPage } from "../operations/pages.js";

const text = { type: "string" };
const object = (properties, required = []) => ({ type: "object", properties, required });
const responses = { 200: { description: "Done." } };
const outcome = (task, answer) => grade(task, `ANSWER: ${answer}`).outcome;
const untagged = (masked) => masked.replace(/[_-][a-z]\d[a-z]\b/gi, "§");

function ferries({ resource = "crossings", field = "deck_name", inner = "seatCount", header = "X-Ferry-Key" } = {}) {
  const kinds = { type: "string", enum: ["foot_passenger", "car"] };
  const post = { summary: "Book a crossing", requestBody: { required: true, ...json(ref("Booking")) }, responses };
  const parameters = [{ name: "page_size", in: "query", description: "Items per page.", schema: { type: "integer" } }];
  const report = { name: "report", in: "path", required: true, schema: { type: "string", enum: ["tides", "winds"] } };
  return specDoc({
    servers: [{ url: "https://api.ferry.test/harbour/v2" }],
    security: [{ key: [] }],
    paths: {
      [`/${resource}`]: { post, get: { summary: "List crossings", parameters, responses } },
      "/tides": {
        get: { summary: "List tides", parameters: [{ name: "quay", in: "query", schema: text }], responses },
      },
      "/reports/{report}": { get: { summary: "Fetch a report", parameters: [report], responses } },
    },
    components: {
      securitySchemes: { key: { type: "apiKey", in: "header", name: header } },
      schemas: {
        Booking: object(
          { [field]: text, note: text, kind: kinds, party: object({ [inner]: { type: "integer" } }, [inner]) },
          [field, "party"],
        ),
      },
    },
  });
}

/** The twin of a request to book a crossing with these values. */
async function booking(values, question = "Book a crossing.") {
  const docs = [ferries()];
  const account = await readAccount("Ferry", docs, {});
  const { tasks } = await buildTaskSet("Ferry", docs, { account });
  const built = tasks.find(({ id }) => id.startsWith("request:POST"));
  const given = Object.entries(values).map(([name, value]) => ({ in: "body", name, value }));
  const operation = account.operations.find(({ method }) => method === "POST");
  const key = keyOf(account, operation, given);
  const task = { ...built, question, expected: { ...[built.expected].flat()[0], key }, reference: writeRequest(key) };
  const { twins, masks } = twinsOf(account, docs, [task], 1);
  return { task, twin: twins[0], mask: new Masker(masks).mask };
}

describe("a request's twin", () => {
  test("masks the route, the credential and fields at any depth, and asks the same", async () => {
    const { task, twin } = await booking({ deck_name: "Sun" });
    expect(twin).toMatchObject({ id: `${task.id}~masked`, twinOf: task.id, kind: "request", template: task.template });
    expect(twin.question).toBe(task.question);
    for (const part of ["api.ferry.test/harbour§/v2/crossings§", "X-Ferry-Key§:", '"deck_name§":"Sun"', "seatCount§"]) {
      expect(untagged(twin.reference)).toContain(part);
    }
  });

  test("fails an answer that lacks or miscopies any one tag", async () => {
    const { twin } = await booking({ deck_name: "Sun", kind: "foot_passenger" });
    const tags = [...twin.reference.matchAll(/[_-][a-z]\d[a-z]\b/gi)].map(([tag]) => tag);
    expect(tags.length).toBeGreaterThanOrEqual(6);
    for (const tag of tags) {
      for (const given of ["", `${tag[0]}a1a`])
        expect(outcome(twin, twin.reference.replace(tag, given)), tag).toBe("fail");
    }
  });

  test("masks an allowed value in the question and the key", async () => {
    const { twin, mask } = await booking({ kind: "foot_passenger" }, "Book crossings for a foot_passenger.");
    expect(twin.question).toBe(`Book crossings for a ${mask("foot_passenger")}.`);
    expect(keysOf(twin)[0].values[0].value).toBe(mask("foot_passenger"));
    expect(mask("foot_passenger")).not.toBe("foot_passenger");
  });

  test("leaves a goal's own value", async () => {
    const note = "https://example.com/crossings/today";
    const { task, twin } = await booking({ note }, `Book one, with the note "${note}".`);
    expect(twin.question).toBe(task.question);
    expect(twin.reference).toContain(`"${note}"`);
  });

  test("does not exist where a value holds a name among other text", async () => {
    expect((await booking({ note: "deck_name,asc" })).twin).toBeUndefined();
  });

  test("does not exist where the goal itself names a field that would be masked", async () => {
    const values = { "party.quay": 2 };
    const { twin, mask } = await booking(values);
    expect([mask("quay") === "quay", twin === undefined]).toEqual([false, false]);
    expect((await booking(values, "Book a crossing for a party whose entry called quay is 2.")).twin).toBeUndefined();
    expect((await booking(values, "Book a crossing for a party of 2.")).twin).toBeDefined();
  });

  test("leaves a segment that also fills a path parameter", async () => {
    const names = (await buildTaskSet("Ferry", [ferries()])).masks.map(([name]) => name);
    expect(names).toContain("/reports");
    expect(names).not.toContain("/tides");
  });

  test("leaves a word that a variable completes", async () => {
    const servers = [{ url: "https://api.ferry.test/v{number}", variables: { number: { default: "10" } } }];
    const docs = [specDoc({ servers, paths: { "/tides": { get: { summary: "List tides", responses } } } })];
    const { masks, twins } = await buildTaskSet("Ferry", docs);
    expect(masks.map(([name]) => name)).not.toContain("/v");
    expect(twins.map(({ reference }) => untagged(reference)).join()).toContain("/v10/tides§");
  });

  test("masks GraphQL's fields and arguments", async () => {
    const page = schemaPage(`type Query {\n  "List the ferries."\n  allFerries(homePort: String!): [String]\n}`);
    const { twins } = await buildTaskSet("Ferry", [page]);
    expect(untagged(twins[0].reference)).toMatch(/allFerries§\(homePort§:/);
  });

  test("is valid under the contract that the masked prose gives", async () => {
    const docs = docsOf(`# Ferry API

The base URL is \`https://api.ferry.test/harbour\`. Send your API key in the \`X-Ferry-Key\` header.

## Create a crossing

\`POST /crossings\`

| Name | Type | Required | Description |
| - | - | - | - |
| deck\\_name | string | yes | The deck |

\`\`\`sh
curl https://api.ferry.test/harbour/crossings -H 'x-ferry-key: KEY' --json '{"deck_name": "Sun"}'
\`\`\`
`);
    const { twins, masks } = await buildTaskSet("Ferry", docs);
    const { reference } = twins.find(({ kind }) => kind === "request");
    expect(untagged(reference)).toContain("deck_name§");
    const reread = await readAccount("Ferry", maskDocs(docs, masks), {});
    const key = keyOf(reread, reread.operations[0], []);
    expect(judgeKey(key, reference).passed).toBe(true);
    expect(judgeKey(key, untagged(reference).replaceAll("§", "")).passed).toBe(false);
  });
});

describe("a fact's twin", () => {
  const account = { api: "Ferry", servers: [], ways: [], operations: [], definitions: {} };
  const [doc] = docsOf("The limit on a page is set by `per_page` or `limit`, for a client_id. It is 20.");
  function twinsFor(truth, question = "Which parameter sets the size?") {
    const citation = cite(doc, { start: 0, end: doc.text.length });
    const reference = String([truth.expected].flat()[0]);
    const task = {
      id: "a",
      kind: "detail",
      template: "a",
      source: "prose",
      strict: true,
      question,
      reference,
      citation,
    };
    return twinsOf(account, [doc], [{ ...task, ...truth }], 1);
  }

  test("expects the masked name", () => {
    const { twins, masks } = twinsFor({ grader: "name", expected: "per_page" });
    expect(twins).toMatchObject([{ expected: masks[0][1], reference: masks[0][1] }]);
  });

  test.each([
    ["a number", { grader: "number", expected: 20 }],
    ["a common word", { grader: "name", expected: "limit" }],
    ["a standard name", { grader: "name", expected: "client_id" }],
    ["a second right name that stays", { grader: "name", expected: ["per_page", "limit"] }],
    ["a name that the question gives", { grader: "name", expected: "per_page" }, "Is it per_page?"],
  ])("does not exist for %s", (_, truth, question) => {
    expect(twinsFor(truth, question)).toMatchObject({ twins: [], masks: [] });
  });
});

test("every twin stands on the masked docs, passes its reference and fails its original's", async () => {
  const names = fc.record({
    resource: fc.constantFrom("crossings", "boat-trips", "DayTrips", "trip_legs", "message", "Trips.json"),
    field: fc.constantFrom("deck_name", "deckName", "deck-name", "name", "constructor", "decks[]"),
    inner: fc.constantFrom("seatCount", "seats", "trip_legs", "type"),
    header: fc.constantFrom("X-Ferry-Key", "ferry_key", "Authorization", "apikey"),
  });
  await fc.assert(
    fc.asyncProperty(names, async (given) => {
      const docs = [ferries(given)];
      const { tasks, twins, masks } = taskSetSchema.parse(await buildTaskSet("Ferry", docs));
      const masked = maskDocs(docs, masks);
      const isRequest = ({ kind }) => kind === "request";
      expect(twins.filter(isRequest).map(({ twinOf }) => twinOf)).toEqual(tasks.filter(isRequest).map(({ id }) => id));
      for (const twin of twins) {
        const original = tasks.find(({ id }) => id === twin.twinOf);
        expect(taskFault(masked, twin)).toBeUndefined();
        expect([outcome(twin, twin.reference), outcome(twin, original.reference)]).toEqual(["pass", "fail"]);
        for (const key of keysOf(twin)) expect(judgeKey(key, writeRequest(key)).passed).toBe(true);
      }
    }),
    { numRuns: 12 },
  );
});
