import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { estimateScan, scanApis } from "../../src/index.js";
import { BASE, PAGE, READINGS, rightReply, SIGNED, standIn } from "../contract/author/docs.js";
import { doclift, docliftJson } from "../support/cli.js";
import { serveRoutes } from "../support/site.js";
import { tempWorkspace } from "../support/workspace.js";

let url;
beforeAll(async () => {
  url = `${(await serveRoutes({ "/api.md": PAGE })).url}api.md`;
});

const RELEASE = "request:DELETE:/rest/v3/{}/moorings/{}";
const OTHER_WAY = `curl -X POST "${BASE}/moorings/8841/release?${SIGNED}"`;
const PERMIT = {
  quote: "A mooring can also be released with `POST /moorings/{id}/release`.",
  forms: [
    {
      method: "POST",
      path: "/moorings/{id}/release",
      quote: "POST /moorings/{id}/release",
      access: { ways: ["signed"] },
    },
  ],
};

const KEYS = [
  ...Object.values(READINGS).flatMap(({ goal, details = [] }) => [
    [goal.text, goal.request],
    ...details.map(({ question, answers }) => [question.replace("{api}", "Pontoon"), answers[0]]),
  ]),
  ["rate limit", "90 per minute"],
];
const rightAnswer = ({ docs, question }) =>
  `ANSWER: ${(docs && KEYS.find(([asked]) => question.includes(asked))?.[1]) ?? "unknown"}`;

/** Reads rightly, but releases a mooring as `answer` does; with `knows`, closed-book too. */
const reader = (answer, knows = false) => ({
  name: "reader",
  ask: (prompt) =>
    prompt.question.includes("Release") && (knows || prompt.docs) ? `ANSWER: ${answer}` : rightAnswer(prompt),
});

async function scan(model, search, options = {}) {
  const workspace = tempWorkspace({ tasks: { traps: 0 } });
  const author = standIn((_, { step }) => (step === "search" ? search() : undefined));
  const again = (more) =>
    scanApis(workspace, [{ api: "Pontoon", url }], { models: [model], author, replicates: 2, ...options, ...more });
  const run = await again();
  const cli = (...args) => docliftJson(workspace.root, args);
  const cells = async () =>
    (
      await cli(
        "sql",
        `SELECT DISTINCT condition, first_outcome, outcome FROM cells WHERE task = '${RELEASE}' ORDER BY 1`,
      )
    ).rows.map(Object.values);
  return {
    workspace,
    run,
    again,
    cli,
    cells,
    searches: () => author.asked.filter(({ step }) => step === "search").length,
  };
}

test("a passage that permits a failed answer widens the key, and the old verdict stays on record", async () => {
  const { workspace, cli, cells, again, searches } = await scan(reader(OTHER_WAY), () => PERMIT);
  expect(await cells()).toEqual([
    ["closed", "fail", "fail"],
    ["open", "fail", "pass"],
  ]);
  expect((await cli("scores")).apis).toMatchObject([{ status: "scored", comprehension: 100 }]);
  const file = join(workspace.root, "requests.jsonl");
  writeFileSync(file, JSON.stringify({ answer: OTHER_WAY }));
  expect((await cli("contract", "Pontoon", "--check", file)).results).toMatchObject([{ outcome: "pass" }]);
  expect([(await again()).scanned[0].newBecause, searches()]).toEqual([null, 1]);
  expect((await cli("regrade")).changed).toBe(0);
  expect((await doclift(workspace.root, ["check"])).code).toBe(0);
});

test.each(["unknown", "I would rather not say."])("no passage is sought for the reply %j", async (answer) => {
  const { cells, searches } = await scan(reader(answer), () => PERMIT);
  expect([(await cells()).at(-1), searches()]).toEqual([["open", "fail", "fail"], 0]);
});

test("closed-book answers are regraded too, so the task may turn out known, and its twin is then asked", async () => {
  const { cli, cells } = await scan(reader(OTHER_WAY, true), () => PERMIT);
  expect((await cells()).map((row) => row.at(-1))).toEqual(["pass", "pass"]);
  expect((await cli("scores")).apis).toMatchObject([{ known: 1, twins: 1, unknown: 0 }]);
});

