import { type Command, InvalidArgumentError, Option } from "commander";
import { clearedByAudits } from "../../src/audit/conclusion/cleared.js";
import { SPEC_FORMS } from "../../src/models/spec.js";
import { profileOf, scoreRun } from "../../src/pipeline/profile.js";
import { estimateScan, type ScanFailure, type ScanOptions, type ScanRun, scanApis } from "../../src/pipeline/scan.js";
import { type Shard, shardOf, type Target } from "../../src/pipeline/targets.js";
import { indexJson, indexText } from "../../src/print/index-table.js";
import { dryRunText, LEFT_TO_ASK, nextStep, profileText, scanLine, tallyText } from "../../src/print/scan/text.js";
import { authoringText, waitingText } from "../../src/print/waiting.js";
import { mergeEstimates, sumCosts } from "../../src/quiz/estimate.js";
import { addTallies, emptyTally } from "../../src/quiz/tally.js";
import { READING_NAMES, type ReadingName, type Scan } from "../../src/records/scan.js";
import { nameOn, surfaceOf, surfaceStamped } from "../../src/records/surface.js";
import type { Workspace } from "../../src/records/workspace.js";
import { auditMarks } from "../../src/report/pages/audit/marks.js";
import { FAULTY_SCAN, PROVISIONAL } from "../../src/score/provisional.js";
import type { ApiScore } from "../../src/score/score.js";
import { withSnapshot } from "../../src/snapshot/snapshot.js";
import { CheckError, InputError, listSome, ServiceError } from "../../src/util/errors.js";
import { fixed } from "../../src/util/text.js";
import type { Context } from "../cli/context.js";
import { examples, numberBetween, repeated, wholeNumber } from "../cli/options.js";
import { listedTargets, namedTarget } from "../cli/target.js";
import { type FetchFlags, fetchOptionsOf, withFetchOptions } from "./fetch.js";

interface Flags extends FetchFlags {
  list?: string;
  allowPrograms?: boolean;
  model?: string[];
  author?: string;
  replicates?: number;
  concurrency?: number;
  maxCost?: number;
  minScore?: number;
  shard?: Shard;
  reading?: ReadingName;
  fresh?: boolean;
  dryRun?: boolean;
  batch?: boolean;
  collect?: boolean;
  allTwins?: boolean;
}

function parseShard(text: string): Shard {
  const [index = 0, count = 0] = /^(\d{1,9})\/(\d{1,9})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("Give I/N with I from 1 to N, such as 2/4.");
}

async function targetsOf(url: string | undefined, flags: Flags): Promise<Target[]> {
  const { api, mcp, cli, list } = flags;
  const isNamed = (url ?? api ?? mcp ?? cli) !== undefined;
  // Collecting fetches nothing, and so starts nothing.
  if (list !== undefined && !isNamed) return listedTargets(list, flags, Boolean(flags.allowPrograms ?? flags.collect));
  if (list === undefined && (mcp ?? cli ?? (url && api)) !== undefined) return [namedTarget(url, flags)];
  throw new InputError(
    'Give either a path or a URL with --api NAME, --mcp SERVER, --cli PROGRAM, or --list FILE with the columns "api" and "url".',
  );
}

function optionsOf(flags: Flags, context: Context): ScanOptions {
  const { model: models, author, replicates, concurrency, maxCost, fresh, reading } = flags;
  const batch = flags.collect ? "collect" : flags.batch ? "submit" : undefined;
  const surroundings = { env: context.io.env, progress: context.progress, fetch: fetchOptionsOf(flags, context) };
  return {
    models,
    author,
    replicates,
    concurrency,
    maxCost,
    fresh,
    reading,
    batch,
    twins: flags.allTwins ? "all" : "known",
    ...surroundings,
  };
}

