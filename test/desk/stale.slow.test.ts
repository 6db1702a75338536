// Tabs that outlive their desk, and input that is not yet saved.
import { afterAll, afterEach, beforeAll, expect, it } from "vitest";
import { sampleAudit } from "../../src/audit/rounds/sample.js";
import { readRulings, recordRulings } from "../../src/audit/rulings/rulings.js";
import { deskApp } from "../../src/desk/app.js";
import { keyDeskApp } from "../../src/desk/keys/app.js";
import { serveOnLoopback } from "../../src/desk/server.js";
import { readReviews } from "../../src/records/review.js";
import { recordReviews } from "../../src/tasks/review/record.js";
import { apiCells, workspaceWith } from "../audit/support.js";
import { describeBrowsers } from "../support/browser.js";
import { LARGER, quarry } from "../tasks/review/support.js";

describeBrowsers("a tab of the desk", (launch) => {
  let browser;
  const cleanups = [];
  beforeAll(async () => {
    browser = await launch();
  });
  afterAll(() => browser.close());
  afterEach(async () => {
    for (const cleanup of cleanups.splice(0)) await cleanup();
  });

  /** `desk.app` can be swapped, as by a restart on the same port, and `desk.gate` holds its answers back. */
  async function open(app) {
    const desk = { app, gate: undefined };
    const fetch = async (request) => {
      await desk.gate;
      return desk.app.fetch(request);
    };
    const { url, close } = await serveOnLoopback({ fetch }, 0);
    const page = await browser.newPage();
    cleanups.push(() => page.close(), close);
    await page.goto(url);
    const idle = () => page.waitForSelector("html:not([aria-busy])");
    const press = async (...keys) => {
      for (const key of keys) {
        await page.keyboard.press(key);
        await idle();
      }
    };
    const pressDuringSave = async (...keys) => {
      let release;
      desk.gate = new Promise((resolve) => {
        release = resolve;
      });
      for (const key of keys) await page.keyboard.press(key);
      release();
      await idle();
    };
    return { desk, page, url, press, pressDuringSave, alert: () => page.textContent("#alert") };
  }

  async function audited() {
    const workspace = workspaceWith(apiCells("acme", "ffffpp"));
    const audit = await sampleAudit(workspace, "a", { design: "cell", size: 4, seed: 1 });
    return { workspace, audit, ...(await open(deskApp(workspace, "a", { auditor: "first" }))) };
  }

  it("saves nothing as another auditor, as an adjudicator or over a ruling that it did not show", async () => {
    const { workspace, audit, desk, page, press, alert } = await audited();
    const cell = audit.evidence[0].id;
    await recordRulings(workspace, "a", { name: "second" }, [{ cell, ruling: "unsure" }]);
    for (const options of [{ auditor: "second" }, { auditor: "first", adjudicate: true }]) {
      desk.app = deskApp(workspace, "a", options);
      for (const keys of [["z"], ["j"], ["d", "1"]]) {
        await press(...keys);
        expect(await alert()).toContain("from an earlier desk");
      }
      await press("Escape");
    }
    expect(await page.textContent("h1")).toBe("Cell 1 of 4");
    desk.app = deskApp(workspace, "a", { auditor: "first" });
    await recordRulings(workspace, "a", { name: "first" }, [{ cell, ruling: "unsure", note: "elsewhere" }]);
    await press("d", "1");
    expect(await alert()).toContain('does not show: unsure, "elsewhere"');
    expect(readRulings(audit).map(({ ruling }) => ruling)).toEqual(["unsure", "unsure"]);
  });

  it("does not leave what is unsaved, and shows it apart from what is saved", async () => {
    const { audit, page, press, alert } = await audited();
    const fill = () => page.evaluate("getComputedStyle(document.querySelector('label:has(:checked)')).backgroundColor");
    await press("d");
    const unsaved = await fill();
    await press("1", "k");
    expect([await page.isVisible("#unsaved"), (await fill()) === unsaved]).toEqual([false, false]);
    for (const change of [["i"], ["n", "x", "Escape"]]) {
      await press(...change, "j", "k", "s", "z");
      expect([await page.textContent("h1"), await page.isVisible("#unsaved")]).toEqual(["Cell 1 of 4", true]);
      expect(await alert()).toContain("not saved");
      await press("Escape");
      expect([await page.isVisible("#unsaved"), await alert()]).toEqual([false, ""]);
    }
    await press("j");
    expect(await page.textContent("h1")).toBe("Cell 2 of 4");
    expect(readRulings(audit)).toMatchObject([{ ruling: "doc-failure", cause: "missing", note: "" }]);
  });

  it("uses the keys that are pressed during a save, unless that fails", async () => {
    const { workspace, audit, desk, pressDuringSave, alert } = await audited();
    await pressDuringSave("d", "1", "i", "n", ..."didx", "Backspace", "Enter", "u", "Enter");
    const saved = [{ cause: "missing" }, { ruling: "instrument-error", note: "did" }, { ruling: "unsure" }];
    expect(readRulings(audit)).toMatchObject(saved);
    desk.app = deskApp(workspace, "a", { auditor: "second" });
    await pressDuringSave("d", "1", "z");
    expect(await alert()).toContain("keys pressed since were not used");
    expect(readRulings(audit)).toMatchObject(saved);
  });

  it("saves a choice on Enter, although something else was clicked before", async () => {
    const { audit, page, press } = await audited();
    await page.click("summary");
    await press("u", "Enter");
    expect(readRulings(audit)).toMatchObject([{ ruling: "unsure" }]);
  });

  it("holds to all of that for keys", async () => {
    const api = await quarry();
    const keys = await api.keys();
    const { desk, page, url, press, pressDuringSave, alert } = await open(keyDeskApp(keys, { name: "first" }));
    const lines = () => readReviews(api.workspace, "Quarry");
    await pressDuringSave("a", "d");
    expect(lines().map(({ decision }) => decision)).toEqual(["accept", "drop"]);

    await page.goto(`${url}key?id=max-page-size`);
    desk.app = keyDeskApp(keys, { name: "second" });
    await press("a");
    expect(await alert()).toContain("from an earlier desk");
    desk.app = keyDeskApp(keys, { name: "first" });
    await recordReviews(keys, { name: "second" }, [{ key: "max-page-size", decision: "accept" }]);
    await press("d");
    expect(await alert()).toContain("second has a decision");

    await page.reload();
    await press("n", ..."hm", "Escape", "j", "c");
    await page.fill("[name=correction]", "250");
    await page.fill("[name=quote]", LARGER);
    await press("Escape", "a");
    expect([await alert(), lines().length]).toEqual([expect.stringContaining("not saved"), 3]);
    await page.click("[value=correct]");
    await expect.poll(() => lines().at(-1), { timeout: 20_000 }).toMatchObject({ decision: "correct", note: "hm" });
  });
});
