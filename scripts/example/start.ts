// `npm start`: the workbench on the example, with no key and no network.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { concludeAudit, initWorkspace, openWorkspace, recordRulings, sampleAudit } from "../../src/index.js";
import { listAnalyses } from "../../src/notebook/host/analyses.js";
import { inlineText } from "../../src/notebook/prose.js";
import { indexText } from "../../src/print/index-table.js";
import type { Highlight } from "../../src/report/pages/highlights.js";
import { buildReport, type Report } from "../../src/report/publish/build.js";
import { storeSimulation, TRUE_RULING } from "../../src/study/simulation/store-simulation.js";
import { WORLDS } from "../../src/study/simulation/worlds.js";
import { packageRoot } from "../../src/util/package.js";
import { count } from "../../src/util/text.js";
import { Context } from "../cli/context.js";

const SEED = 2026;
/** Whole words, up to the width of the ranking. */
const WRAPPED = /\S.{0,85}(?=\s|$)|\S+/g;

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

function highlightText({ label, headline, text }: Highlight): string {
  const lines = [inlineText(headline), text].flatMap((each) => each.match(WRAPPED) ?? []);
  return [label, ...lines.map((line) => `  ${line.trim()}`)].join("\n");
}

function screen({ title, cohort, entries, highlights, studies, companions, path }: Report): string {
  const simulated = companions.map((each) => `, and ${count(each.entries.length, "simulated API")} apart`).join("");
  return [
    title,
    indexText(cohort, entries),
    ...Object.values(highlights).flatMap((each) => (each ? highlightText(each) : [])),
    `The report adds a profile of each API, ${count(studies.length, "study", "studies")}${simulated}:\n  ${path}`,
  ].join("\n\n");
}

// A folder can be named so that a test need not write into the checkout.
const root = process.argv[2] ?? packageRoot();
const context = new Context(new Command(), process);
try {
  console.log("Scoring the recorded run, simulating a second cohort and building the report…\n");
  await simulate(join(root, "example", "simulated"));
  const report = await buildReport(openWorkspace(root), { analyses: listAnalyses, progress: context.progress });
  context.print(undefined, () => screen(report));
} catch (error) {
  process.exitCode = context.fail(error);
}
