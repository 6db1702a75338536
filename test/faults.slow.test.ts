import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { gradeTask } from "../src/graders/task.js";
import { doclift, docliftJson } from "./support/cli.js";
import { describeShared, sharedPath } from "./support/shared.js";
import { serveFolder } from "./support/site.js";
import { tempWorkspace } from "./support/workspace.js";

const pathOf = (...parts) => sharedPath("cases", "faults", ...parts);
const names = existsSync(pathOf()) ? readdirSync(pathOf()).filter((name) => existsSync(pathOf(name, "case.json"))) : [];

const DATE = /\d{4}-\d\d-\d\d/;

/** One for each way to run a case. */
const RUNS = {
  async grade(root, name) {
    expect(await doclift(root, ["grade", pathOf(name, "answers.jsonl"), "--strict"])).toMatchObject({ code: 0 });
  },

  async site(root, name, { entry, want }) {
    const { origin } = await serveFolder(pathOf(name, "site"));
    const { status, discovery } = await docliftJson(root, ["fetch", origin + entry, "--api", "ferry"]);
    expect(want.status?.split("|") ?? ["ok"]).toContain(status);
    for (const [signal, state] of Object.entries(want.signals ?? {}))
      expect(discovery.signals[signal].state).toBe(state);
    const { tasks } = await docliftJson(root, ["tasks", "ferry"]);
    for (const [id, accepted] of Object.entries(want.tasks ?? {}))
      expect(accepted).toContainEqual(tasks.find((task) => task.id === id)?.expected ?? null);
    for (const { question } of want.questionLacks ? tasks : [])
      expect(question).not.toMatch(new RegExp(want.questionLacks, "i"));
    for (const { task: id, answer, want: outcome } of want.answers ?? []) {
      const task = tasks.find((each) => each.id.includes(id));
      expect(task, `a task for ${id}`).toBeDefined();
      // A case cannot know the date that a goal will give.
      const reply = `ANSWER: ${answer.replace(DATE, (date) => DATE.exec(task.question)?.[0] ?? date)}`;
      expect(gradeTask(task, [{ reply }]), reply).toMatchObject({ outcome });
    }
  },

  async fame(root, name) {
    await docliftJson(root, ["import", pathOf(name, "results.csv")]);
    const { correlations } = await docliftJson(root, ["study", "fame"]);
    for (const { p, verdict, low, high } of Object.values(correlations)) {
      expect({ p, verdict }).toEqual({ p: expect.closeTo(2 / 24), verdict: "inconclusive" });
      expect(high).toBeGreaterThan(low);
    }
  },

  async import(root, name) {
    await docliftJson(root, ["import", pathOf(name, "results.xlsx")]);
    expect((await docliftJson(root, ["sql", "SELECT api FROM cells"])).rows).toHaveLength(1);
  },

  async delta(root, name, { scaled }) {
    const { stdout } = await doclift(root, ["delta", pathOf(name, "scorecard.md")]);
    expect(stdout).toContain(scaled);
  },
};

describeShared("the shared faults", () => {
  it.each(names)("%s", async (name) => {
    const fault = JSON.parse(readFileSync(pathOf(name, "case.json"), "utf8"));
    await RUNS[fault.run](tempWorkspace().root, name, fault);
  });
});