test.each([
  ["finds nothing", OTHER_WAY, { quote: null }],
  ["invents its quote", OTHER_WAY, { ...PERMIT, quote: "Any method will do." }],
  ["permits a route, and the answer has the wrong id", OTHER_WAY.replace("8841", "1"), PERMIT],
])("where the author %s, the failure counts", async (_, answer, reply) => {
  const { cli, cells } = await scan(reader(answer), () => reply);
  expect((await cells()).at(-1)).toEqual(["open", "fail", "fail"]);
  expect((await cli("scores")).apis[0].comprehension).toBeCloseTo((100 * 7) / 9);
});

test("until the author has searched, the API has no score", async () => {
  let isDown = true;
  const { run, cli, again } = await scan(reader(OTHER_WAY), () => {
    if (isDown) throw new Error("The line is down.");
    return { quote: null };
  });
  expect(run.stopped).toMatchObject({ cause: "provider", message: expect.stringContaining("The line is down.") });
  expect((await cli("scores")).apis).toMatchObject([
    { status: "indeterminate", reason: expect.stringContaining("2 failed cells") },
  ]);
  isDown = false;
  await again();
  expect((await cli("scores")).apis[0].status).toBe("scored");
});

test("the author is the one named, else the settings', else the strongest of the upper tiers, else none", async () => {
  const authorOf = async (settings, options) => {
    const { apis } = await estimateScan(tempWorkspace(settings), [{ api: "Pontoon", url }], options);
    return apis[0].estimates.map(({ model }) => model).filter((model) => model.endsWith("(author)"));
  };
  const models = ["exchange:a", "exchange:b", "exchange:c"];
  const tiers = { small: "exchange:a", middle: "exchange:b", frontier: "exchange:c" };
  expect(await authorOf({ tiers, author: "exchange:s" }, { models, author: "exchange:n" })).toEqual([
    "exchange:n (author)",
  ]);
  expect(await authorOf({ tiers, author: "exchange:s" }, { models })).toEqual(["exchange:s (author)"]);
  expect(await authorOf({ tiers }, { models })).toEqual(["exchange:c (author)"]);
  expect(await authorOf({ tiers }, { models: models.slice(0, 1) })).toEqual([]);
});

test("a program that the settings name as author is not run, and the baseline is no author", async () => {
  const { root } = tempWorkspace({ author: "command:mine@node -e 0" });
  const scanning = (...more) => doclift(root, ["scan", url, "--api", "Pontoon", ...more]);
  expect(await scanning()).toMatchObject({ code: 2, stderr: expect.stringContaining("is not run") });
  expect(await scanning("--author", "baseline")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("cannot be the author"),
  });
});

function answerFolder({ path, replies, role }) {
  for (const part of readFileSync(path, "utf8").split("=== doclift prompt ").slice(1)) {
    const [, id, file, question] = /^(\w+) ===\n(?:Documentation: (\S+)\n)?\n([\s\S]*)/.exec(part);
    const prompt = { docs: file && readFileSync(join(dirname(path), file), "utf8"), question };
    const reply = /author|confirmer/.test(role) ? JSON.stringify(rightReply(prompt)) : rightAnswer(prompt);
    appendFileSync(replies, `\n=== doclift reply ${id} ===\n${reply}\n`);
  }
}

test("through exchanges, repeating one command until nothing is pending gives a score", async () => {
  const { root } = tempWorkspace({ tasks: { traps: 0 }, quiz: { replicates: 1 } });
  const command = ["scan", url, "--api", "Pontoon", "--model", "exchange:reader", "--author", "exchange:author"];
  const rounds = [];
  let result = await docliftJson(root, command);
  while (result.cells.pending > 0 && rounds.length < 10) {
    rounds.push(result.waiting.map(({ role }) => role).join(" "));
    result.waiting.forEach(answerFolder);
    result = await docliftJson(root, rounds.length % 2 ? [...command, "--collect"] : command);
  }
  expect(rounds).toEqual(["author", "author confirmer", "author", "confirmer", "closed open"]);
  expect(result.apis).toMatchObject([{ status: "scored", comprehension: 100, eligible: 6 }]);

  const exported = join(root, "openapi.json");
  const { operations } = await docliftJson(root, ["contract", "Pontoon", "--openapi", exported]);
  expect(operations).toContainEqual(expect.objectContaining({ method: "POST", path: "/moorings", confirmed: true }));
  expect(Object.keys(JSON.parse(readFileSync(exported, "utf8")).paths)).toContain("/legacy/reserve");
  expect(await doclift(root, ["contract", "Pontoon", "--openapi", exported])).toMatchObject({ code: 2 });
});

