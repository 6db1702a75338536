import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { describeShared, sharedPath } from "../../support/shared.js";
import { serveExample, serveShared } from "../../support/site.js";
import { fetchFrom } from "./support.js";

const foundIn = ({ states }) =>
  Object.keys(states)
    .filter((name) => states[name] === "found")
    .sort();

describe("the example sites", () => {
  it.each([
    ["lanternpost", "ok", ["agentsMd", "llmsTxt", "markdown", "mcp", "openapi", "sitemap"], []],
    ["quillbase", "ok", ["openapi"], []],
    ["orchardly", "ok", ["llmsTxt", "markdown"], ["llms-txt-format", "addresses-model", "dead-link"]],
    ["mossgraph", "ok", ["openapi"], []],
    ["tidewheel", "ok", [], []],
    ["kilnworks", "ok", [], []],
    ["ferrydock", "ok", [], []],
    ["nettlemail", "ok", [], []],
    ["plainrest", "ok", [], []],
    ["glasshopper", "docs-unreachable", [], []],
    ["cobaltvault", "docs-unreachable", [], []],
    ["brightfunnel", "docs-unreachable", [], ["llms-txt-routing"]],
  ])("%s is %s, with the signals %j", async (name, status, signals, kinds) => {
    const got = await fetchFrom(await serveExample(name));
    expect({ status: got.status, signals: foundIn(got), kinds: got.kinds }).toEqual({ status, signals, kinds });
  });
});

describeShared("real sites", () => {
  const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, "");
  it.each([
    ["barbican", []],
    ["cwd", []],
    ["hardcover", ["markdown", "openapi"]],
    ["mailpit", ["openapi"]],
    ["worldmonitor", ["agentsMd", "llmsTxt", "markdown", "mcp", "openapi", "sitemap"]],
  ])("%s has the signals %j, and its text holds what the key quotes from prose", async (name, signals) => {
    const got = await fetchFrom(await serveShared(name));
    expect({ status: got.status, signals: foundIn(got) }).toEqual({ status: "ok", signals });
    const { facts } = JSON.parse(readFileSync(sharedPath("data", "sites", name, "key.json"), "utf8"));
    const quotes = Object.values(facts).flatMap((fact) =>
      fact && /\.(html|mdx?)$/.test(fact.file) ? [fact.quote] : [],
    );
    const text = letters(got.text);
    expect(quotes.filter((quote) => !text.includes(letters(quote.replace(/<\/?(td|code|p)>/g, ""))))).toEqual([]);
  });
});
