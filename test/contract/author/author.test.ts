import { beforeAll, expect, test } from "vitest";
import { buildContract, fetchDocs, judgeRequest, makeTasks } from "../../../src/index.js";
import { serveRoutes } from "../../support/site.js";
import { tempWorkspace } from "../../support/workspace.js";
import { BASE, PAGE, SIGNED, standIn } from "./docs.js";

let page = PAGE;
let site;
beforeAll(async () => {
  site = await serveRoutes({ "/api.md": () => page });
});

async function read(alter, options = {}, settings = undefined) {
  const workspace = tempWorkspace(settings);
  const fetch = () => fetchDocs(workspace, { url: `${site.url}api.md`, api: "Pontoon" });
  const corpus = await fetch();
  const author = standIn(alter);
  const run = await buildContract(workspace, corpus, { author, ...options });
  const ids = async () => (await makeTasks(workspace, corpus)).tasks.map(({ id }) => id);
  return { ...run, workspace, corpus, author, fetch, ids, reasons: run.contract.rejected.map(({ reason }) => reason) };
}

const reserve = (url, fields = '"vessel_name":"Puffin","stay_nights":3') => `curl "${url}" --json '{${fields}}'`;
const on = (step, operation, change) => (reply, at) =>
  at.step === step && at.operation === operation ? change(reply, at) : undefined;
const RESERVE = "request:POST:/rest/v3/{}/moorings";

test("an author's contract takes every request that the docs allow, and no other", async () => {
  const { contract, reasons } = await read();
  expect(reasons).toEqual([]);
  const cases = {
    pass: [
      reserve(`${BASE}/moorings?${SIGNED}`),
      reserve(`https://api.pontoon.example/rest/my-harbour/moorings?${SIGNED}`),
      reserve(`https://api.pontoon.example/rest/v2/$HARBOUR/legacy/reserve?${SIGNED}`),
      `curl ${BASE}/tides/9`,
    ],
    fail: [
      reserve(`https://api.pontoon.example/moorings?${SIGNED}`),
      reserve(`https://api.pontoon.example/rest/v1/harbour-17/moorings?${SIGNED}`),
      reserve(`${BASE}/moorings?keyId=K`),
      `${reserve(`${BASE}/moorings`)} -H "Authorization: Bearer $TOKEN"`,
      reserve(`${BASE}/moorings?${SIGNED}`, '"vessel_name":"Puffin","stay_nights":29'),
      reserve(`${BASE}/moorings?${SIGNED}`, '"stay_nights":3'),
      `curl "${BASE}/tides/9?look_ahead=15"`,
      `curl "${BASE}/boats?${SIGNED}"`,
    ],
  };
  for (const [want, answers] of Object.entries(cases)) {
    expect(answers.filter((answer) => judgeRequest(contract, answer).outcome !== want)).toEqual([]);
  }
});

test("its goals and details become confirmed tasks, and reading the same docs again calls nothing", async () => {
  const { workspace, corpus, contract, author, fetch } = await read();
  expect(contract.operations.map(({ forms }) => forms.map(({ confirmedBy }) => confirmedBy))).toEqual([
    ["reading"],
    ["reading"],
    ["example", "reading"],
  ]);
  const { tasks } = await makeTasks(workspace, corpus);
  expect(
    tasks
      .map(({ kind }) => kind)
      .filter((kind) => kind !== "trap")
      .sort(),
  ).toEqual(["detail", "detail", "fact", "request", "request", "request"]);
  expect(tasks.every(({ confirmed }) => confirmed)).toBe(true);
  const calls = author.asked.length;
  const again = await buildContract(workspace, await fetch(), { author });
  expect([again.contract.id, author.asked.length]).toEqual([contract.id, calls]);
});

test("a confirmer sees the goal, and neither the forms nor the right answers", async () => {
  const { author } = await read();
  const { prompt } = author.asked.find(({ step, operation }) => step === "confirm" && operation === "POST /moorings");
  expect(prompt.question).toContain("Gannet");
  expect(prompt.question).not.toMatch(/vessel_name|stay_nights|legacy/);
});

