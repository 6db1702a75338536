import { expect, test } from "vitest";
import { sumBy } from "../../../src/util/collections.js";
import { twinnedCells } from "../../score/twinned.js";
import { docliftJson } from "../../support/cli.js";
import { storeCells, tempWorkspace } from "../../support/workspace.js";

test("a twin is compared with itself, and never with its original", async () => {
  const workspace = tempWorkspace();
  storeCells(workspace, twinnedCells({ "m closed": "ppfffff ff", "m open": "ppppppp pp" }), { id: "before" });
  storeCells(workspace, twinnedCells({ "m closed": "pppffff fff", "m open": "fpppppp pff" }), { id: "after" });
  const [delta] = (await docliftJson(workspace.root, ["delta", "before", "after"])).apis;
  expect(delta).toMatchObject({
    compared: 6,
    tasks: [{ task: "t1~masked", change: "broken" }],
    eligibleSet: { entered: ["t2~masked"], left: ["t2"] },
    after: { twins: 3 },
  });
  expect(delta.after).not.toHaveProperty("working");
  expect(sumBy(Object.values(delta.split), Number)).toBeCloseTo(delta.change);
});
