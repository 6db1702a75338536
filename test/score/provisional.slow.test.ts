import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { compareScores, scoreCohort } from "../../src/score/cohort.js";
import { doubtsOf } from "../../src/score/provisional.js";
import { resultsFromCells } from "../../src/score/results.js";
import { scoreApi } from "../../src/score/score.js";
import { withSnapshot } from "../../src/snapshot/snapshot.js";
import { doclift, docliftJson } from "../support/cli.js";
import { modelServer } from "../support/model-server.js";
import { need, setNeeds } from "../support/needs.js";
import { serveRoutes } from "../support/site.js";
import { tempWorkspace } from "../support/workspace.js";

/** Of six tasks the first is known, and the others pass. */
function scored(fields = {}, { model = "m", unconfirmed, tasks = 6 } = {}) {
  const cells = Array.from({ length: tasks }, (_, at) => [
    { task: `t${at}`, model, replicate: 1, condition: "closed", outcome: at === 0 ? "pass" : "fail" },
    { task: `t${at}`, model, replicate: 1, condition: "open", outcome: "pass" },
  ]).flat();
  const results = resultsFromCells("acme", "s", cells);
  const marked = results.tasks.map((task) => ({ ...task, confirmed: task.id !== unconfirmed }));
  return scoreApi({ ...results, tasks: marked, ...fields }, { model });
}

test.each([
  [[], {}, {}],
  [["baseline"], {}, { model: "baseline" }],
  [["unconfirmed-keys"], {}, { unconfirmed: "t1" }],
  [[], {}, { unconfirmed: "t0" }],
  [[], { undetermined: 0.25 }, {}],
  [["undetermined-needs"], { undetermined: 0.26 }, {}],
  [["unfetched-page"], { unfetched: ["https://acme.example/auth"] }, {}],
  [["served-model-changed"], { served: [{ model: "m", names: ["a", "b"] }] }, {}],
  [[], { served: [{ model: "m", names: ["a"] }] }, {}],
  [[], { served: [{ model: "bystander", names: ["a", "b"] }] }, {}],
])("the reasons are %j for %j %j, and the number and letter stay", (provisional, fields, options) => {
  expect(scored(fields, options)).toMatchObject({ provisional, score: 100, grade: "A" });
});

test("a provisional score ranks after a lower firm one, and before no score", () => {
  const lines = [scored({}, { model: "baseline", tasks: 3 }), scored({ undetermined: 1 }), scored({ discovery: 0 })];
  expect(lines.sort(compareScores).map(({ score, provisional }) => [score, provisional.length])).toEqual([
    [70, 0],
    [100, 1],
    [null, 0],
  ]);
});

describe("in a scan", () => {
  const page = readFileSync(join(import.meta.dirname, "../../example/sites/kilnworks/index.html"), "utf8");
  const entry = page.replace("</main>", '<a href="/errors">Errors</a> <a href="/pricing">Pricing</a></main>');
  const settings = { format: 1, fetch: { retries: 0 } };
  const scan = (root, site, ...more) =>
    doclift(root, ["scan", site.url, "--api", "Kilnworks", "--replicates", "1", "--min-score", "0", ...more]);

  test("a reference page's 503 fails the gate until it is mended; a 404 or a failed pricing page does not", async () => {
    const { root } = tempWorkspace(settings);
    const routes = { "/": entry, "/errors": { status: 503 }, "/pricing": { status: 503 } };
    const site = await serveRoutes(routes);
    const failed = await scan(root, site);
    expect([failed.code, failed.stderr]).toEqual([1, expect.stringContaining("could not be fetched")]);
    expect(failed.stdout).toContain(`1 page of the docs could not be fetched (${site.origin}/errors). Scan again`);
    expect(failed.stdout).toMatch(/^Kilnworks: provisional, score \d/);
    expect(failed.stdout).not.toMatch(/grade [A-F]/);
    expect((await doclift(root, ["scores"])).stdout).toMatch(/Kilnworks +provisional +\d.*Scan with a model/s);

    routes["/errors"] = { status: 404 };
    expect((await scan(root, site)).code).toBe(0);
    const [{ provisional, grade }] = (await docliftJson(root, ["scores"])).apis;
    expect([provisional.includes("baseline"), provisional.includes("unfetched-page")]).toEqual([true, false]);
    expect(grade).toMatch(/^[A-F]$/);
  });

  test("so does a page whose address could be marketing or a resource", async () => {
    const site = await serveRoutes({ "/": entry.replace("/errors", "/customers"), "/customers": { status: 503 } });
    const { code, stdout } = await scan(tempWorkspace(settings).root, site);
    expect([code, stdout]).toEqual([1, expect.stringContaining(`could not be fetched (${site.origin}/customers)`)]);
  });

  test("needs that were left out are shown with what they could cost", async () => {
    const workspace = tempWorkspace(settings);
    const { root } = workspace;
    await scan(root, await serveRoutes({ "/": page }));
    const open = ["auth", "pagination", "example"].map((name) => need(name, "undetermined"));
    setNeeds(root, [need("base-url", "stated"), ...open, need("purpose", "stated", { operation: "GET /a" })]);
    const { results, score } = (await withSnapshot(workspace, scoreCohort)).apis[0];
    expect(score.completeness).toBe(100);
    expect(doubtsOf(results, score.working).at(-1).why).toContain("If all were missing, it would be 63.");
  });

  test("a failed file that a spec refers to counts, but not a site that fails on every unknown path", async () => {
    const spec = readFileSync(join(import.meta.dirname, "../../example/sites/quillbase/spec/quillbase.yaml"), "utf8");
    const split = spec.replace("#/components/schemas/Error", "error.yaml");
    const site = await serveRoutes({ "/robots.txt": "", "/spec.yaml": split, "*": { status: 500 } });
    const { stdout } = await scan(tempWorkspace(settings).root, { url: `${site.origin}/spec.yaml` });
    expect(stdout).toContain(`1 page of the docs could not be fetched (${site.origin}/error.yaml).`);
  });

  test("a server that changes its model midway fails the gate, and one that does so between APIs is named", async () => {
    const { root } = tempWorkspace(settings);
    const site = await serveRoutes({ "/": page });
    const choices = [{ index: 0, message: { role: "assistant", content: "ANSWER: unknown" }, finish_reason: "stop" }];
    let served;
    const model = await modelServer(({ docs }) => ({ raw: { model: served ?? (docs ? "new" : "old"), choices } }));
    const failed = await scan(root, site, "--model", model.spec);
    served = "old";
    const fresh = await scan(root, site, "--model", model.spec, "--fresh");
    served = "new";
    await doclift(root, ["scan", site.url, "--api", "Other", "--replicates", "1", "--model", model.spec]);
    await model.close();
    expect((await docliftJson(root, ["scores"])).notices).toEqual([
      expect.stringContaining("openai:stand-in answered as old for Kilnworks; as new for Other."),
    ]);
    expect([failed.code, failed.stdout]).toEqual([1, expect.stringContaining("openai:stand-in answered as new, old")]);
    expect([fresh.code, fresh.stdout.includes("served model")]).toEqual([0, false]);
  });
});
