// `npm start`: the workbench on the example, with no key and no network.

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import {
  buildReport,
  concludeAudit,
  initWorkspace,
  openWorkspace,
  recordRulings,
  sampleAudit,
  storeSimulation,
  TRUE_RULING,
  WORLDS,
} from "../../src/index.js";
import { screen } from "../../src/print/example.js";
import { packageRoot } from "../../src/print/package.js";
import { Context } from "../cli/context.js";

const SEED = 2026;

/** A seeded cohort with planted instrument errors, and an audit ruled from the simulation's own truth. */
async function simulate(folder: string): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  initWorkspace(folder);
  writeFileSync(join(folder, "doclift.json"), JSON.stringify({ title: "doclift example: a simulated cohort" }));
  const workspace = openWorkspace(folder, { now: () => new Date("2026-01-01T00:00:00Z") });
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

// A folder can be named so that a test need not write into the checkout.
const root = process.argv[2] ?? packageRoot();
const context = new Context(new Command(), process);
try {
  console.log("Scoring the recorded run, simulating a second cohort and building the report…\n");
  await simulate(join(root, "example", "simulated"));
  const report = await buildReport(openWorkspace(root), { analyses: "all", progress: context.progress });
  context.print(undefined, () => screen(report));
} catch (error) {
  process.exitCode = context.fail(error);
}
