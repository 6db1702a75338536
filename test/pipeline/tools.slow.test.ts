import { expect, test } from "vitest";
import { requireNoRegression } from "../../src/delta/require.js";
import { deltaScans } from "../../src/delta/scans/scans.js";
import { scanApis } from "../../src/pipeline/scan.js";
import { listScans } from "../../src/records/artifacts.js";
import { questionsOf } from "../../src/records/task.js";
import { standingTaskSet } from "../../src/records/task-store.js";
import { scoreCohort } from "../../src/score/cohort.js";
import { withSnapshot } from "../../src/snapshot/snapshot.js";
import { GOALS, POTTERY, READS, saved, scripted, stripped, text, tool } from "../contract/mcp/servers.js";
import { remembering } from "../support/remembering.js";
import { tempWorkspace } from "../support/workspace.js";

/** Knows nothing closed-book, and open-book gives the answer of any task that the workspace has had. */
function alwaysRight(workspace) {
  const known = [];
  const find = (prompt) => known.find(({ question }) => prompt.includes(`: ${question}\n`));
  const ask = ({ question, docs }) => {
    if (docs === null) return "ANSWER: unknown";
    if (!find(question))
      known.push(
        ...listScans(workspace).flatMap((scan) => standingTaskSet(workspace, scan).tasks.flatMap(questionsOf)),
      );
    return `ANSWER: ${find(question).reference}`;
  };
  return { name: "always-right", ask };
}

async function scored(workspace, tools, options = {}) {
  const target = { api: "Pottery", surface: "mcp", url: saved(tools) };
  const run = await scanApis(workspace, [target], { models: [alwaysRight(workspace)], replicates: 1, ...options });
  expect(run.failures).toEqual([]);
  return withSnapshot(workspace, async (snapshot) => (await scoreCohort(snapshot, { surface: "mcp" })).apis[0].score);
}

const script = scripted({ goals: GOALS, unmet: ["Order ten kilos of white clay."] });
const author = {
  name: "stand-in",
  ask: ({ question }) => JSON.stringify(script(question, question.includes("Try to meet") ? "confirmer" : "author")),
};

test.each([
  ["without an author", {}],
  ["with one", { author }],
])("stripping the descriptions costs 15 points and fails the gate, %s", async (_, options) => {
  const workspace = tempWorkspace();
  const before = await scored(workspace, POTTERY, options);
  const after = await scored(workspace, stripped(POTTERY), options);
  expect([before.score, after.comprehension]).toEqual([100, 100]);
  expect(after.score).toBeLessThanOrEqual(85);
  const [first, second] = listScans(workspace);
  const delta = await withSnapshot(workspace, (snapshot) => deltaScans(snapshot, first.id, second.id));
  expect(() => requireNoRegression(delta)).toThrow(/^Regression/);
});

test("90 well-described tools get an A", async () => {
  const things =
    "kiln glaze shelf pot mould wheel order apron brush cone tile stamp crate lesson potter slab sieve urn";
  const tools = things.split(" ").flatMap((thing) => {
    const id = { [`${thing}_id`]: text(`Which ${thing} is meant.`) };
    const name = { name: text("What to call it.") };
    return [
      tool(`get_${thing}`, `Gets one ${thing} of the studio.`, id, { annotations: READS }),
      tool(`list_${thing}s`, `Lists every ${thing} of the studio.`, {}, { annotations: READS }),
      tool(`create_${thing}`, `Creates a ${thing}. Returns its id.`, name),
      tool(`rename_${thing}`, `Renames a ${thing}. Returns it.`, { ...id, ...name }),
      tool(`delete_${thing}`, `Deletes a ${thing}. Returns nothing.`, id),
    ];
  });
  expect(tools).toHaveLength(90);
  expect(await scored(tempWorkspace(), tools)).toMatchObject({ score: 100, eligible: 30, provisional: [] });
});

test("a server that the reader knows is scored on its twins", async () => {
  const workspace = tempWorkspace();
  const score = await scored(workspace, POTTERY, {
    models: [remembering(workspace, (twin) => `ANSWER: ${twin.reference}`)],
  });
  expect(score).toMatchObject({ fame: 1, comprehension: 100, status: "scored" });
});

test("two tools get a reason in place of a score", async () => {
  const workspace = tempWorkspace();
  expect(await scored(workspace, POTTERY.slice(-3, -1))).toMatchObject({
    score: null,
    reason: expect.stringMatching(/5/),
  });
  const { gaps } = standingTaskSet(workspace, listScans(workspace)[0]);
  expect(gaps[0].detail).toBe("The server has only 2 tools.");
});
