import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";
import { describe } from "vitest";

const onPath = (...names) =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);
const executablePath = onPath("chromium", "chromium-browser", "google-chrome", "google-chrome-stable");
const firefoxPath = onPath("firefox-esr", "firefox");

/** A suite that needs Chromium on the PATH. It is skipped without one, except in CI. */
export function describeBrowser(name, define) {
  if (executablePath || process.env.CI) describe(name, define);
  else describe.skip(`${name} (skipped: no Chromium on the PATH)`, define);
}

/** A browser that resolves no name, so that neither it nor a page can leave this machine. */
export function launchBrowser() {
  if (!executablePath) throw new Error("These tests need Chromium on the PATH.");
  const args = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ];
  return chromium.launch({ executablePath, args });
}

/** A stock Firefox, driven over WebDriver BiDi. It too resolves no name. */
function launchFirefox() {
  const firefoxUserPrefs = { "network.dns.disabled": true, "network.proxy.type": 0, "network.trr.mode": 5 };
  return firefox.launch({ channel: "moz-firefox", executablePath: firefoxPath, firefoxUserPrefs });
}

/** A suite for Chromium and again for Firefox, which is skipped where it is absent. `define` gets the launcher. */
export function describeBrowsers(name, define) {
  describeBrowser(`${name} in Chromium`, () => define(launchBrowser));
  if (firefoxPath) describe(`${name} in Firefox`, () => define(launchFirefox));
  else describe.skip(`${name} (skipped: no Firefox on the PATH)`, () => define(launchFirefox));
}

/** A page, with what must never happen on it: outside requests (which are stopped), failed ones, errors and dialogs. */
export async function watchedPage(browser, options = {}) {
  const page = await (await browser.newContext(options)).newPage();
  const problems = [];
  await page.route(
    (url) => url.protocol !== "file:" && url.hostname !== "127.0.0.1",
    (route) => route.abort(),
  );
  page.on("requestfailed", (request) => problems.push(`request: ${request.url()}`));
  page.on("pageerror", (error) => problems.push(`error: ${error.message}`));
  page.on("dialog", (dialog) => {
    problems.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  return { page, problems };
}

/** The serious and critical findings of axe on the open page. */
export async function seriousFindings(page) {
  await page.evaluate(createRequire(import.meta.url)("axe-core").source);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`);
}
