import { type Command, InvalidArgumentError, Option } from "commander";
import type { ScanOptions, Shard, Target } from "../../src/index.js";
import {
  estimateScan,
  InputError,
  requireScanned,
  requireScore,
  scanApis,
  scoreScan,
  shardOf,
} from "../../src/lazy.js";
import { dryRunJson, READING_NAMES, runJson, runText, SPEC_FORMS } from "../../src/print/scan/run.js";
import { dryRunText } from "../../src/print/scan/text.js";
import type { Context } from "../cli/context.js";
import { examples, numberBetween, repeated, wholeNumber } from "../cli/options.js";
import { flaggedSource, listedTargets, namedTarget } from "../cli/target.js";
import type { FetchFlags } from "./fetch.js";
import { fetchOptionsOf, withFetchOptions } from "./fetch.js";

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
  reading?: ScanOptions["reading"];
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

async function targetsOf(url: string | undefined, flags: Flags, { progress }: Context): Promise<Target[]> {
  const { api, list } = flags;
  const flagged = flaggedSource(flags);
  const isNamed = (url ?? api ?? flagged) !== undefined;
  if (list !== undefined && !isNamed)
    return listedTargets(list, flags, { allowPrograms: flags.allowPrograms, collectOnly: flags.collect, progress });
  if (list === undefined && (flagged ?? (url && api)) !== undefined) return [namedTarget(url, flags)];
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

async function scan(url: string | undefined, flags: Flags, context: Context): Promise<void> {
  const workspace = context.workspace();
  const all = await targetsOf(url, flags, context);
  const targets = flags.shard ? await shardOf(all, flags.shard) : all;
  if (targets.length === 0) context.progress.warn("This shard holds no API: shards divide the APIs of a list.");
  if (flags.dryRun) {
    const dry = await estimateScan(workspace, targets, optionsOf(flags, context));
    context.print(dryRunJson(dry), () => dryRunText(dry));
    return requireScanned(dry);
  }
  const single = flags.list === undefined;
  const run = await scanApis(workspace, targets, optionsOf(flags, context));
  const scored = await scoreScan(workspace, run, { profile: single });
  context.print(runJson(run, scored), () => runText(run, scored, single));
  await (flags.minScore === undefined ? requireScanned(run) : requireScore(run, scored, flags.minScore));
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
