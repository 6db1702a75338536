import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chooseAuthor, configureAuthor } from "../../../contract/author/choose.js";
import { configureModels } from "../../../models/config.js";
import { authorEstimate } from "../../../pipeline/contract.js";
import { mostTasks, prepareScan } from "../../../pipeline/prepare.js";
import { readersOf } from "../../../pipeline/scan.js";
import { type Estimate, estimateQuiz, estimateUnwritten, mergeEstimates } from "../../../quiz/estimate.js";
import { runQuiz } from "../../../quiz/run.js";
import { BASELINE } from "../../../records/ids.js";
import type { Scan } from "../../../records/scan.js";
import type { Workspace } from "../../../records/workspace.js";
import { sumBy } from "../../../util/collections.js";
import type { Skipped } from "../plan.js";
import { type DegradeOptions, designer, withDocs } from "./design.js";
import { unasked } from "./replies.js";
import { type Built, type DegradeDesign, Variants } from "./variants.js";

interface Planned {
  api: string;
  edit: string;
  applies: boolean;
  /** Why not, or what is planted. */
  note: string | null;
}

async function estimateVariant(
  { workspace, corpus, made, calls, setup }: Built,
  design: DegradeDesign,
): Promise<Estimate[]> {
  const { author } = design.calls;
  const { quiz } = await prepareScan(workspace, corpus, made, setup, false);
  const { operations } = workspace.settings.tasks;
  const isUnread = calls.wanted.length > 0;
  // The author's tasks take the place of those that specs and rules give meanwhile.
  if (!isUnread) await runQuiz(workspace, quiz);
  const estimates = isUnread ? estimateUnwritten(quiz, mostTasks(workspace, setup)) : estimateQuiz(workspace, quiz);
  const cells = sumBy(estimates, ({ model, openCells = 0 }) => (model === BASELINE ? 0 : openCells));
  return author
    ? [...estimates, authorEstimate(calls, author, { docs: quiz.docs, operations, cells }, made.account)]
    : estimates;
}

/** The most that `runDegrade` has left to ask: a new prompt counts in each variant that has it. Nothing is called or kept. */
export async function estimateDegrade(
  workspace: Workspace,
  scans: readonly Scan[],
  options: DegradeOptions = {},
): Promise<{ estimates: Estimate[]; variants: Planned[]; skipped: Skipped[] }> {
  const { settings } = workspace;
  const { bases, skipped } = withDocs(scans);
  const readers = readersOf(workspace, options);
  const choice = chooseAuthor(options.author, readers, settings);
  const author = choice && configureAuthor(choice, settings);
  const designOf = await designer(workspace, configureModels(readers, settings).map(unasked), { author }, options);
  const scratch = mkdtempSync(join(tmpdir(), "doclift-degrade-"));
  try {
    const [estimates, variants] = [[] as Estimate[], [] as Planned[]];
    for (const base of bases) {
      const design = designOf(base);
      for await (const each of new Variants(workspace, base, design, scratch).all()) {
        const applies = !("state" in each);
        variants.push({ api: base.api, edit: each.edit, applies, note: applies ? (each.planted ?? null) : each.note });
        if (applies) estimates.push(...(await estimateVariant(each, design)));
      }
    }
    return { estimates: mergeEstimates(estimates), variants, skipped };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
