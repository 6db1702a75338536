import { request } from "node:http";
import { afterAll, expect, it } from "vitest";
import { readRulings } from "../../src/audit/rulings.js";
import { sampleAudit } from "../../src/audit/sample.js";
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
  const pages = async () => [(await send("/cell/1?auditor=first")).text, (await send("/summary")).text].join();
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
