// What the desk shows of needs, long texts and unreachable docs.
import { afterAll, beforeAll, expect, it } from "vitest";
import { sampleAudit } from "../../src/audit/rounds/sample.js";
import { readRulings } from "../../src/audit/rulings/rulings.js";
import { startDesk } from "../../src/desk/server.js";
import { blamedScan, scanOf } from "../audit/blamed.js";
import { apiCells, workspaceWith } from "../audit/support.js";
import { describeBrowsers } from "../support/browser.js";
import { doclift } from "../support/cli.js";
import { serveRoutes } from "../support/site.js";
import { tempWorkspace } from "../support/workspace.js";

describeBrowsers("the desk's evidence", (launch) => {
  let browser;
  const desks = [];
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(async () => {
    await browser.close();
    for (const desk of desks) await desk.close();
  });

  async function open(workspace, options, pick = () => true) {
    const audit = await sampleAudit(workspace, "a", { design: "api", size: 1, seed: 1, ...options });
    const desk = await startDesk(workspace, "a", { port: 0, auditor: "first" });
    desks.push(desk);
    const page = await browser.newPage();
    await page.goto(`${desk.url}cell/${audit.evidence.findIndex(pick) + 1}`);
    const causes = () => page.locator(".causes button:visible").allInnerTexts();
    return { audit, page, causes };
  }

  it("has a need's definition and quotes, and searches its docs without losing a choice", async () => {
    const { workspace, quotes, docs } = await blamedScan();
    const { audit, page, causes } = await open(workspace, { frame: "needs" }, ({ need }) => need.id === "rate-limits");
    expect(await page.textContent("main")).toMatch(
      /without contradicting themselves, the rate limits.*two <b>limits<\/b>/s,
    );
    expect(await page.locator("mark").allTextContents()).toEqual(quotes.map(({ quote }) => quote));
    await page.keyboard.type("ifKILN | (no such");
    await page.keyboard.press("Enter");
    await page.waitForSelector("#found mark");
    const matches = docs.flatMap(({ text }) => text.match(/kiln/gi) ?? []).length;
    expect(await page.textContent("#found")).toContain(`${matches} matches in ${docs.length} stored page`);
    expect((await causes()).join()).toMatch(
      /^1\s+no conflict\s+A client can follow both[^,]*,2\s+not applicable[^,]*,3\s+fetch[^,]*$/,
    );
    await page.keyboard.press("1");
    await page.waitForSelector("text=1 of 24 ruled");
    expect(readRulings(audit)).toMatchObject([{ ruling: "instrument-error", cause: "no-conflict" }]);
  });

  it("highlights what was graded in both answers of a trap pair", async () => {
    const { workspace } = await scanOf("tidewheel");
    const { page } = await open(workspace, { passes: 50 }, ({ exchanges }) => exchanges?.length === 2);
    expect(await page.getByLabel("Answer of").locator("mark").allTextContents()).toEqual(["no", "yes"]);
  });

  it("opens long texts at their highlight, and takes a list of numbers for one answer", async () => {
    const long = (text) => `${"Filler.\n".repeat(400)}${text}\n${"Filler.\n".repeat(400)}`;
    const texts = { expected: "[1,2,3]", doc: long("[1,2,3]"), answer: long("[3,2,1]"), extracted: "[3,2,1]" };
    const { page } = await open(workspaceWith(apiCells("acme", "fppppp").map((cell) => ({ ...cell, ...texts }))));
    expect(await page.locator(".truth").allTextContents()).toEqual(["[1,2,3]"]);
    const inView = await page.$$eval("mark", (marks) =>
      marks.map((mark) => {
        const [own, pane] = [mark, mark.closest(".pane")].map((each) => each.getBoundingClientRect());
        return own.top >= pane.top && own.bottom <= Math.min(pane.bottom, innerHeight);
      }),
    );
    expect(inView).toEqual([true, true]);
  });

  it("leads a verdict with the robots.txt behind it, and offers only causes that apply", async () => {
    const workspace = tempWorkspace();
    const site = await serveRoutes({ "/robots.txt": "User-agent: *\nDisallow: /\n" });
    await doclift(workspace.root, ["scan", `${site.url}docs`, "--api", "Walled", "--model", "baseline"]);
    const { page, causes } = await open(workspace);
    expect(await page.locator(".pane").first().textContent()).toContain("Disallow: /");
    await page.keyboard.press("i");
    expect(await causes()).toEqual([expect.stringMatching(/fetch\s+A plain fetch can get the docs/)]);
  });
});
