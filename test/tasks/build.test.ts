import { describe, expect, it } from "vitest";
import { taskSetSchema } from "../../src/records/task.js";
import { readSpec } from "../../src/surfaces/docs/spec/spec.js";
import { buildTaskSet } from "../../src/tasks/build.js";
import { taskFault } from "../../src/tasks/check.js";
import { docsOf, factsOf } from "./docs.js";

const operation = (name, usual) =>
  `## List ${name}\n\n\`GET /${name}\`\n\n- \`per_page\`: Items per page. Defaults to ${usual}.\n\n`;

function specDocs(schema, prose) {
  const get = {
    parameters: [{ name: "per_page", in: "query", schema }],
    responses: { 429: { description: "Slow down" } },
  };
  const source = JSON.stringify({ openapi: "3.0.0", servers: [{ url: "/v2/" }], paths: { "/orders": { get } } });
  const { text } = readSpec(source);
  const [spec, ...rest] = docsOf([text, ...prose]);
  return [{ ...spec, kind: "openapi", source }, ...rest];
}

describe("several values", () => {
  it.each([
    ["default-page-size", "The default page size is 20.", "The default page size is 50."],
    ["rate-limit", "The rate limit is 90 requests per minute.", "The rate limit is 30 requests per minute."],
    ["base-url", "The base URL is https://a.test/v1.", "The base URL is https://b.test/v1."],
    ["auth-header", "Send your API key in the `X-A-Key` header.", "Send your API key in the `X-B-Key` header."],
  ])("two pages that disagree on %s give a gap that cites both", async (template, ...pages) => {
    const { tasks, gaps } = await buildTaskSet("Acme", docsOf(pages));
    expect(tasks.map(({ id }) => id)).not.toContain(template);
    const gap = gaps.find((each) => each.template === template);
    expect([gap.cause, ...gap.citations.map(({ quote }) => quote)]).toEqual(["conflict", ...pages]);
  });

  it("accepts each operation's value, unless nearly any number would pass", async () => {
    const two = operation("orders", 20) + operation("users", 50);
    expect((await factsOf(docsOf(two)))["default-page-size"]).toEqual([20, 50]);
    expect(await factsOf(docsOf(two + operation("tags", 10) + operation("logs", 100)))).not.toHaveProperty(
      "default-page-size",
    );
  });

  it("prefers what is said of the API to one operation's exception", async () => {
    expect((await factsOf(docsOf(["The default page size is 25.", operation("logs", 5)])))["default-page-size"]).toBe(
      25,
    );
  });

  it("takes nothing from marketing", async () => {
    const [doc] = docsOf("The rate limit is 90 requests per minute.");
    expect(await factsOf([{ ...doc, role: "other" }])).toEqual({});
  });
});

describe("a spec", () => {
  it("gives its bounds, and no example as a default or silence as no authentication", async () => {
    expect(await factsOf(specDocs({ example: 25, maximum: 70 }, []))).toEqual({
      "page-size-param": "per_page",
      "max-page-size": 70,
      "rate-limit-status": 429,
      "base-url": "/v2",
    });
  });

  it("conflicts with prose that gives another number", async () => {
    const facts = await factsOf(
      specDocs({ default: 20, maximum: 70 }, ["The default page size is 50. The maximum page size is 70."]),
    );
    expect(facts).toMatchObject({ "default-page-size": "conflict", "max-page-size": 70 });
  });
});

describe("a task set", () => {
  const pages = ["The default page size is 20.", "Send your API key in the `X-A-Key` header."];

  it("has the same id on any port and in any order, and another for other docs", async () => {
    const first = await buildTaskSet("Acme", docsOf(pages, "http://127.0.0.1:4001"));
    expect(taskSetSchema.parse(first)).toEqual(first);
    expect((await buildTaskSet("Acme", docsOf(pages, "http://127.0.0.1:50002").reverse())).id).toBe(first.id);
    expect((await buildTaskSet("Acme", docsOf(pages.slice(1), "http://127.0.0.1:4001"))).id).not.toBe(first.id);
  });

  it("lists what the docs are silent on", async () => {
    const { gaps } = await buildTaskSet("Acme", docsOf(pages));
    expect(gaps.find(({ template }) => template === "rate-limit")).toMatchObject({ cause: "silent" });
    expect(gaps.map(({ template }) => template)).not.toContain("auth-param");
  });

  it("holds only tasks that pass the check", async () => {
    const docs = docsOf(pages);
    const task = (await buildTaskSet("Acme", docs)).tasks.find(({ id }) => id === "default-page-size");
    const cited = (change) => ({ ...task, citation: { ...task.citation, ...change } });
    expect(taskFault(docs, task)).toBeUndefined();
    expect(taskFault(docs, cited({ start: 1, end: task.citation.end + 1 }))).toMatch(/does not stand/);
    expect(taskFault(docs, cited({ page: docs[1].hash }))).toMatch(/not in the corpus/);
    expect(taskFault(docs, { ...task, expected: [20, 2] })).toMatch(/does not give 2\./);
    expect(taskFault(docs, { ...task, reference: "21" })).toMatch(/reference answer/);
  });
});
