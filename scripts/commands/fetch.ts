import type { Command } from "commander";
import type { FetchOptions } from "../../src/index.js";
import { fetchSurface } from "../../src/lazy.js";
import { corpusJson, corpusText } from "../../src/print/corpus.js";
import type { Context } from "../cli/context.js";
import { examples, numberBetween, repeated, wholeNumber } from "../cli/options.js";
import type { TargetFlags } from "../cli/target.js";
import { namedTarget, withTargetOptions } from "../cli/target.js";

export interface FetchFlags extends TargetFlags {
  maxPages?: number;
  maxDepth?: number;
  fetchTimeout?: number;
  rewriteOrigin?: string[];
  allowHost?: string[];
  mcpRegistry?: string | false;
  mcpNamespace?: string[];
  ignoreLlmsTxt?: boolean;
}

/** The options of every command that fetches. Their values form `FetchFlags`. */
export function withFetchOptions(command: Command): Command {
  return withTargetOptions(command)
    .option("--max-pages <n>", "the page budget (default: 300, or the settings')", wholeNumber(1))
    .option(
      "--max-depth <n>",
      "the most links to follow from the entry (default: 10, or the settings')",
      wholeNumber(0),
    )
    .option(
      "--fetch-timeout <seconds>",
      "the time for one page (default: 20, or the settings')",
      numberBetween(0.01, 86_400),
    )
    .option(
      "--rewrite-origin <from[=to]>",
      "fetch links to FROM from TO, by default the URL's origin; repeatable",
      repeated,
    )
    .option("--allow-host <host>", "let links lead to this private host; repeatable", repeated)
    .option("--mcp-registry <url>", "the MCP registry to ask (default: the official one, but none from loopback)")
    .option("--no-mcp-registry", "ask no MCP registry")
    .option(
      "--mcp-namespace <name>",
      "a registry namespace of the vendor, such as io.github.acme; repeatable",
      repeated,
    )
    .option("--ignore-llms-txt", "read the docs at the URL even if llms.txt leads to no API reference");
}

export function fetchOptionsOf(flags: FetchFlags, context: Context): Omit<FetchOptions, "url" | "api"> {
  const { maxPages, maxDepth, rewriteOrigin, mcpRegistry, ignoreLlmsTxt } = flags;
  const renamed = {
    timeoutSeconds: flags.fetchTimeout,
    allowHosts: flags.allowHost,
    mcpNamespaces: flags.mcpNamespace,
  };
  const surroundings = { progress: context.progress, env: context.io.env };
  return { maxPages, maxDepth, rewriteOrigin, mcpRegistry, ignoreLlmsTxt, ...renamed, ...surroundings };
}

export function define(command: Command, context: Context): void {
  command
    .argument("[url]", "where the docs start: the URL of a page, an llms.txt or a spec, or a folder or file")
    .option("--api <name>", "the API's name in this workspace (default with --cli: the program's)");
  withFetchOptions(command)
    .addHelpText(
      "after",
      examples(
        "doclift fetch https://docs.example.com/ --api example",
        "doclift fetch ./build --api preview --rewrite-origin https://docs.example.com",
        'doclift fetch --mcp "npx acme-mcp" --api acme',
        "doclift fetch --cli acme",
      ),
    )
    .action(async (url: string | undefined, flags: FetchFlags) => {
      const corpus = await fetchSurface(context.workspace(), {
        ...fetchOptionsOf(flags, context),
        ...namedTarget(url, flags),
      });
      context.print(corpusJson(corpus), () => corpusText(corpus));
    });
}
