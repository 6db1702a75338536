import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { sumBy } from "../../../src/util/collections.js";
import { doclift, docliftJson } from "../../support/cli.js";
import { modelServer } from "../../support/model-server.js";
import { serveRoutes } from "../../support/site.js";
import { tempWorkspace } from "../../support/workspace.js";

const PAGE = readFileSync(join(import.meta.dirname, "../../../example/sites/kilnworks/index.html"), "utf8");
const MAXIMUM = "<p>The maximum page size is 48.</p>";
const PROSE = `<p>Lists use offset pagination: pass <code>offset</code> to skip items.</p>
  <p>The page size parameter is <code>count</code>.</p><p>The default page size is 12.</p>${MAXIMUM}`;
// The baseline reads sentences better than tables.
const improved = PAGE.replace(/<table>[\s\S]*?<\/table>/, PROSE);
const sitemap = '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>{origin}/</loc></url></urlset>';

/** Scans two versions of a site, each at its own port as a preview would be, and gates on their delta. */
async function rescan(before, after, laterFlags = []) {
  const { root } = tempWorkspace();
  for (const [routes, flags] of [
    [before, []],
    [after, laterFlags],
  ]) {
    const { url } = await serveRoutes(routes);
    await docliftJson(root, ["scan", url, "--api", "Kilnworks", "--replicates", "1", ...flags]);
  }
  const { code, stdout } = await doclift(root, ["delta", "Kilnworks", "--fail-on-regression", "--json"]);
  return { root, code, delta: JSON.parse(stdout).apis[0] };
}

describe("a rescan with the baseline", () => {
  it("names the tasks that an edit fixed, the edit, and the new signal", async () => {
    const { root, code, delta } = await rescan({ "/": PAGE }, { "/": improved, "/sitemap.xml": sitemap });
    const edit = {
      cited: true,
      removed: expect.stringContaining("| count | 12 | 48 |"),
      added: expect.stringContaining("The maximum page size is 48."),
    };
    expect(delta.tasks).toMatchObject([
      { task: "max-page-size", change: "fixed", cause: "docs", edit, after: { answer: "ANSWER: 48" } },
      { task: "page-size-param", change: "fixed", cause: "docs", edit },
    ]);
    expect(delta).toMatchObject({
      exceedsNoise: false,
      signals: [{ signal: "sitemap", after: "found" }],
      instrument: [],
    });
    expect(delta.split.discovery).toBeCloseTo(3);
    expect(sumBy(Object.values(delta.split), Number)).toBeCloseTo(delta.change);
    expect(code).toBe(0);
    const { stdout } = await doclift(root, ["delta", "Kilnworks"]);
    expect(stdout).toMatch(/max-page-size: The docs changed[\s\S]*\+ The page size parameter is `count`/);
    expect(stdout).toContain("not a language model");
  });

  it("reports a fact that left the docs as a regression, with the words that went", async () => {
    const { code, delta } = await rescan({ "/": improved }, { "/": improved.replace(MAXIMUM, "") });
    expect(delta.coverage).toMatchObject([
      { task: "max-page-size", change: "lost", cause: "docs", edit: { removed: "The maximum page size is 48." } },
    ]);
    expect([code, delta.regressions[0]]).toEqual([
      1,
      expect.stringMatching(/^max-page-size was lost. The docs no longer state it/),
    ]);
  });

  it("reports a fact that the docs now contradict", async () => {
    const contradicted = improved.replace("<h2>List kilns", "<p>The default page size is 30.</p><h2>List kilns");
    const { code, delta } = await rescan({ "/": improved }, { "/": contradicted });
    expect(delta.coverage).toMatchObject([
      { task: "default-page-size", edit: { added: "The default page size is 30." } },
    ]);
    expect(code).toBe(1);
  });

  it("counts the earlier tasks in a dry run, and is undecided until they are asked", async () => {
    const { root } = tempWorkspace();
    const [routes, model] = [{ "/": improved }, await modelServer(() => "unknown")];
    const scan = ["scan", (await serveRoutes(routes)).url, "--api", "K", "--replicates", "1", "--model", model.spec];
    await docliftJson(root, scan);
    routes["/"] = improved.replace(MAXIMUM, "");
    expect((await doclift(root, [...scan, "--dry-run"])).stdout).toContain("1 cell of earlier tasks");
    model.respond = ({ question }) => (/maximum|largest/i.test(question) ? { status: 400 } : "unknown");
    await doclift(root, scan);
    const delta = async () => (await docliftJson(root, ["delta", "K"])).apis[0];
    expect((await delta()).undecided).toEqual([expect.stringContaining("yet to be asked 1 earlier task")]);
    model.respond = () => "unknown";
    await docliftJson(root, scan).finally(model.close);
    expect(await delta()).toMatchObject({ undecided: [], carried: [{ task: "max-page-size", after: { runs: 1 } }] });
  });

  it("reports a lost signal, and docs that became unreachable", async () => {
    const { code, delta } = await rescan({ "/": PAGE, "/sitemap.xml": sitemap }, {});
    expect(delta.regressions).toEqual([expect.stringContaining("unreachable"), expect.stringContaining("sitemap")]);
    expect([code, delta.change]).toEqual([1, null]);
  });

  it("does not blame unchanged docs for another model", async () => {
    const model = await modelServer(() => "unknown");
    const { delta } = await rescan({ "/": PAGE }, { "/": PAGE }, ["--fresh", "--model", model.spec]).finally(
      model.close,
    );
    expect(delta.broken).toBeGreaterThan(0);
    expect(delta.split.model).toBeCloseTo(delta.change);
    expect(delta.regressions).toEqual([]);
  });
});
