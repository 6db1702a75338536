import { request } from "node:http";
import { afterAll, expect, it } from "vitest";
import { sampleAudit } from "../../src/audit/rounds/sample.js";
import { readRulings } from "../../src/audit/rulings/rulings.js";
import { startDesk } from "../../src/desk/server.js";
import { failed, passes, storeScan, storeUnreachable } from "../audit/scan.js";
import { apiCells, ruleAll, workspaceWith } from "../audit/support.js";
import { tempWorkspace } from "../support/workspace.js";

const desks = [];
afterAll(() => Promise.all(desks.map((desk) => desk.close())));

async function serve(workspace, options) {
  const desk = await startDesk(workspace, "a", { port: 0, ...options });
  desks.push(desk);
  const send = (path, { headers = {}, form } = {}) =>
    new Promise((resolve, reject) => {
      const sent = {
        method: form ? "POST" : "GET",
        headers: { "content-type": "application/x-www-form-urlencoded", ...headers },
      };
      request(new URL(path, desk.url), sent, async (response) => {
        const text = Buffer.concat(await response.toArray()).toString();
        resolve({ status: response.statusCode, location: response.headers.location, text });
      })
        .on("error", reject)
        .end(form && `${new URLSearchParams(form)}`);
    });
  return { url: desk.url, send };
}

const workspace = workspaceWith(apiCells("acme", "f".repeat(30), { attributes: { label: "secret" } }));
const audit = await sampleAudit(workspace, "a", { design: "cell", size: 30, seed: 1 });
const form = { cell: audit.evidence[0].id, ruling: "unsure" };

it("listens on loopback, and refuses a foreign Host or Origin", async () => {
  const { url, send } = await serve(workspace, { auditor: "first" });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const foreign = [
    { host: "desk.invalid" },
    { host: "localhost.desk.invalid" },
    { origin: "http://desk.invalid" },
    { origin: "null" },
    { origin: "http://127.0.0.1:1" },
  ];
  for (const headers of foreign) {
    expect([(await send("/cell/1", { headers })).status, (await send("/rule", { headers, form })).status]).toEqual([
      403, 403,
    ]);
  }
  expect(readRulings(audit)).toEqual([]);
  expect(await send("/rule", { headers: { origin: url.slice(0, -1) }, form })).toMatchObject({
    status: 303,
    location: "/cell/2?auditor=first",
  });
  expect(readRulings(audit)).toMatchObject([form]);
  await expect(startDesk(workspace, "a", { port: Number(new URL(url).port) })).rejects.toThrow("is in use");
});

it("refuses a bad form with its cause", async () => {
  const { send } = await serve(workspace, { auditor: "third" });
  expect(await send("/rule", { form: { ...form, cell: "other" } })).toMatchObject({
    status: 400,
    text: expect.stringContaining("not in the sample"),
  });
  expect(await send("/undo", { form: {} })).toMatchObject({
    status: 400,
    text: expect.stringContaining("nothing to undo"),
  });
  expect((await send("/cell/31")).status).toBe(404);
  expect((await send("/conclude", { form: {} })).status).toBe(404);
});

it("shows an auditor the same pages whatever the others have ruled, with no stratum or attribute", async () => {
  const { send } = await serve(workspace, { auditor: "second" });
  const pages = async () => [(await send("/cell/1?auditor=second")).text, (await send("/summary")).text].join();
  const before = await pages();
  await ruleAll(workspace, audit, () => "instrument-error grader");
  expect(await pages()).toBe(before);
  expect(before).not.toMatch(/suspicion|secret/);
  expect((await (await serve(workspace, { auditor: "second", attributes: true })).send("/cell/1")).text).toContain(
    "secret",
  );
});

it("shows a scan's citation, passages and receipts, and the llms.txt behind unreachable docs", async () => {
  const scanned = tempWorkspace();
  storeScan(scanned, "acme", [...passes(0, 5), failed("It is 7.")]);
  storeUnreachable(scanned, "walled");
  const { evidence } = await sampleAudit(scanned, "a", { design: "api", size: 2, seed: 1 });
  const { send } = await serve(scanned, { auditor: "first" });
  const pageOf = async (api) => (await send(`/cell/${evidence.findIndex((item) => item.api === api) + 1}`)).text;
  const cell = await pageOf("acme");
  expect(cell.match(/<mark>.*?<\/mark>/g)).toEqual(
    ["7", "Limit 5 is 105.", "Limit 5 is 105."].map((text) => `<mark>${text}</mark>`),
  );
  expect(cell).toContain("2 fetch receipts");
  expect((await send(/\/page\/\w+/.exec(cell)[0])).text).toContain("Limit 0 is 100.");
  expect(await pageOf("walled")).toMatch(/leads only to marketing.*\[Pricing\]/s);
});

