import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { concludeAudit } from "../../src/audit/conclusion/conclude.js";
import { sampleAudit } from "../../src/audit/rounds/sample.js";
import { readRulings } from "../../src/audit/rulings/rulings.js";
import { startDesk } from "../../src/desk/server.js";
import { failed, passes, storeScan } from "../audit/scan.js";
import { apiCells, ruleAll, workspaceWith } from "../audit/support.js";
import { describeBrowsers, seriousFindings, watchedPage } from "../support/browser.js";
import { HOSTILE } from "../support/hostile.js";
import { tempWorkspace } from "../support/workspace.js";

describeBrowsers("the desk", (launch) => {
  const cleanups = [];
  afterAll(async () => {
    for (const cleanup of cleanups.reverse()) await cleanup();
  });

  async function open(url, options) {
    const browser = await launch();
    cleanups.push(() => browser.close());
    const { page, problems } = await watchedPage(browser, options);
    await page.goto(url);
    const press = async (...keys) => {
      for (const key of keys) {
        await page.keyboard.press(key);
        await page.waitForSelector("html:not([aria-busy])");
      }
    };
    return { page, problems, press };
  }

  async function serve(workspace, options) {
    const desk = await startDesk(workspace, "a", { port: 0, ...options });
    cleanups.push(desk.close);
    return desk.url;
  }

  /** The desk as a command of its own, which can be killed. */
  async function command(workspace, port) {
    const args = ["-C", workspace.root, "--json", "audit", "serve", "a", "--auditor", "first", "--port", port];
    const root = join(import.meta.dirname, "../..");
    const child = spawn(process.execPath, ["--import", "tsx", "scripts/bin.ts", ...args], {
      cwd: root,
      stdio: ["ignore", "pipe", "inherit"],
    });
    cleanups.push(() => child.kill("SIGKILL"));
    const [printed] = await once(child.stdout, "data");
    return { child, url: JSON.parse(printed).url };
  }

  it("lets two auditors rule by keyboard, disagree, adjudicate and conclude", async () => {
    const workspace = workspaceWith(apiCells("acme", "fffppp"));
    await sampleAudit(workspace, "a", { design: "api", size: 1, seed: 1 });
    const url = await serve(workspace);
    const { page, problems, press } = await open(url);
    async function sit(name) {
      await page.goto(url);
      await page.getByLabel("Your name").fill(name);
      await page.keyboard.press("Enter");
      await page.waitForURL("**/cell/1?*");
    }
    await sit("first");
    await press("d", "1", "u", "Enter", "z");
    expect(await page.title()).toContain("Cell 2 of 3");
    await press("i", "n", ..."did", "Escape", "2", "d", "Enter");
    expect(await page.textContent("h1")).toBe("You have ruled every cell");
    await sit("second");
    await press("j", "d", "2", "d", "1", "d", "1");

    await page.goto(await serve(workspace, { auditor: "third", adjudicate: true }));
    expect(await page.textContent("main")).toMatch(
      /first instrument-error · grader did.*second doc-failure · ambiguous/s,
    );
    await press("i", "2", "c");
    expect(await page.textContent("#conclusion")).toMatch(
      /Of 3 failed cells ruled, 1 was an instrument error.*disagreed on 1 cell, which was adjudicated/,
    );
    expect(problems).toEqual([]);
  });

  it("goes on to a certified limit after one side's adjudication has moved the stop", async () => {
    const workspace = workspaceWith(apiCells("acme", "f".repeat(100)));
    const audit = await sampleAudit(workspace, "a", { design: "sequential", size: 20, seed: 1, limit: 0.5 });
    const rule = (size, ruling, name) =>
      ruleAll(workspace, { ...audit, evidence: audit.evidence.slice(0, size) }, () => ruling, { name });
    await rule(6, "doc-failure", "first");
    await rule(1, "unsure", "second");
    const { page, press } = await open(await serve(workspace, { auditor: "second", adjudicate: true }));
    expect(await page.textContent("main")).toContain("You are one side of this dispute");
    await press("u", "Enter");

    await page.goto(await serve(workspace, { auditor: "first" }));
    expect(await page.textContent("body")).toMatch(/below 50%.*Cell 7 of 20.*has moved the stop/s);
    await press(..."d1d1d1");
    expect(await page.textContent("#test")).toBe(
      "Certified after 9 cells: the error rate is below 50%, at 95% confidence.",
    );
    expect(JSON.stringify(await concludeAudit(workspace, "a"))).toContain("one of the auditors who disagreed");
  });

  it("loses nothing when the server is killed", async () => {
    const workspace = workspaceWith(apiCells("acme", "ffffpp"));
    const audit = await sampleAudit(workspace, "a", { design: "api", size: 1, seed: 1 });
    const { child, url } = await command(workspace, "0");
    const { page, press } = await open(url);
    await press("d", "1", "i", "2");
    child.kill("SIGKILL");
    await once(child, "exit");
    await press("u", "n", ..."hm", "Enter");
    expect(await page.textContent("#alert")).toContain("Not saved");
    expect(readRulings(audit)).toHaveLength(2);
    await command(workspace, new URL(url).port);
    await press("Enter");
    expect(await page.textContent("#count")).toBe("3 of 4 ruled");
    // A new note on a ruled cell keeps its cause.
    await press("k", "k", "n", "x", "Enter");
    expect(readRulings(audit)).toMatchObject([
      { cause: "missing" },
      { cause: "grader", note: "x" },
      { ruling: "unsure", note: "hm" },
    ]);
  });

  it("shows hostile text as text, fits a phone and passes axe", async () => {
    const workspace = tempWorkspace();
    const text = HOSTILE.join("\n");
    storeScan(workspace, HOSTILE[1], [...passes(0, 5), failed(`${text} ${"x".repeat(300)}`)], { filler: text });
    await sampleAudit(workspace, "a", { design: "api", size: 1, seed: 1 });
    const url = await serve(workspace, { auditor: HOSTILE[0] });
    const { page, problems, press } = await open(url, { viewport: { width: 375, height: 700 } });
    await press("i");
    expect(await page.textContent("main")).toContain(text);
    expect(await page.locator("body img, body script, body svg").count()).toBe(0);
    expect(await page.locator("html").evaluate((root) => root.scrollWidth - root.clientWidth)).toBe(0);
    expect(await page.getByLabel("Cited passage").evaluate((pane) => pane.scrollTop)).toBeGreaterThan(1000);
    expect(await seriousFindings(page)).toEqual([]);
    expect(problems).toEqual([]);
  });
});
