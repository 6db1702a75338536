import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { doclift, docliftJson } from "../support/cli.js";
import { modelServer } from "../support/model-server.js";
import { serveExample, serveRoutes } from "../support/site.js";
import { tempFolder, tempWorkspace } from "../support/workspace.js";

const PAGE = `<h1>Acme API</h1><p>Send your API key in the <code>X-Acme-Key</code> header with every request.</p>
<p>A list brings 35 things unless you say otherwise – no more than a café’s menu.</p>
<h2>List orders</h2><pre>GET /v1/orders</pre><h2>List shops</h2><pre>GET /v1/shops</pre>`;
const QUOTE = "A list brings 35 things unless you say otherwise – no more than a café’s menu.";
const ENTRY = { template: "default-page-size", expected: 35, url: "/", quote: QUOTE };
const YAML = `api: Acme\ntasks:\n  - template: default-page-size\n    expected: 35\n    url: /\n    quote: >\n      ${QUOTE}\n`;

async function fetched(site) {
  const { root } = tempWorkspace();
  const { url } = await (site ?? serveRoutes({ "/": PAGE }));
  await docliftJson(root, ["fetch", url, "--api", "Acme"]);
  return root;
}

function saved(folder, name, data) {
  writeFileSync(join(folder, name), data);
  return join(folder, name);
}

const taskOf = ({ tasks }, template) => tasks.find((task) => task.template === template);

it("prints cited tasks and gaps, and puts them in the snapshot", async () => {
  const root = await fetched(serveExample("tidewheel"));
  const json = await docliftJson(root, ["tasks", "Acme"]);
  expect(taskOf(json, "auth-header")).toMatchObject({
    id: "auth-header",
    kind: "fact",
    grader: "header",
    expected: "X-Tide-Pass",
    citation: { url: expect.stringMatching(/^http/), quote: "Send your API key in the `X-Tide-Pass` header." },
  });
  expect(json.operations).toContainEqual(expect.objectContaining({ method: "GET", path: "/t1/gauges" }));
  expect((await doclift(root, ["tasks", "Acme"])).stdout).toContain("max-page-size (conflict): The docs disagree");
  const { rows } = await docliftJson(root, ["sql", "SELECT template FROM gaps WHERE cause = 'conflict' ORDER BY 1"]);
  expect(rows).toEqual([{ template: "max-page-size" }, { template: "rate-limit" }]);
});

it("suggests the API that was meant", async () => {
  expect(await doclift(await fetched(), ["tasks", "acme"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean "Acme"?'),
  });
});

describe("a researcher's file", () => {
  it.each([
    ["truth.yaml", `\uFEFF${YAML.replaceAll("\n", "\r\n")}`],
    ["truth.yml", Buffer.from(`\uFEFF${YAML}`, "utf16le")],
    ["truth.txt", Buffer.from(YAML.replace("–", "\x96").replace("’", "\x92"), "latin1")],
    ["truth.json", `// checked\n[${JSON.stringify(ENTRY)},]`],
  ])("is read from %s, and kept for later builds", async (name, data) => {
    const root = await fetched();
    const first = await docliftJson(root, ["tasks", "Acme", "--truth", saved(tempFolder(), name, data)]);
    expect(taskOf(first, ENTRY.template)).toMatchObject({
      source: "researcher",
      expected: 35,
      citation: { quote: QUOTE },
    });
    expect((await docliftJson(root, ["tasks", "Acme"])).id).toBe(first.id);
  });

  it.each([
    [YAML.replace("default-page", "usual-page"), /no fact template/],
    [YAML.replace("Acme", "Other"), /about the API "Other"/],
    ["tasks: [", /not valid YAML/],
    ["", /is empty/],
  ])("is not kept where it is malformed: %j", async (text, message) => {
    const root = await fetched();
    const { code, stderr } = await doclift(root, ["tasks", "Acme", "--truth", saved(tempFolder(), "truth.yaml", text)]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(readdirSync(join(root, "task-banks"))).toEqual([]);
  });

  it("gets a warning where its API is misspelt", async () => {
    const root = await fetched();
    saved(join(root, "task-banks"), "mine.yaml", YAML.replace("Acme", "Acmee"));
    expect((await doclift(root, ["tasks", "Acme"])).stderr).toContain('Did you mean "Acme"?');
  });
});

describe("a workspace's bank", () => {
  const shipped = JSON.parse(readFileSync(join(import.meta.dirname, "../../task-banks/facts.json"), "utf8"));
  const reworded = (version, question) =>
    JSON.stringify({ ...shipped, version, templates: [{ id: "auth-header", grader: "header", question }] });

  it("must have a new version whenever it changes", async () => {
    const root = await fetched();
    const run = (text) => {
      saved(join(root, "task-banks"), "facts.json", text);
      return doclift(root, ["tasks", "Acme", "--quotes"]);
    };
    expect((await run(JSON.stringify(shipped, null, 8))).code).toBe(0);
    expect(await run(reworded(shipped.version, "Header of {api}?"))).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/comes with doclift/),
    });
    expect((await run(reworded("2", "Header of {api}?"))).stdout).toContain("Header of Acme?");
    expect(await run(reworded("2", "Which header, {api}?"))).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/still 2, as in .*_tasks/),
    });
  });
});

describe("--propose", () => {
  const REPLIES = [
    [/default page size/, `\`\`\`json\n${JSON.stringify({ value: "35", quote: QUOTE })}\n\`\`\``],
    [/maximum page size/, JSON.stringify({ value: 100, quote: "The maximum page size is 100." })],
    [/status code/, JSON.stringify({ value: 429, quote: QUOTE })],
    [/style of pagination/, "Cursors, I think."],
    [/./, '{"value": null}'],
  ];

  it("keeps, labelled, only what the docs support", async () => {
    const root = await fetched();
    const server = await modelServer(({ question }) => REPLIES.find(([about]) => about.test(question))[1]);
    const json = await docliftJson(root, ["tasks", "Acme", "--propose", server.spec]).finally(() => server.close());
    expect(json.tasks.filter(({ source }) => source === "model")).toMatchObject([
      { id: "default-page-size", expected: 35, proposedBy: server.spec.split("@")[0] },
    ]);
    expect(json.rejected.map(({ id }) => id)).toEqual(["max-page-size", "rate-limit-status"]);
    expect(json.proposals).toContainEqual(
      expect.objectContaining({ template: "pagination-style", outcome: "unreadable" }),
    );
    expect(server.calls.filter(({ question }) => question.includes("header carries"))).toEqual([]);
    expect((await docliftJson(root, ["tasks", "Acme"])).id).toBe(json.id);
  });

  it("exits 3 where the model fails, and refuses the baseline", async () => {
    const root = await fetched();
    const server = await modelServer(() => ({ status: 400 }));
    expect((await doclift(root, ["tasks", "Acme", "--propose", server.spec]).finally(() => server.close())).code).toBe(
      3,
    );
    expect((await doclift(root, ["tasks", "Acme", "--propose", "baseline"])).code).toBe(2);
  });
});
