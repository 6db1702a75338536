import { existsSync } from "node:fs";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { Corpus, Surface, Workspace } from "../../src/index.js";
import { buildContract, checkRequests, InputError, latestCorpus, toOpenapi } from "../../src/lazy.js";
import { builtContractText, builtJson } from "../../src/print/contract/run.js";
import { checkText } from "../../src/print/contract/text.js";
import { checkOutput, toJson, writeFileAtomic } from "../../src/print/files.js";
import { estimateText } from "../../src/print/scan/text.js";
import { surfaceOf } from "../../src/print/surface.js";
import type { Context } from "../cli/context.js";
import { examples, numberBetween, repeated, surfaceOption } from "../cli/options.js";

interface Flags {
  surface?: Surface;
  author?: string;
  operations?: number | "all";
  operation?: string[];
  all?: boolean;
  openapi?: string;
  force?: boolean;
  check?: string;
  dryRun?: boolean;
  maxCost?: number;
}

function parseOperations(text: string): number | "all" {
  if (text === "all") return text;
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number, or "all".');
}

async function check(workspace: Workspace, corpus: Corpus, file: string, context: Context): Promise<void> {
  const { contract, results } = await checkRequests(workspace, corpus, file, { progress: context.progress });
  context.print({ api: contract.api, contract: contract.id, author: contract.author, results }, () =>
    checkText(results),
  );
}

async function show(workspace: Workspace, corpus: Corpus, flags: Flags, context: Context): Promise<void> {
  const { author, operations, operation: named, maxCost, dryRun, openapi } = flags;
  if ((operations !== undefined || named) && (author ?? workspace.settings.author) === undefined) {
    throw new InputError("Only an author reads operations. Name one with --author, or as author in doclift.json.");
  }
  if (openapi !== undefined && surfaceOf(corpus) !== "docs")
    throw new InputError("--openapi is for the contract of docs.");
  if (openapi !== undefined && corpus.status !== "ok") {
    throw new InputError(`There are no docs to export. Run "doclift fetch URL --api ${corpus.api}" again.`);
  }
  if (openapi !== undefined) checkOutput("--openapi", openapi);
  if (openapi !== undefined && existsSync(openapi) && !flags.force) {
    throw new InputError(`${openapi} exists. Name another file, or replace it with --force.`);
  }
  const options = { author, operations, named, maxCost, dryRun, env: context.io.env, progress: context.progress };
  const run = await buildContract(workspace, corpus, options);
  const { contract, path, estimate } = run;
  if (dryRun) {
    const estimates = estimate ? [estimate] : [];
    const text = `${estimateText(estimates)}\nThis was a dry run: no model was called.`;
    return context.print({ dryRun, estimates, cost: estimate ? estimate.cost : 0 }, () => text);
  }
  if (path !== null && openapi !== undefined) writeFileAtomic(openapi, `${toJson(await toOpenapi(contract), 2)}\n`);
  context.print(builtJson(run, corpus.id), () => builtContractText(run, flags));
}

export function define(command: Command, context: Context): void {
  const others = ["author", "operations", "operation", "openapi", "dryRun", "maxCost"];
  command
    .argument("<api>", "an API whose docs were fetched")
    .addOption(surfaceOption())
    .option("--author <spec>", "the model that reads the prose (default: the settings', else what one read before)")
    .option(
      "--operations <n|all>",
      "how many operations the author reads (default: 20, or the settings')",
      parseOperations,
    )
    .option("--operation <text>", 'also read this one, as "METHOD /path" or words of its title; repeatable', repeated)
    .option("--all", "list every operation, also unread ones, and every unmet need")
    .option("--openapi <file>", "export the contract as an OpenAPI description, in JSON")
    .option("--force", "let --openapi replace a file")
    .addOption(
      new Option("--check <file>", 'judge the "answer" on each line of a JSONL file; call no model').conflicts(others),
    )
    .option("--dry-run", "estimate the author's calls, and make none")
    .option("--max-cost <amount>", "stop before this command spends more; needs prices", numberBetween(0, Infinity))
    .addHelpText(
      "after",
      examples(
        "doclift contract Tidewheel",
        'doclift contract Tidewheel --author exchange:author --operation "POST /gauges"',
        "doclift contract Tidewheel --check requests.jsonl",
      ),
    )
    .action(async (api: string, flags: Flags) => {
      const workspace = context.workspace();
      const corpus = await latestCorpus(workspace, api, flags.surface, context.progress);
      if (corpus.status !== "ok")
        context.progress.warn(`The latest fetch of ${api} is ${corpus.status}: ${corpus.reason}`);
      await (flags.check === undefined
        ? show(workspace, corpus, flags, context)
        : check(workspace, corpus, flags.check, context));
    });
}