/** Throws for an API whose docs could not be fetched, or that could not be scanned at all. */
function refuseFailures(scans: Scan[], failures: ScanFailure[]): void {
  const unfetched = scans.filter(({ noDocs }) => noDocs?.status === "fetch-failed");
  const lines = [
    ...unfetched.map(
      (scan) =>
        `${nameOn(scan.api ?? "", surfaceOf(scan))}: the fetch failed, so scan it again later. ${scan.noDocs?.reason}`,
    ),
    ...failures.map(({ api, surface = "docs", message }) => `${nameOn(api, surface)} was not scanned. ${message}`),
  ];
  const outside = unfetched.length > 0 || failures.some(({ exitCode }) => exitCode === 3);
  if (lines.length > 0) throw new (outside ? ServiceError : InputError)(lines.join("\n"));
}

const nameOf = ({ api, surface }: ApiScore): string => nameOn(api, surfaceStamped(surface));

/** An API without a score does not pass, and neither does one whose score may still change. */
function gate(run: ScanRun, scores: ApiScore[], least: number): void {
  if (run.scanned.some(({ pending, left }) => pending + left > 0) || run.authoring.some(({ pending }) => pending > 0)) {
    throw new CheckError(
      "The minimum score cannot be checked until every cell is answered and every batch is collected.",
    );
  }
  const faults = FAULTY_SCAN.flatMap((reason) => {
    const names = scores.flatMap((each) => (each.provisional.includes(reason) ? nameOf(each) : []));
    return names.length > 0 ? `${listSome(names)}: ${PROVISIONAL[reason].why} ${PROVISIONAL[reason].next}` : [];
  });
  if (faults.length > 0) throw new CheckError(`The minimum score cannot be checked. ${faults.join(" ")}`);
  const below = scores.filter(({ score }) => score === null || Number(score.toPrecision(12)) < least);
  const named = below.map((each) => `${nameOf(each)} (${each.score === null ? each.status : fixed(each.score, 2)})`);
  if (below.length > 0) throw new CheckError(`Not at the minimum score of ${least}: ${listSome(named)}.`);
}

async function printRun(workspace: Workspace, run: ScanRun, single: boolean, context: Context): Promise<ApiScore[]> {
  return withSnapshot(workspace, async (snapshot) => {
    const cohorts = await scoreRun(snapshot, run);
    const [cohort] = cohorts;
    const [only] = single ? cohort.apis : [];
    const profile = only && (await profileOf(snapshot, cohort, only, clearedByAudits(workspace)));
    const quizzed = run.scanned.reduce(addTallies, emptyTally());
    const { authoring } = run;
    // A script that repeats the command until nothing is pending must see the author's prompts too.
    const cells = authoring.reduce(
      (sum, { pending, cost }) => addTallies(sum, { ...emptyTally(), pending, cost }),
      quizzed,
    );
    // Until an exchange has answered, one API's profile would only say that it is empty.
    const isEarly = run.scanned.length === 0 || (single && run.waiting.length > 0 && only?.score.status !== "scored");
    const scores = isEarly
      ? []
      : [
          only && profile
            ? profileText(only.score, profile, cohort)
            : indexText(cohorts, (each) => auditMarks(workspace, each)),
          "",
        ];
    const scans = run.scanned.map(({ scan, ...rest }) => ({
      api: scan.api,
      surface: scan.stamp.surface,
      scan: scan.id,
      ...rest,
    }));
    const { models, stopped, failures, waiting } = run;
    context.print(
      {
        ...(await indexJson(snapshot, cohorts)),
        models,
        cells,
        authoring,
        waiting,
        scans,
        stopped,
        failures,
        profile: profile ?? null,
      },
      () =>
        [
          ...scores,
          ...(single ? run.scanned.map(scanLine) : []),
          ...(run.scanned.length > 0 ? [tallyText(quizzed)] : []),
          ...authoringText(authoring),
          ...(cells.left > 0 && !stopped ? [LEFT_TO_ASK] : []),
          ...(waiting.length > 0 ? ["", waitingText(waiting, nextStep(run))] : []),
        ].join("\n"),
    );
    return cohorts.flatMap(({ apis }) => apis.map(({ score }) => score));
  });
}

