import { afterAll, expect, it } from "vitest";
import { keyDeskApp, startKeyDesk } from "../../src/desk/keys/app.js";
import { readReviews, standingReviews } from "../../src/records/review.js";
import { describeBrowsers, seriousFindings, watchedPage } from "../support/browser.js";
import { CREATE, GUIDE, LARGER, quarry } from "../tasks/review/support.js";

const standing = ({ workspace }) => standingReviews(readReviews(workspace, "Quarry"));

it("the desk for keys takes no form from another site", async () => {
  const api = await quarry();
  const app = keyDeskApp(await api.keys(), { name: "first" });
  const post = (origin) =>
    app.request("/decide", {
      method: "POST",
      headers: { host: "127.0.0.1", origin },
      body: new URLSearchParams({ key: CREATE, decision: "drop", seen: "" }),
    });
  expect([(await post("https://other.example")).status, standing(api).length]).toEqual([403, 0]);
  expect([(await post("http://127.0.0.1")).status, standing(api).length]).toEqual([303, 1]);
});

describeBrowsers("the desk for keys", (launch) => {
  const cleanups = [];
  afterAll(async () => {
    for (const cleanup of cleanups.reverse()) await cleanup();
  });

  it("accepts, drops, undoes and corrects by keyboard, and shows docs only as text", async () => {
    const markup = "<img src=x onerror=alert(1)>";
    const api = await quarry(GUIDE.replace("## Authentication", `\`${markup}\`\n\n## Authentication`));
    const desk = await startKeyDesk(await api.keys(), { name: "first" }, 0);
    const browser = await launch();
    cleanups.push(desk.close, () => browser.close());
    const { page, problems } = await watchedPage(browser);
    const press = async (...keys) => {
      for (const key of keys) {
        await page.keyboard.press(key);
        await page.waitForSelector("html:not([aria-busy])");
      }
    };
    await page.goto(desk.url);
    expect(await page.textContent("mark")).toContain("https://api.quarry.example/v1");
    expect(await page.textContent(".pane")).toContain(markup);

    await press("a", "d");
    expect(standing(api).map(({ decision }) => decision)).toEqual(["accept", "drop"]);
    await press("z");
    expect([standing(api).length, await page.textContent("h1")]).toEqual([1, expect.stringMatching(/^Key 2 of/)]);

    await page.goto(`${desk.url}key?id=max-page-size`);
    await press("c", "ControlOrMeta+a", "2", "5", "0", "Tab");
    await page.keyboard.type("A page holds 250.");
    await press("Enter");
    expect(await page.textContent("#alert")).toContain("on no page");
    expect(await seriousFindings(page)).toEqual([]);
    await page.fill("[name=quote]", LARGER);
    await press("Enter");
    expect(standing(api).at(-1)).toMatchObject({ key: "max-page-size", correction: { values: [250] }, quote: LARGER });

    await press("s");
    expect(await page.textContent("table")).toContain("corrected by first");
    expect([await seriousFindings(page), problems]).toEqual([[], []]);
  });
});
