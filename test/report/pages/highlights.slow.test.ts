import { expect, test } from "vitest";
import { inlineText } from "../../../src/notebook/prose.js";
import { scanApis } from "../../../src/pipeline/scan.js";
import { listScans } from "../../../src/records/artifacts.js";
import { questionsOf } from "../../../src/records/task.js";
import { standingTaskSet } from "../../../src/records/task-store.js";
import { buildReport } from "../../../src/report/publish/build.js";
import { doclift, docliftJson } from "../../support/cli.js";
import { serveExample } from "../../support/site.js";
import { tempWorkspace } from "../../support/workspace.js";
import { concludedAudit, drawAudit, readSite, sampleWorkspace } from "../sample.js";

/** With a reader that knows nothing, and is always right given docs. */
function scan(workspace, api, url) {
  const ask = ({ question: prompt, docs }) => {
    const own = listScans(workspace).findLast((each) => each.api === api);
    const questions = standingTaskSet(workspace, own).tasks.flatMap(questionsOf);
    return `ANSWER: ${docs ? questions.find(({ question }) => prompt.includes(question)).reference : "unknown"}`;
  };
  return scanApis(workspace, [{ api, url }], { models: [{ name: "scripted", ask }], replicates: 1 });
}

test("a provisional score's gaps are not held up, and the index keeps to the score's parts", async () => {
  const workspace = tempWorkspace();
  await scan(workspace, "Quillbase", (await serveExample("quillbase")).url);
  const [{ provisional, fixes }] = (await docliftJson(workspace.root, ["scores"])).apis;
  expect(provisional).not.toEqual([]);
  expect(fixes.filter(({ needs, points }) => needs.length > 0 && points > 0)).not.toEqual([]);
  expect((await buildReport(workspace)).highlights).toEqual({});

  const page = readSite(workspace)["index.md"];
  expect(page).toContain("| API | Reasons | Score | 95% interval | Discovery | Comprehension | Completeness | Fame |");
  const header = async (...flags) => (await doclift(workspace.root, ["scores", ...flags])).stdout.split("\n")[0];
  expect(await header()).toMatch(/^API +Grade +Score +Discovery +Comprehension +Completeness +Fame +Status$/);
  expect(await header("--wide")).toMatch(/Raw +Fame +Eligible +Lift +Gain +Harm +Invalid runs +Status$/);
});

test("a concluded audit is held up with its caveats, and a draft is not", async () => {
  const [concluded, drawn] = [sampleWorkspace(), sampleWorkspace()];
  await concludedAudit(concluded);
  await drawAudit(drawn);
  const { highlights, audits } = await buildReport(concluded);
  expect(inlineText(highlights.audit.headline)).toBe(`first: ${audits[0].headline}`);
  expect(highlights.audit.text).toContain("not signed off");
  expect((await buildReport(drawn, { drafts: true })).highlights).toEqual({});
});