test("a permitting passage that is silent on credentials does not waive them", async () => {
  const silent = { ...PERMIT, forms: [{ ...PERMIT.forms[0], access: null }] };
  const verdict = async (answer) => (await (await scan(reader(answer), () => silent)).cells()).at(-1).at(-1);
  expect([await verdict(OTHER_WAY), await verdict(OTHER_WAY.replace(`?${SIGNED}`, ""))]).toEqual(["pass", "fail"]);
});

test("a scan warns of a garbled reading and of a garbled search", async () => {
  const warnings = [];
  const progress = { step() {}, warn: (message) => warnings.push(message) };
  const author = standIn((_, { step, operation }) =>
    step === "search" || operation === "POST /moorings" ? "???" : undefined,
  );
  await scan(reader(OTHER_WAY), undefined, { author, progress });
  expect(warnings).toEqual([
    expect.stringMatching(/replies on 1 operation could not be used/),
    expect.stringMatching(/the failure counts.*no JSON object/),
  ]);
});

test("a dry run before the author has read counts no fewer calls than the scan makes", async () => {
  const workspace = tempWorkspace();
  const [targets, author] = [[{ api: "Pontoon", url }], standIn()];
  const options = { models: [reader(OTHER_WAY)], author, replicates: 1 };
  const [before] = (await estimateScan(workspace, targets, options)).apis;
  const { scanned } = await scanApis(workspace, targets, options);
  expect(before.estimates[0].cells).toBeGreaterThanOrEqual(scanned[0].asked);
  expect(before).toMatchObject({ tasks: 0, unwritten: expect.toSatisfy((most) => most > 30) });
  expect((await estimateScan(workspace, targets, options)).apis).toMatchObject([
    { unwritten: 0, estimates: [{ model: "stand-in (author)", calls: 0 }] },
  ]);
});

test("a dry run counts the searches that are still owed", async () => {
  const { workspace } = await scan(reader(OTHER_WAY), () => {
    throw new Error("The line is down.");
  });
  const settings = { ...workspace.settings, models: { "stand-in": { prices: { input: 1, output: 1 } } } };
  const options = { models: [reader(OTHER_WAY)], author: standIn(), replicates: 2 };
  const { apis } = await estimateScan({ ...workspace, settings }, [{ api: "Pontoon", url }], options);
  expect(apis[0].estimates.at(-1).mostCost).toBeGreaterThan(0);
});

test("after a scan by rules, collecting takes an author's replies, and a delta names the author", async () => {
  const { root } = tempWorkspace({ quiz: { replicates: 1 } });
  const plain = ["scan", url, "--api", "Pontoon"];
  const command = [...plain, "--author", "exchange:author"];
  await docliftJson(root, plain);
  let result = await docliftJson(root, command);
  for (let round = 0; result.cells.pending > 0 && round < 10; round++) {
    result.waiting.forEach(answerFolder);
    result = await docliftJson(root, [...command, "--collect"]);
  }
  expect(result.scans).toMatchObject([{ scan: "Pontoon-0002", newBecause: "the tasks changed" }]);
  await docliftJson(root, command);
  expect((await doclift(root, ["delta", "Pontoon-0001", "Pontoon-0002"])).stdout).toContain(
    "Author: none → exchange:author",
  );
});

test("a fetch that found no docs replaces no export", async () => {
  const { root } = tempWorkspace();
  const file = join(root, "openapi.json");
  writeFileSync(file, "{}");
  await doclift(root, ["fetch", (await serveRoutes({})).url, "--api", "Pontoon"]);
  const { code, stderr } = await doclift(root, ["contract", "Pontoon", "--openapi", file, "--force"]);
  expect([code, stderr, readFileSync(file, "utf8")]).toEqual([2, expect.stringContaining("no docs to export"), "{}"]);
});

test("commands that call no author say so where its replies no longer fit the docs", async () => {
  const [workspace, routes] = [tempWorkspace(), { "/api.md": PAGE }];
  const own = `${(await serveRoutes(routes)).url}api.md`;
  await scanApis(workspace, [{ api: "Pontoon", url: own }], { models: ["baseline"], author: standIn(), replicates: 1 });
  routes["/api.md"] = `${PAGE}\n## Winter\n\nGET /ice\n`;
  await docliftJson(workspace.root, ["fetch", own, "--api", "Pontoon"]);
  for (const command of [["tasks"], ["keys", "sheet", "--out", join(workspace.root, "keys.csv")]]) {
    const { stderr } = await doclift(workspace.root, [...command, "Pontoon"]);
    expect(stderr).toMatch(/has not answered .* so specs and rules stand in/);
  }
});