it("tells an auditor when the sequential test has stopped", async () => {
  const large = workspaceWith(apiCells("acme", "f".repeat(100)));
  const drawn = await sampleAudit(large, "a", { design: "sequential", size: 50, seed: 1, limit: 0.5 });
  await ruleAll(large, { ...drawn, evidence: drawn.evidence.slice(0, 10) }, () => "doc-failure");
  const { send } = await serve(large);
  expect((await send("/?auditor=first")).location).toBe("/summary?auditor=first");
  expect((await send("/?auditor=second")).location).toBe("/cell/1?auditor=second");
});

it("refuses a form that was made for another seat, with no script", async () => {
  const own = workspaceWith(apiCells("acme", "fffppp"));
  const drawn = await sampleAudit(own, "a", { design: "cell", size: 3, seed: 1 });
  const page = (await (await serve(own, { auditor: "first" })).send("/cell/1")).text;
  const action = /action="(\/rule[^"]+)"/.exec(page)[1].replace("&amp;", "&");
  const sent = { form: { cell: drawn.evidence[0].id, ruling: "unsure" } };
  for (const options of [{ auditor: "second" }, { auditor: "first", kind: "model" }, { adjudicate: true }]) {
    expect((await (await serve(own, options)).send(action, sent)).text).toContain("from an earlier desk");
  }
  expect((await (await serve(own, { auditor: "second" })).send("/rule?auditor=first", sent)).status).toBe(400);
  expect(readRulings(drawn)).toEqual([]);
  expect((await (await serve(own, { auditor: "First" })).send(action, sent)).status).toBe(303);
});

it("states the limit and its outcome, and goes on after an adjudication moves the stop", async () => {
  const large = workspaceWith(apiCells("acme", "f".repeat(100)));
  const drawn = await sampleAudit(large, "a", { design: "sequential", size: 12, seed: 1, limit: 0.5 });
  const { send } = await serve(large);
  const summary = async () => (await send("/summary?auditor=first")).text;
  const rule = (from, to, ruling, auditor) =>
    ruleAll(large, { ...drawn, evidence: drawn.evidence.slice(from, to) }, () => ruling, auditor);
  expect((await send("/cell/1?auditor=first")).text).toContain("below 50%");
  await rule(0, 6, "doc-failure");
  expect(await summary()).toMatch(/Enough.*Certified after 6 cells: the error rate is below 50%/);
  await rule(0, 2, "unsure", { name: "second" });
  expect(await summary()).toMatch(/waits for an adjudicator.*not certified so far.*--adjudicate/);
  await rule(0, 2, "unsure", { name: "third", role: "adjudicator" });
  expect(await summary()).toMatch(/At most 6 cells to go.*has moved the stop.*Go on/);
  expect((await send("/?auditor=first")).location).toBe("/cell/7?auditor=first");
  const adjudicator = await serve(large, { auditor: "third", adjudicate: true });
  expect((await adjudicator.send("/summary")).text).toContain("It needs further rulings");
  await rule(6, 12, "unsure");
  expect(await summary()).toMatch(/budget has ended, and it is not certified.*audit extend/);
});

it("tells an adjudicator of their own side, and of a dispute that has ended", async () => {
  const own = workspaceWith(apiCells("acme", "fppppp"));
  const drawn = await sampleAudit(own, "a", { design: "cell", size: 1, seed: 1 });
  await ruleAll(own, drawn, () => "doc-failure");
  await ruleAll(own, drawn, () => "unsure", { name: "second" });
  const { send } = await serve(own, { adjudicate: true });
  expect((await send("/cell/1?auditor=first")).text).toContain("You are one side");
  expect((await send("/cell/1?auditor=third")).text).not.toContain("You are one side");
  await ruleAll(own, drawn, () => "instrument-error", { name: "third", role: "adjudicator" });
  await ruleAll(own, drawn, () => "doc-failure", { name: "second" });
  expect((await send("/cell/1?auditor=third")).text).toContain("no longer counts");
});

it("says that the limit is certified while only controls are left", async () => {
  const large = workspaceWith(apiCells("acme", `${"f".repeat(100)}ppp`));
  const drawn = await sampleAudit(large, "a", { design: "sequential", size: 12, seed: 1, limit: 0.5, passes: 2 });
  const failures = drawn.evidence.filter(({ subject }) => subject === "failure");
  await ruleAll(large, { ...drawn, evidence: failures.slice(0, 6) }, () => "doc-failure");
  const { send } = await serve(large, { auditor: "first" });
  expect((await send("/summary")).text).toMatch(/<h1>2 controls to go.*Certified after 6 cells.*Go on/);
});

it("does not advise extending a sample that is its whole frame", async () => {
  const small = workspaceWith(apiCells("acme", "fffppp"));
  const drawn = await sampleAudit(small, "a", { design: "sequential", size: 3, seed: 1, limit: 0.5 });
  await ruleAll(small, drawn, () => "unsure");
  const { text } = await (await serve(small, { auditor: "first" })).send("/summary");
  expect(text).toMatch(/not certified that.*whole frame is ruled/);
  expect(text).not.toContain("audit extend");
});
