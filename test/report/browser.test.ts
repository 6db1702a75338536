import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { describeBrowser, launchBrowser, seriousFindings, watchedPage } from "../support/browser.js";
import { docliftJson } from "../support/cli.js";
import { HOSTILE } from "../support/hostile.js";
import { storeCells, tempWorkspace } from "../support/workspace.js";
import { concludedAudit, onlyStudies, readSite, sampleCells } from "./sample.js";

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
});
