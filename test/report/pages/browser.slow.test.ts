import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { makeStamp } from "../../../src/records/scan.js";
import { describeBrowser, launchBrowser, seriousFindings, watchedPage } from "../../support/browser.js";
import { docliftJson } from "../../support/cli.js";
import { HOSTILE } from "../../support/hostile.js";
import { storeCells, tempWorkspace } from "../../support/workspace.js";
import { concludedAudit, onlyStudies, readSite, sampleCells } from "../sample.js";

const CREDIT = "https://discry.ai/methodology";

describeBrowser("the site in Chromium, from file://", () => {
  const attack = HOSTILE.join(" ");
  const workspace = tempWorkspace({ title: attack, ...onlyStudies("fame") });
  const urlOf = (path) => pathToFileURL(join(workspace.root, "reports", path)).href;
  let browser: Browser;
  let pages: string[];

  beforeAll(async () => {
    storeCells(workspace, sampleCells(["acme", ...HOSTILE], { answer: attack, question: attack, doc: attack }));
    await concludedAudit(workspace, attack);
    await docliftJson(workspace.root, ["report"]);
    pages = Object.keys(readSite(workspace)).filter((path) => path.endsWith(".html"));
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  test("has no broken link, makes no outside request and runs no hostile text", async () => {
    const { page, problems } = await watchedPage(browser);
    for (const path of pages) {
      await page.goto(urlOf(path));
      const links = await page.$$eval("[href], [src]", (all) => all.map((each) => each.href ?? each.src));
      expect(
        links.filter((link) => link !== CREDIT && !(link.startsWith("file:") && existsSync(fileURLToPath(link)))),
      ).toEqual([]);
      expect(await page.locator("body script, img, [onload], [onerror]").count()).toBe(0);
    }
    expect(problems).toEqual([]);
  });

  test.each(["light", "dark"])("has no serious axe finding in the %s theme, and fits a phone", async (colorScheme) => {
    const { page } = await watchedPage(browser, { colorScheme, viewport: { width: 380, height: 800 } });
    for (const path of ["index.html", "apis/acme.html", "studies/fame.html", "audits/first.html"]) {
      await page.goto(urlOf(path));
      expect(await seriousFindings(page), path).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth"), path).toBe(380);
    }
  });

  test("shows its ranking and charts without JavaScript", async () => {
    const { page } = await watchedPage(browser, { javaScriptEnabled: false });
    await page.goto(urlOf("index.html"));
    for (const name of HOSTILE) expect(await page.getByRole("link", { name, exact: true }).count()).toBe(1);
    await page.goto(urlOf("studies/fame.html"));
    expect(await page.locator(".chart svg").first().isVisible()).toBe(true);
  });

  test("sorts and searches the ranking with JavaScript", async () => {
    const { page } = await watchedPage(browser);
    await page.goto(urlOf("index.html"));
    const rows = page.locator("table[data-search] tbody tr:visible");
    await page.getByRole("button", { name: "#" }).click();
    expect(await rows.last().textContent()).toContain("acme");
    await page.getByRole("searchbox").fill("ACME");
    expect(await rows.count()).toBe(1);
  });

  test("leads from a ruling to its evidence", async () => {
    const { page } = await watchedPage(browser);
    await page.goto(urlOf("audits/first.html"));
    await page.getByText("Every ruling").click();
    await page.locator("details[open] tbody a").last().click();
    await page.waitForURL(/#ruling-/);
    expect(await page.locator("h3:target ~ .columns").first().textContent()).toContain(`Answered${HOSTILE[0]}`);
  });
});

describeBrowser("a long index in Chromium, from file://", () => {
  const workspace = tempWorkspace(onlyStudies());
  const index = pathToFileURL(join(workspace.root, "reports", "index.html")).href;
  let browser: Browser;

  beforeAll(async () => {
    storeCells(workspace, sampleCells(Array.from({ length: 60 }, (_, at) => `api-${at}`)));
    const noDocs = {
      status: "fetch-failed",
      reason: "The server did not answer in time, on any of the attempts that were made.",
    };
    storeCells(workspace, [], { id: "lost", api: "lost", noDocs });
    await docliftJson(workspace.root, ["report"]);
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  async function open(width = 1300) {
    const { page } = await watchedPage(browser, { viewport: { width, height: 700 } });
    await page.goto(index);
    return { page, names: () => page.locator("[data-faceted] tbody tr:visible a").allTextContents() };
  }

  test("filters every table by words, grade and status, and keeps the filter on Back", async () => {
    const { page, names } = await open();
    await page.getByRole("searchbox").fill("lost");
    expect(await names()).toEqual(["lost"]);
    await page.getByRole("searchbox").fill("");
    await page.getByRole("combobox", { name: "Status" }).selectOption("fetch-failed");
    expect(await names()).toEqual(["lost"]);
    await page.getByRole("combobox", { name: "Status" }).selectOption("");
    await page.getByRole("combobox", { name: "Grade" }).selectOption("A");
    await page.getByRole("searchbox").fill("api-1");
    const { apis } = JSON.parse(readSite(workspace)["api/index.json"]);
    const wanted = apis.filter(({ api, grade }) => grade === "A" && api.includes("api-1")).map(({ api }) => api);
    expect(await names()).toEqual(wanted);
    await page.getByRole("link", { name: wanted[0], exact: true }).click();
    await page.waitForURL(/apis/);
    await page.goBack();
    expect(await names()).toEqual(wanted);
    expect(await page.getByRole("searchbox").inputValue()).toBe("api-1");
  });

  test.each([1300, 380])("keeps the headings in view at %i pixels", async (width) => {
    const { page } = await open(width);
    await page
      .locator("[data-faceted] tbody tr")
      .nth(45)
      .evaluate((row) => row.scrollIntoView({ block: "end" }));
    await page.locator("[data-fits='false']").evaluateAll((boxes) => boxes[0]?.scrollIntoView());
    const { y } = await page.getByRole("columnheader", { name: "Score" }).boundingBox();
    expect(Math.round(y)).toBeCloseTo(0, -1);
  });

  test("shows the reason for no score on a phone's screen", async () => {
    const { page } = await open(380);
    const { x, width } = await page.getByText("did not answer in time").boundingBox();
    expect(x + width).toBeLessThanOrEqual(380);
  });
});

describeBrowser("an index of several surfaces", () => {
  test("shows only the headings of the surface that is chosen", async () => {
    const workspace = tempWorkspace(onlyStudies());
    for (const surface of ["imported", "mcp", "cli"]) {
      storeCells(workspace, sampleCells(["acme"]), { id: surface, stamp: makeStamp(surface) });
    }
    await docliftJson(workspace.root, ["report"]);
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const { page } = await watchedPage(browser);
    await page.goto(pathToFileURL(join(workspace.root, "reports/index.html")).href);
    const headingsUnder = async (surface) => {
      await page.getByRole("combobox", { name: "Surface" }).selectOption(surface);
      return page.getByRole("heading", { name: /^(Docs|MCP servers|Command-line tools)$/ }).allTextContents();
    };
    expect(await headingsUnder("mcp")).toEqual(["MCP servers"]);
    expect(await headingsUnder("")).toEqual(["Docs", "MCP servers", "Command-line tools"]);
  });
});
