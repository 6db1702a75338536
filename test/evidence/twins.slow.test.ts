import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { concludeAudit } from "../../src/audit/conclusion/conclude.js";
import { particulars } from "../../src/audit/conclusion/paragraph.js";
import { sampleAudit } from "../../src/audit/rounds/sample.js";
import { regressionSet } from "../../src/audit/rulings/recheck.js";
import { startDesk } from "../../src/desk/server.js";
import { gradeTask } from "../../src/graders/task.js";
import { profileOf } from "../../src/pipeline/profile.js";
import { scanApis } from "../../src/pipeline/scan.js";
import { profileText } from "../../src/print/scan/text.js";
import { listScans, readCells, scanPath } from "../../src/records/artifacts.js";
import { standingTaskSet, taskSetPath, writeTaskSet } from "../../src/records/task-store.js";
import { openWorkspace } from "../../src/records/workspace.js";
import { scoreCohort } from "../../src/score/cohort.js";
import { withSnapshot } from "../../src/snapshot/snapshot.js";
import { ruleAll } from "../audit/support.js";
import { doclift, docliftJson } from "../support/cli.js";
import { remembering } from "../support/remembering.js";
import { describeShared } from "../support/shared.js";
import { serveExample, serveShared } from "../support/site.js";
import { tempFolder, tempWorkspace } from "../support/workspace.js";

function scanWith(workspace, { url }, onTwin) {
  return scanApis(workspace, [{ api: "Acme", url }], { models: [remembering(workspace, onTwin)], replicates: 1 });
}

async function failedChecks({ root }) {
  const { checks } = JSON.parse((await doclift(root, ["check", "--json"])).stdout);
  return checks.filter(({ passed }) => !passed).map(({ name }) => name);
}

describeShared("a stand-in that knows every original answer and never reads", () => {
  test("gets fame 1 and no comprehension on a real spec, and the checks pass", async () => {
    const workspace = tempWorkspace();
    await scanWith(workspace, await serveShared("resend"));
    const [score] = (await docliftJson(workspace.root, ["scores"])).apis;
    expect(score).toMatchObject({ status: "scored", fame: 1, raw: 100, guarded: null, twins: score.eligible });
    expect(score.eligible).toBeGreaterThanOrEqual(23);
    expect(score.comprehension).toBe(0);
    expect(await failedChecks(workspace)).toEqual([]);
  }, 120_000);
});