test.each([
  ["prose", () => "I would rather not.", /no JSON object/],
  ["an object of another kind", () => ({ error: "overloaded" }), /not of the form asked for \(forms/],
  ["another shape", () => ({ forms: "all" }), /not of the form asked for \(forms/],
  [
    "an invented quote",
    (reply) => void Object.assign(reply.forms[1], { quote: "Anything goes" }),
    /"Anything goes" is not in the passages/,
  ],
  [
    "an invented field",
    (reply) => void reply.forms[0].body.schema.required.push("captain"),
    /"captain" is not in the passages/,
  ],
  ["an invented way", (reply) => void reply.forms[0].access.ways.push("bearer"), /no way "bearer"/],
  [
    "a goal that names a field",
    (reply) => void Object.assign(reply.goal, { text: "Set vessel_name to Gannet for 5 nights." }),
    /names "vessel_name"/,
  ],
  [
    "a goal that hides a value",
    (reply) => void Object.assign(reply.goal, { text: "Reserve a mooring for Gannet." }),
    /does not give the value 5/,
  ],
  [
    "a request that misses its goal",
    (reply) => void Object.assign(reply.goal.values[1], { value: 6 }),
    /own request does not meet it/,
  ],
])("a reply with %s is asked for once more, then rejected with its reason", async (_, change, reason) => {
  const { reasons, author, ids } = await read(on("operation", "POST /moorings", change));
  expect(reasons).toEqual([expect.stringMatching(reason)]);
  const tries = author.asked.filter(({ step, operation }) => step === "operation" && operation === "POST /moorings");
  expect(tries.map(({ again }) => again)).toEqual([false, true]);
  expect(await ids()).not.toContain(RESERVE);
});

test("a second try that is right stands", async () => {
  const { reasons, ids } = await read(on("operation", "POST /moorings", (_, { again }) => (again ? undefined : "{")));
  expect(reasons).toEqual([]);
  expect(await ids()).toContain(RESERVE);
});

test("a bound or a list of values that the passages do not give fails no request", async () => {
  const { contract } = await read(
    on(
      "operation",
      "GET /tides/{station}",
      ({ forms }) => void Object.assign(forms[0].parameters[0].schema, { maximum: 7, enum: [3, 77] }),
    ),
  );
  expect(judgeRequest(contract, `curl "${BASE}/tides/9?look_ahead=10"`).outcome).toBe("pass");
});

test("where a second reading requires more, only a request without that input has no verdict", async () => {
  const { contract } = await read(
    on("confirm", "GET /tides/{station}", (reply) => void reply.required.push("look_ahead")),
  );
  const outcomes = ["", "?look_ahead=3", "?look_ahead=99"].map(
    (query) => judgeRequest(contract, `curl "${BASE}/tides/9${query}"`).outcome,
  );
  expect(outcomes).toEqual(["unknown", "pass", "fail"]);
});

test("where the docs are silent on access, a second reading that sends no credential settles it", async () => {
  const silent = (reply, { step }) => void (step === "operation" && Object.assign(reply.forms[0], { access: null }));
  const { contract } = await read(silent);
  const answers = [`curl ${BASE}/tides/9`, reserve(`${BASE}/moorings`)];
  expect(answers.map((answer) => judgeRequest(contract, answer).outcome)).toEqual(["pass", "unknown"]);
});

test("a second reading that sends some other credential does not show that none is needed", async () => {
  const { contract } = await read((reply, { step }) => {
    if (step === "operation") reply.forms[0].access = null;
    if (step === "confirm") reply.least = reply.least.map((request) => `${request} -H 'Authorization: Bearer KEY'`);
  });
  expect(judgeRequest(contract, `curl ${BASE}/tides/9`).outcome).toBe("unknown");
});

test("an example does not outweigh a second reading that allows more", async () => {
  const widen = (reply) => void reply.least.push(reserve(`${BASE}/moorings?${SIGNED}`, '"stay_nights":3'));
  const exemplified = ({ contract }) =>
    contract.operations.find(({ method }) => method === "POST").forms[0].confirmedBy;
  expect(exemplified(await read())).toBe("example");
  expect(exemplified(await read(on("confirm", "POST /moorings", widen)))).toBeNull();
});

test("a detail may name a field with a parent that the passages give elsewhere, and with no other", async () => {
  const naming = (parent) =>
    on("operation", "POST /moorings", ({ details }) => void details[0].answers.push(`${parent}.stay_nights`));
  expect((await read(naming("vessel_name"))).reasons).toEqual([]);
  expect((await read(naming("itinerary"))).reasons).toEqual([expect.stringContaining('"itinerary" is not in')]);
});

test("where a second reading allows more, the operation gives no task and no verdict", async () => {
  const widen = (reply) => void reply.least.push(`curl "${BASE}/tides/1?units=m"`);
  const { contract, reasons, ids } = await read(on("confirm", "GET /tides/{station}", widen));
  expect(reasons).toEqual([expect.stringMatching(/allows a request that the first does not/)]);
  expect(judgeRequest(contract, `curl "${BASE}/tides/9?look_ahead=99"`).outcome).toBe("unknown");
  expect((await ids()).filter((id) => id.startsWith("request:GET"))).toEqual([]);
});

test("a goal or a detail that a second reader answers otherwise gives no task", async () => {
  const { ids } = await read(
    on("confirm", "POST /moorings", (reply) => void Object.assign(reply, { request: null, answers: ["vessel_name"] })),
  );
  expect((await ids()).filter((id) => id.includes("POST"))).toEqual([]);
});

test("an invented server or fact is rejected, and a garbled general reading leaves the rules in place", async () => {
  const invented = await read((reply, { step }) => {
    if (step !== "general") return;
    reply.servers.push({ ...reply.servers[0], url: "https://eu.pontoon.example/rest" });
    reply.facts[0].answers[0].requests = 900;
  });
  expect(invented.reasons.join("\n")).toMatch(/do not give "eu.pontoon.example"[\s\S]*does not support the value/);
  expect([invented.contract.servers.length, invented.contract.facts]).toEqual([1, []]);
  const garbled = await read((_, { step }) => (step === "general" ? "???" : undefined));
  expect([garbled.contract.author, garbled.reasons[0]]).toEqual([null, expect.stringMatching(/no JSON object/)]);
});

test("an operation that was not read gives unknown, until it is named", async () => {
  const { contract, workspace, corpus, author } = await read(undefined, { operations: 0 });
  const answer = `curl "${BASE}/tides/9?look_ahead=15"`;
  expect(judgeRequest(contract, answer).outcome).toBe("unknown");
  await buildContract(workspace, corpus, { author, operations: 0, named: ["GET /tides/9"] });
  expect(judgeRequest((await buildContract(workspace, corpus)).contract, answer).outcome).toBe("fail");
  await expect(buildContract(workspace, corpus, { author, named: ["launch"] })).rejects.toThrow(
    /no operation "launch"/,
  );
});

test("after an edit, only the prompts that show it are asked again", async () => {
  const { workspace, author, fetch } = await read();
  author.asked.length = 0;
  page = PAGE.replace("The boat", "The name of the boat");
  await buildContract(workspace, await fetch(), { author }).finally(() => {
    page = PAGE;
  });
  expect(new Set(author.asked.map(({ step, operation }) => operation ?? step))).toEqual(
    new Set(["general", "needs", "confirm-needs", "POST /moorings"]),
  );
});

test("a dry run calls nothing and counts the calls, and a cost limit stops them with nothing lost", async () => {
  const settings = { models: { "stand-in": { prices: { input: 1000, output: 1000 }, maxOutputTokens: 100 } } };
  const { estimate, author, workspace, corpus } = await read(undefined, { dryRun: true, operations: 3 }, settings);
  expect([estimate.calls, author.asked.length]).toEqual([11, 0]);
  await expect(buildContract(workspace, corpus, { author, maxCost: 6 })).rejects.toThrow(/past the limit/);
  const before = author.asked.length;
  expect([before > 0, before * 1.1 <= 6]).toEqual([true, true]);
  const { authoring } = await buildContract(workspace, corpus, { author });
  expect([before + authoring.asked, author.asked.length]).toEqual([11, 11]);
  expect(estimate.mostCost).toBeGreaterThan(11 * 1.1);
});

test("a way that only one operation's passages give counts once the second reading uses it", async () => {
  const answer = `curl -X DELETE "${BASE}/moorings/1" -H "X-Harbourmaster: $PIN"`;
  const way = {
    id: "pin",
    credentials: [{ in: "header", name: "X-Harbourmaster" }],
    quotes: ["Staff may send the `X-Harbourmaster` header"],
  };
  const verdict = async (isUsed) => {
    const { contract } = await read((reply, { step, operation }) => {
      if (operation !== "DELETE /moorings/{id}") return;
      if (step === "operation") Object.assign(reply, { ways: [way] }).forms[0].access.ways.push("pin");
      else if (isUsed) reply.least.push(answer);
    });
    return judgeRequest(contract, answer).outcome;
  };
  expect([await verdict(false), await verdict(true)]).toEqual(["unknown", "pass"]);
});

test("a reply that gives a fact twice does not confirm itself", async () => {
  let readings = 0;
  const { contract } = await read((reply, { step }) => {
    if (step === "general") reply.facts = readings++ === 0 ? [...reply.facts, ...reply.facts] : [];
  });
  expect(contract.facts).toMatchObject([{ template: "rate-limit", confirmedBy: null }]);
});

test.each([
  [{ in: "header", name: "X-Invented", scheme: "Sign" }, /"X-Invented" is not in the passages/],
  [{ in: "query" }, /has no name/],
])("a credential %j is rejected", async (credential, reason) => {
  const { reasons, contract } = await read((reply, { step }) => {
    if (step === "general") reply.ways.push({ ...reply.ways[0], id: "other", credentials: [credential] });
  });
  expect([reasons[0], contract.ways.length]).toEqual([expect.stringMatching(reason), 1]);
});

test("a reply may follow its reasoning, or quote the tag that ends it", async () => {
  const thinking = await read((reply) => `<think>{id} is a slot</think>${JSON.stringify(reply)}`);
  const quoting = await read((reply) => ({ ...reply, conventions: "Replies may hold </think>." }));
  expect([thinking.reasons, quoting.reasons]).toEqual([[], []]);
});

test("a reply that was cut off stands until the output limit is raised", async () => {
  const { workspace, corpus, author } = await read(undefined, { dryRun: true });
  await buildContract(workspace, corpus, { author: { ...author, ask: () => ({ reply: "{", stop: "length" }) } });
  expect((await buildContract(workspace, corpus, { author })).contract.author).toBeNull();
  const settings = { ...workspace.settings, models: { "stand-in": { maxOutputTokens: 9000 } } };
  expect((await buildContract({ ...workspace, settings }, corpus, { author })).contract.author).toBe("stand-in");
  expect((await buildContract(workspace, corpus, { author })).authoring.asked).toBe(0);
});

test("once a call has failed, none that waited for money is made", async () => {
  const prices = { input: 0, output: 1e6 };
  const settings = { models: { "stand-in": { prices, maxOutputTokens: 25 } } };
  const { workspace, corpus, author } = await read(undefined, { dryRun: true }, settings);
  let calls = 0;
  // Each call sets aside 100, so one runs at a time. The second fails and costs nothing.
  const ask = (prompt) => ({
    reply: ++calls === 1 ? author.ask(prompt).reply : undefined,
    usage: { input: 0, output: 0 },
  });
  await expect(buildContract(workspace, corpus, { author: { ...author, ask }, maxCost: 150 })).rejects.toThrow(
    /failed/,
  );
  expect(calls).toBe(2);
});