async function scan(url: string | undefined, flags: Flags, context: Context): Promise<void> {
  const workspace = context.workspace();
  const all = await targetsOf(url, flags);
  const targets = flags.shard ? shardOf(all, flags.shard) : all;
  if (targets.length === 0) context.progress.warn("This shard holds no API: shards divide the APIs of a list.");
  if (flags.dryRun) {
    const dry = await estimateScan(workspace, targets, optionsOf(flags, context));
    const estimates = mergeEstimates(dry.apis.flatMap((api) => api.estimates));
    const apis = dry.apis.map(({ scan: { api, noDocs, stamp }, ...rest }) => ({
      api,
      surface: stamp.surface,
      noDocs: noDocs ?? null,
      ...rest,
    }));
    const cost = sumCosts(estimates.map((estimate) => estimate.cost));
    context.print({ dryRun: true, ...dry, apis, estimates, cost }, () => dryRunText(dry));
    return refuseFailures(
      dry.apis.map((api) => api.scan),
      dry.failures,
    );
  }
  const run = await scanApis(workspace, targets, optionsOf(flags, context));
  const scores = await printRun(workspace, run, flags.list === undefined, context);
  if (run.stopped?.cause === "provider") {
    throw new ServiceError(
      `${run.stopped.message}\nThe answers so far are stored; the same command goes on from there.`,
    );
  }
  refuseFailures(
    run.scanned.map((each) => each.scan),
    run.failures,
  );
  if (run.stopped) throw new CheckError(run.stopped.message);
  if (flags.minScore !== undefined) gate(run, scores, flags.minScore);
}

export function define(command: Command, context: Context): void {
  command
    .argument("[url]", "where the docs start: a URL, a folder or a file")
    .option("--api <name>", "the API's name, as questions will call it (default with --cli: the program's)")
    .option("--list <file>", "scan every API in a table with the column api, and url, mcp or cli")
    .option("--allow-programs", "start the programs that the list names")
    .option("--model <spec>", `${SPEC_FORMS}; repeatable`, repeated)
    .option(
      "--author <spec>",
      "the model that reads the prose (default: the settings', else the strongest of the middle or frontier tier)",
    )
    .addOption(
      new Option(
        "--reading <how>",
        "how models meet the docs (default: whole within their docsBudget, else browse)",
      ).choices(READING_NAMES),
    )
    .option("--replicates <n>", "how often each question is asked (default: the settings', else 3)", wholeNumber(1))
    .option("--concurrency <n>", "calls at once (default: the settings', else 4)", wholeNumber(1))
    .option("--dry-run", "fetch and build tasks, then estimate the cost; call no model")
    .option("--max-cost <amount>", "stop before this command spends more; needs prices", numberBetween(0, Infinity))
    .option("--min-score <score>", "exit 1 unless every API scores at least this", numberBetween(0, 100))
    .option("--fresh", "start a new scan and reuse no answer")
    .option("--all-twins", "ask every masked twin, not only those of known tasks, to see what masks cost a model")
    .option("--batch", "submit the calls to the providers' batch services and leave")
    .addOption(
      new Option(
        "--collect",
        "store the answers of ended batches and of exchanges, and submit what waited for room; fetch nothing",
      ).conflicts("fresh"),
    )
    .option("--shard <i/n>", "scan part I of N of the list", parseShard);
  withFetchOptions(command)
    .addHelpText(
      "after",
      examples(
        "doclift scan https://docs.acme.example --api Acme",
        "doclift scan https://docs.acme.example --api Acme --model openai:llama@http://127.0.0.1:8080/v1 --min-score 70",
        "doclift scan https://docs.acme.example --api Acme --model exchange:reader --author exchange:author",
        'doclift scan --mcp "npx acme-mcp" --api Acme',
        "doclift scan --list apis.csv --model anthropic:claude-haiku-5-5 --dry-run",
      ),
    )
    .action((url: string | undefined, flags: Flags) => scan(url, flags, context));
}
