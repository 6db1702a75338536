import { relative, sep } from "node:path";
import { chooseAuthor, openAuthor } from "../../../contract/author/choose.js";
import type { Waiting } from "../../../models/model.js";
import { openModels } from "../../../models/open.js";
import { measure, stopOf } from "../../../pipeline/measure.js";
import { prepareScan } from "../../../pipeline/prepare.js";
import { scoreRun } from "../../../pipeline/profile.js";
import { readersOf } from "../../../pipeline/scan.js";
import { Budget } from "../../../quiz/budget.js";
import type { RunOptions } from "../../../quiz/run.js";
import { addTallies, emptyTally, type QuizResult } from "../../../quiz/tally.js";
import { readScan } from "../../../records/artifacts.js";
import { FORMAT } from "../../../records/format.js";
import { BASELINE } from "../../../records/ids.js";
import { withLock } from "../../../records/lock.js";
import type { Scan } from "../../../records/scan.js";
import type { Workspace } from "../../../records/workspace.js";
import { withSnapshot } from "../../../snapshot/snapshot.js";
import { SILENT } from "../../../util/progress.js";
import type { Skipped } from "../plan.js";
import { type DegradeOptions, designer, withDocs } from "./design.js";
import { CONTROL, storeTrial, type Trial, type Variant, variantOf } from "./trial.js";
import { type Base, type Built, Variants } from "./variants.js";

export interface DegradeRun extends QuizResult {
  /** Calls of readers that an earlier reply stood in for. Their cells are among those `asked`. */
  reusedCalls: number;
  authorCalls: number;
  trials: Trial[];
  skipped: Skipped[];
}

/** Quizzes and scores a variant as a scan is, and adds what that took to `run`. */
async function measureVariant(
  home: Workspace,
  { edit, planted = "", workspace, corpus, made, calls, setup }: Built,
  options: RunOptions,
  run: DegradeRun,
): Promise<{ variant: Variant; model?: string | null }> {
  const folder = relative(home.root, workspace.root).replaceAll(sep, "/");
  if (made.waits) return { variant: variantOf(edit, "unfinished", { folder, note: "It waits for the author." }) };
  const { quiz } = await prepareScan(workspace, corpus, made, setup, false);
  const { stopped, waiting: _, ...tally } = await measure(workspace, quiz, calls, options);
  Object.assign(run, addTallies(run, tally), { stopped });
  const place = { folder, scan: quiz.scan.id };
  if (stopped || tally.pending + tally.left + tally.invalid + calls.wanted.length > 0) {
    const note = tally.invalid > 0 ? "Some answers were invalid." : "It waits for answers.";
    return { variant: variantOf(edit, "unfinished", { ...place, note }) };
  }
  const scanned = {
    ...tally,
    newBecause: null,
    scan: { ...quiz.scan, ...readScan(workspace, quiz.scan.id), api: corpus.api },
  };
  const models = setup.models.map(({ name }) => name);
  const [{ model, apis }] = await withSnapshot(workspace, (snapshot) =>
    scoreRun(snapshot, { models, scanned: [scanned] }),
  );
  const { score = null, comprehension = null, completeness = null, provisional = [], reason } = apis[0]?.score ?? {};
  const note = [planted, reason].filter(Boolean).join(" ") || null;
  const numbers = { score, comprehension, completeness, provisional: provisional.length > 0 };
  return { variant: variantOf(edit, score === null ? "unscored" : "scored", { ...place, ...numbers, note }), model };
}

/** Edits each scan's stored docs, and measures every variant from its contract on. It asks only what is missing. */
export async function runDegrade(
  workspace: Workspace,
  scans: readonly Scan[],
  options: DegradeOptions = {},
): Promise<DegradeRun> {
  const { settings, root } = workspace;
  const { env = {}, progress = SILENT, concurrency, maxCost } = options;
  const { bases, skipped } = withDocs(scans);
  const warn = (message: string): void => progress.warn(message);
  const models = await openModels(options.models ?? [], settings, env, { warn, root });
  const choice = chooseAuthor(options.author, readersOf(workspace, options), settings);
  const author = choice && (await openAuthor(choice, workspace, env, warn));
  const everyone = author ? [...models, author] : models;
  const budget = maxCost === undefined ? undefined : new Budget(maxCost, everyone);
  const designOf = await designer(workspace, models, { author, allowance: budget, concurrency, progress }, options);
  const run: DegradeRun = {
    ...emptyTally(),
    stopped: null,
    waiting: [],
    reusedCalls: 0,
    authorCalls: 0,
    trials: [],
    skipped,
  };

  async function degrade(base: Base): Promise<Waiting[]> {
    const design = designOf(base);
    const variants = new Variants(workspace, base, design);
    const found: Variant[] = [];
    let model = models[0]?.name ?? BASELINE;
    try {
      for await (const each of variants.all()) {
        if ("state" in each) {
          found.push(each);
          continue;
        }
        const measured = await measureVariant(workspace, each, { concurrency, budget, progress }, run);
        const { asked, cost } = each.calls.tally;
        // A script that repeats the command until nothing is pending must see the author's prompts too.
        Object.assign(run, addTallies(run, { ...emptyTally(), cost, pending: each.calls.wanted.length }));
        run.authorCalls += asked;
        found.push(measured.variant);
        model = measured.model ?? model;
        if (measured.variant.scan) variants.replies.learn(each.workspace, measured.variant.scan);
        if (run.stopped) break;
      }
    } catch (error) {
      run.stopped = stopOf(error);
    }
    const unreached = [CONTROL, ...design.edits.map(({ name }) => name)].slice(found.length);
    const trial: Trial = {
      format: FORMAT,
      api: base.api,
      of: base.id,
      setup: variants.id,
      at: workspace.now().toISOString(),
      model,
      author: author?.name ?? null,
      variants: [
        ...found,
        ...unreached.map((edit) => variantOf(edit, "unfinished", { note: "The run stopped before it." })),
      ],
    };
    storeTrial(workspace, trial);
    run.trials.push(trial);
    run.reusedCalls += variants.replies.reused;
    return variants.replies.write(everyone, run.stopped === null);
  }

  for (const base of bases) {
    run.waiting.push(...(await withLock(workspace, `the variants of ${base.id}`, () => degrade(base))));
    if (run.stopped) break;
  }
  return run;
}
