import { existsSync } from "node:fs";
import { relative } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { checkFile } from "../../src/contract/check-file.js";
import { toOpenapi } from "../../src/contract/openapi/export.js";
import { buildContract } from "../../src/pipeline/contract.js";
import { checkText, contractText } from "../../src/print/contract/text.js";
import { estimateText } from "../../src/print/scan/text.js";
import { authoringText, waitingText } from "../../src/print/waiting.js";
import { isConfirmed } from "../../src/records/contract.js";
import { contractPath } from "../../src/records/contract-store.js";
import type { Corpus } from "../../src/records/corpus.js";
import { latestCorpus } from "../../src/records/latest-corpus.js";
import { completenessOf } from "../../src/records/needs.js";
import { checkOutput } from "../../src/records/output.js";
import { type Surface, surfaceOf } from "../../src/records/surface.js";
import type { Workspace } from "../../src/records/workspace.js";
import { makeContract } from "../../src/tasks/make.js";
import { loadTaskSources } from "../../src/tasks/sources.js";
import { InputError } from "../../src/util/errors.js";
import { toJson, writeFileAtomic } from "../../src/util/files.js";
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
  const { progress } = context;
  const { contract } = await makeContract(workspace, corpus, await loadTaskSources(workspace), { progress });
  const results = await checkFile(contract, file);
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
  const { contract, authoring, waiting, estimate } = await buildContract(workspace, corpus, options);
  if (dryRun) {
    const estimates = estimate ? [estimate] : [];
    const text = `${estimateText(estimates)}\nThis was a dry run: no model was called.`;
    return context.print({ dryRun, estimates, cost: estimate ? estimate.cost : 0 }, () => text);
  }
  const isWhole = waiting.length === 0;
  if (isWhole && openapi !== undefined) writeFileAtomic(openapi, `${toJson(toOpenapi(contract), 2)}\n`);
  const path = isWhole ? relative(workspace.root, contractPath(workspace, contract.api, contract.id)) : null;
  const listed = contract.operations.map((each) => ({ ...each, confirmed: each.forms.some(isConfirmed) }));
  const cells = { pending: authoring?.pending ?? 0 };
  const { needs = [] } = contract;
  const completeness = isWhole ? completenessOf(needs) : null;
  context.print(
    { ...contract, operations: listed, needs, completeness, corpus: corpus.id, path, authoring, cells, waiting },
    () =>
      [
        isWhole ? contractText(contract, flags.all) : `The contract of ${contract.api} is not finished.`,
        ...(authoring ? authoringText([authoring]) : []),
        isWhole ? `Stored in ${path}.${openapi === undefined ? "" : ` Exported to ${openapi}.`}` : waitingText(waiting),
      ].join("\n\n"),
  );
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
      const corpus = latestCorpus(workspace, api, flags.surface, context.progress);
      if (corpus.status !== "ok")
        context.progress.warn(`The latest fetch of ${api} is ${corpus.status}: ${corpus.reason}`);
      await (flags.check === undefined
        ? show(workspace, corpus, flags, context)
        : check(workspace, corpus, flags.check, context));
    });
}