describe("a scan with twins", () => {
  // The first twin gets its original's answer, the second an unreadable one, and the third a name that is nowhere.
  const WRONG = [undefined, "Let me think about that.", "ANSWER: other_name"];
  let source;
  let scan;
  let taskSet;
  let named;
  beforeAll(async () => {
    const onTwin = (twin, twins) => {
      named = twins.filter(({ grader }) => grader === "name" || grader === "header").slice(0, WRONG.length);
      const at = named.findIndex(({ id }) => id === twin.id);
      return at < 0 ? `ANSWER: ${twin.reference}` : WRONG[at];
    };
    source = tempWorkspace();
    await scanWith(source, await serveExample("lanternpost"), onTwin);
    [scan] = listScans(source);
    taskSet = standingTaskSet(source, scan);
  }, 120_000);

  function copy() {
    const folder = tempFolder();
    cpSync(source.root, folder, { recursive: true });
    return openWorkspace(folder);
  }

  function editTaskSet(workspace, edit) {
    const edited = structuredClone(taskSet);
    edit(edited);
    writeFileSync(taskSetPath(workspace, "Acme", taskSet.id), JSON.stringify(edited));
  }

  function editCell(workspace, which, edit) {
    const path = scanPath(workspace, scan.id, "cells.jsonl");
    const cells = readFileSync(path, "utf8").trim().split("\n").map(JSON.parse);
    edit(
      cells.find((cell) => cell.condition === "open" && which(cell)),
      cells,
    );
    writeFileSync(path, cells.map((cell) => `${JSON.stringify(cell)}\n`).join(""));
  }

  /** Lets the third wrong answer pass, as an author's passage would. */
  function permit(workspace, citation = taskSet.tasks[0].citation) {
    const wider = { ...named[2], expected: [named[2].expected, "other_name"].flat() };
    const id = "0123456789abcdef";
    writeTaskSet(workspace, {
      ...taskSet,
      id,
      twins: taskSet.twins.map((twin) => (twin.id === wider.id ? wider : twin)),
    });
    const [cell, { trace }] = [...readCells(workspace, scan.id)].find(
      ([, each]) => each.task === wider.id && each.condition === "open",
    );
    const regrade = {
      ...{ format: 1, scan: scan.id, number: 1, createdAt: scan.createdAt, stamp: scan.stamp, taskSet: id },
      verdicts: [{ cell, round: 1, before: "fail", ...gradeTask(wider, trace.calls) }],
      permits: [{ task: wider.twinOf, cell, author: "writer", citation }],
    };
    writeFileSync(scanPath(workspace, scan.id, "regrade-1.json"), JSON.stringify(regrade));
    return cell;
  }

  const maskOf = (twin) =>
    `${twin.reference} stands for ${taskSet.masks.find(([, mask]) => mask === twin.reference)[0]}`;
  const passRate = () => `(${taskSet.twins.length - 3} of ${taskSet.twins.length} answers)`;

  test("passes the checks, also after a permit", async () => {
    const workspace = copy();
    expect(await failedChecks(workspace)).toEqual([]);
    permit(workspace);
    expect(await failedChecks(workspace)).toEqual([]);
  });

  const isTwin = ({ twinOf }) => twinOf !== undefined;
  const original = (cells, { twinOf }) => cells.find(({ task, condition }) => task === twinOf && condition === "open");
  const twinOf = (cells, { task }) => cells.find((cell) => cell.twinOf === task && cell.condition === "open");
  test.each([
    ["citations", "a twin's moved span", (w) => editTaskSet(w, ({ twins }) => twins[0].citation.start++)],
    [
      "citations",
      "a changed mask",
      (w) => editTaskSet(w, (set) => set.masks.map((mask) => mask.push(`${mask.pop()}x`))),
    ],
    ["citations", "an invented permit", (w) => permit(w, { ...taskSet.tasks[0].citation, quote: "Anything goes." })],
    [
      "references",
      "a twin's wrong reference",
      (w) => editTaskSet(w, ({ twins }) => Object.assign(twins[0], { reference: "no" })),
    ],
    [
      "twins",
      "a twin without an original",
      (w) => editTaskSet(w, ({ twins }) => Object.assign(twins[0], { twinOf: "gone" })),
    ],
    [
      "twins",
      "a twin that memory passes",
      (w) =>
        editTaskSet(w, ({ tasks, twins }) =>
          Object.assign(twins[0], { expected: tasks.find(({ id }) => id === twins[0].twinOf).expected }),
        ),
    ],
    ["twins", "a twin stored as an original", (w) => editCell(w, isTwin, (cell) => delete cell.twinOf)],
    [
      "twins",
      "a twin shown plain docs",
      (w) => editCell(w, isTwin, (cell, all) => Object.assign(cell, { trace: original(all, cell).trace })),
    ],
    [
      "twins",
      "an original shown masked docs",
      (w) =>
        editCell(
          w,
          ({ task }) => task === named[0].twinOf,
          (cell, all) => Object.assign(cell, { trace: twinOf(all, cell).trace }),
        ),
    ],
    [
      "request-grading",
      "a twin's right request that failed",
      (w) =>
        editCell(
          w,
          (cell) => isTwin(cell) && cell.kind === "request",
          (cell) => Object.assign(cell, { outcome: "fail" }),
        ),
    ],
  ])("%s finds %s", async (name, _, plant) => {
    const workspace = copy();
    plant(workspace);
    expect(await failedChecks(workspace)).toContain(name);
  });

  test("both profiles name the masks, give both pass rates, and count unreadable replies and unconfirmed keys", async () => {
    const workspace = copy();
    editTaskSet(workspace, ({ twins }) => {
      for (const twin of twins) twin.confirmed = twin.id !== named[0].id;
    });
    const terminal = await withSnapshot(workspace, async (snapshot) => {
      const cohort = await scoreCohort(snapshot);
      return profileText(cohort.apis[0].score, await profileOf(snapshot, cohort, cohort.apis[0]), cohort);
    });
    await docliftJson(workspace.root, ["report"]);
    const [{ id }] = JSON.parse(readFileSync(join(workspace.root, "reports/api/index.json"), "utf8")).apis;
    const page = readFileSync(join(workspace.root, "reports/apis", `${id}.html`), "utf8");
    for (const text of [terminal, page]) {
      for (const part of [
        "Masked twin",
        maskOf(named[0]),
        passRate(),
        `1 of the ${taskSet.twins.length} that count`,
        "key is unconfirmed",
      ]) {
        expect(text).toContain(part);
      }
      expect(text).toMatch(/1 (of 3 failed replies|reply) held no/);
    }
  }, 120_000);

  test("an audit draws permitted answers by default, and shows twins on the desk and in sheets", async () => {
    const workspace = copy();
    const cell = permit(workspace);
    const audit = await sampleAudit(workspace, "a", { design: "api", size: 1, seed: 1, passes: 100 });
    expect(audit.controls.filter(({ id }) => id === cell)).toMatchObject([{ stratum: "permitted" }]);
    const failure = audit.evidence.find(({ task }) => task === named[0].id);
    expect(failure.twin).toMatchObject({
      of: named[0].twinOf,
      original: { open: { passed: 1 } },
      own: { open: { passed: 0, cells: 1 } },
    });
    const fetched = failure.receipts.map(({ url }) => url);
    expect(fetched).toEqual(expect.arrayContaining(failure.exchanges[0].citations.map(({ url }) => url)));
    expect(failure.exchanges[0].passages.filter(({ url }) => !url)).toEqual([]);

    const desk = await startDesk(workspace, "a", { port: 0, auditor: "first" });
    const pages = await Promise.all(
      audit.evidence.map(async (_, at) => (await fetch(`${desk.url}cell/${at + 1}`)).text()),
    ).finally(desk.close);
    await docliftJson(workspace.root, ["audit", "sheet", "a", "--out", join(workspace.root, "a.csv")]);
    for (const text of [pages.join(), readFileSync(join(workspace.root, "a.csv"), "utf8")]) {
      for (const part of [
        `A masked twin of ${named[0].twinOf}`,
        maskOf(named[0]),
        "At first: fail.",
        "by writer",
        "Route: ",
      ]) {
        expect(text).toContain(part);
      }
      expect(text).not.toContain("bodyRequired");
    }

    await ruleAll(workspace, audit, ({ subject }) => (subject === "failure" ? "doc-failure" : "upheld"));
    // Read leniently, the reply without an answer might pass.
    expect(regressionSet(audit).filter(({ strict }) => !strict)).toEqual([]);
    const conclusion = await concludeAudit(workspace, "a");
    expect(conclusion).toMatchObject({ ruled: 2, unreadable: { ruled: 1, errors: 0 } });
    expect(conclusion.overturned.apis[0].before.score).toBe(audit.plan.apis[0].score);
    expect(particulars(audit.plan, conclusion).join()).toMatch(
      /no readable answer.*control sample of 1 permitted answer/,
    );
    expect((await sampleAudit(workspace, "b", { design: "cell", size: 2, seed: 1, permitted: 0 })).controls).toEqual(
      [],
    );
  });
});
