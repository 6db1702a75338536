import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { estimateScan, scanApis } from "../../src/pipeline/scan.js";
import { listCorpora } from "../../src/records/corpus-store.js";
import { FetchAhead } from "../../src/surfaces/docs/ahead.js";
import { send } from "../../src/surfaces/docs/net/transport.js";
import { SILENT } from "../../src/util/progress.js";
import { modelServer } from "../support/model-server.js";
import { serveExample, serveRoutes } from "../support/site.js";
import { tempWorkspace } from "../support/workspace.js";
import { reference, referenceMd } from "../surfaces/docs/support.js";

const targetsOf = (sites) => sites.map(({ url }, at) => ({ api: `api${at}`, url }));

function latch(count = 1) {
  let open;
  const opened = new Promise((done) => (open = done));
  return Object.assign(opened, { arrive: () => --count === 0 && open() });
}

test("eight sites are under way at once, and their results keep the order of the list", async () => {
  const all = latch(8);
  const home = async () => {
    all.arrive();
    await all;
    return reference("orders");
  };
  const targets = targetsOf(await Promise.all(Array.from({ length: 8 }, () => serveRoutes({ "/": home }))));
  const listed = [targets[0], { api: "bad", url: "no such docs" }, ...targets.slice(1)];
  const { apis, failures } = await estimateScan(tempWorkspace(), listed, { fetch: { retries: 0 } });
  expect(apis.map(({ scan }) => [scan.api, scan.noDocs])).toEqual(targets.map(({ api }) => [api, undefined]));
  expect(failures).toMatchObject([{ api: "bad", exitCode: 2 }]);
}, 60_000);

test("a site is fetched while another is quizzed", async () => {
  const quizzed = latch();
  const model = await modelServer(() => {
    quizzed.arrive();
    return "ANSWER: unknown";
  });
  const late = await serveRoutes({ "/": () => quizzed.then(() => reference("orders")) });
  const askedMeanwhile = quizzed.then(() => late.requests.length > 0);
  const targets = targetsOf([await serveExample("tidewheel"), late]);
  const run = await scanApis(tempWorkspace(), targets, { models: [`openai:m@${model.url}/v1`], replicates: 1 });
  await model.close();
  expect(await askedMeanwhile).toBe(true);
  expect(run.scanned.map(({ scan }) => scan.noDocs)).toEqual([undefined, undefined]);
}, 60_000);

test("a host that several sites link to gets no more requests at once than from one", async () => {
  let [open, most] = [0, 0];
  const shared = await serveRoutes({
    "*": async ({ url }) => {
      most = Math.max(most, ++open);
      await sleep(20);
      open--;
      return url.endsWith(".md") ? referenceMd(url.slice(1, -3)) : { status: 404 };
    },
  });
  const links = ["a", "b", "c", "d", "e", "f"].map((name) => `${shared.url}${name}.md`);
  const sites = await Promise.all([1, 2, 3, 4].map(() => serveRoutes({ "/": reference("home", ...links) })));
  const fetch = { concurrency: 2, allowHosts: [shared.origin] };
  await estimateScan(tempWorkspace(), targetsOf(sites), { fetch });
  expect(shared.requests.filter(({ path }) => path === "/f.md")).toHaveLength(4);
  expect(most).toBeLessThanOrEqual(2);
}, 60_000);

test("closing ends the fetches that hang or wait, and stores none of them", async () => {
  const reached = latch(2);
  const hangs = await serveRoutes({ "*": () => void reached.arrive() });
  const waits = await serveRoutes({
    "*": () => {
      reached.arrive();
      return { status: 429, headers: { "retry-after": "100" } };
    },
  });
  const skipped = await serveRoutes({});
  const workspace = tempWorkspace();
  const sites = targetsOf([await serveRoutes({ "/": reference("orders") }), hangs, waits, skipped]);
  const options = sites.map((site) => ({ ...site, env: {}, timeoutSeconds: 600 }));
  const ahead = new FetchAhead(workspace, options, (api) => api !== "api3");
  await ahead.take(0, SILENT);
  await reached;
  await ahead.close();
  expect(sites.map(({ api }) => listCorpora(workspace, api).length)).toEqual([1, 0, 0, 0]);
  expect([hangs, waits, skipped].map(({ requests }) => requests.length)).toEqual([1, 1, 0]);
});

test("a site does not time out while doclift is busy with another", async () => {
  const server = createServer((_, response) => {
    response.write("all ");
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);
    setImmediate(() => response.end("of it"));
  });
  const agent = new Agent();
  onTestFinished(() => agent.destroy().then(() => void server.close()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  const { bytes, miss } = await send(url, agent, {}, { maxBytes: 100, timeoutSeconds: 1 });
  expect([bytes.toString(), miss]).toEqual(["all of it", undefined]);
});
