import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { chart, table } from "../../src/notebook/public.js";
import { drawChart } from "../../src/notebook/render/chart.js";
import { standaloneHtml } from "../../src/notebook/render/standalone.js";
import { describeBrowser, launchBrowser, watchedPage } from "../support/browser.js";
import { HOSTILE } from "../support/hostile.js";
import { tempFolder } from "../support/workspace.js";

const numbered = (length) => Array.from({ length }, (_, n) => ({ api: `api${n}`, n }));
const BARS = {
  data: { values: numbered(2) },
  mark: "bar",
  encoding: { y: { field: "api", type: "nominal" }, x: { field: "n", type: "quantitative" } },
};

describeBrowser("a notebook's page", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  async function open(content, name = "page.html") {
    const path = join(tempFolder(), name);
    writeFileSync(path, content);
    const { page } = await watchedPage(browser);
    await page.goto(pathToFileURL(path).href);
    return page;
  }
  const show = async (cells, notices = []) => open(await standaloneHtml({ title: "Pass rates", cells }, { notices }));

  async function downloadsOf(page) {
    const files = {};
    for (const link of await page.locator("a.download").all()) {
      const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
      files[download.suggestedFilename()] = readFileSync(await download.path(), "utf8");
    }
    return files;
  }

  test("sorts and searches all the rows of a shortened table", async () => {
    const page = await show(table(numbered(30), { limit: 3, search: true }));
    const shown = () => page.locator("tbody tr:visible td:first-child").allTextContents();
    expect(await shown()).toEqual(["api0", "api1", "api2"]);
    await page.getByRole("button", { name: "n", exact: true }).click();
    expect(await shown()).toEqual(["api29", "api28", "api27"]);
    await page.getByRole("searchbox").fill("api1");
    expect(await shown()).toEqual(["api19", "api18", "api17"]);
    expect(await page.locator(".extent").textContent()).toContain("The first 3 of 11 rows.");
    await page.getByRole("button", { name: "Show all" }).click();
    expect([(await shown()).length, await page.locator(".extent").isVisible()]).toEqual([11, false]);
  });

  test("offers no sorting of a table whose rows it cannot carry", async () => {
    const page = await show(table(numbered(2001), { limit: 3, search: true }));
    expect([await page.locator("button, input").count(), await page.locator("tbody tr").count()]).toEqual([0, 3]);
    expect(await page.locator("figure").textContent()).toContain("too many to sort");
  });

  test("names each download, and keeps the simulated label in it", async () => {
    const rows = () => table(numbered(1), { caption: "Spearman's ρ" });
    const cells = [chart(BARS, { alt: "Bars", caption: "Passes by API" }), rows(), rows()];
    cells.push(table(numbered(1), { caption: "Pass rates by API" }), table(numbered(1), { caption: "Passes by API" }));
    const files = await downloadsOf(await show(cells, ["Simulated data: not real."]));
    expect(Object.keys(files)).toEqual([
      "simulated-pass-rates-passes-by-api.svg",
      "simulated-pass-rates-passes-by-api.vl.json",
      "simulated-pass-rates-spearmans-rho.csv",
      "simulated-pass-rates-spearmans-rho-2.csv",
      "simulated-pass-rates-by-api.csv",
      "simulated-pass-rates-passes-by-api.csv",
    ]);
    const [svg, spec, csv] = Object.values(files);
    expect(await (await open(svg, "chart.svg")).getByText("Simulated data: not real.").isVisible()).toBe(true);
    expect((await drawChart(chart(JSON.parse(spec), { alt: "Again" }))).svg).toContain("Simulated data: not real.");
    expect(csv).toBe("api,n,notice\napi0,0,Simulated data\n");
  });

  test("keeps a hostile caption as text in a downloaded chart", async () => {
    const caption = HOSTILE.join(" ");
    const [[name, svg]] = Object.entries(await downloadsOf(await show(chart(BARS, { alt: "Bars", caption }))));
    expect(name).toMatch(/^pass-rates-[a-z0-9-]+\.svg$/);
    expect(await (await open(svg, "chart.svg")).locator("parsererror, script, img").count()).toBe(0);
  });
});
