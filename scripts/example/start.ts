// `npm start`: the whole workbench on the example, with no key and no network.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { concludeAudit, initWorkspace, recordRulings, sampleAudit } from "../../src/index.js";
import { packageRoot } from "../../src/records/package.js";
import { storeSimulation, TRUE_RULING } from "../../src/study/store-simulation.js";
import { WORLDS } from "../../src/study/worlds.js";
import { main } from "../main.js";

const SEED = 2026;
const folder = join(packageRoot(), "example", "simulated");

/** A seeded cohort with planted instrument errors, and an audit ruled from the simulation's own truth. */
async function simulate(): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  const workspace = initWorkspace(folder, { now: () => new Date("2026-01-01T00:00:00Z") });
  await storeSimulation(workspace, { seed: SEED, world: WORLDS.crisp, misgraded: 0.02 });
  const audit = await sampleAudit(workspace, "simulated", { design: "api", size: 40, seed: SEED });
  const rulings = audit.evidence.map(({ id, attributes }) =>
    attributes?.[TRUE_RULING] === "instrument-error"
      ? ({ cell: id, ruling: "instrument-error", cause: "grader" } as const)
      : ({ cell: id, ruling: "doc-failure", cause: "missing" } as const),
  );
  await recordRulings(workspace, "simulated", { name: "simulated-auditor", kind: "simulation" }, rulings);
  await concludeAudit(workspace, "simulated");
}

await simulate();
process.exitCode = await main(["-C", folder, "report"], process);
