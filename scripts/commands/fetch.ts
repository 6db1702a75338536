import type { Command } from "commander";
import { describeListCost, describeProtocol } from "../../src/evidence/tool-list.js";
import { type Corpus, SIGNALS, type SignalName } from "../../src/records/corpus.js";
import { pagePath } from "../../src/records/corpus-store.js";
import { nameOn, surfaceFlag, surfaceOf } from "../../src/records/surface.js";
import type { FetchOptions } from "../../src/surfaces/docs/options.js";
import { fetchSurface } from "../../src/surfaces/fetch.js";
import { groupBy } from "../../src/util/collections.js";
import { count, fixed, textTable } from "../../src/util/text.js";
import type { Context } from "../cli/context.js";
import { examples, numberBetween, repeated, wholeNumber } from "../cli/options.js";
import { namedTarget, type TargetFlags, withTargetOptions } from "../cli/target.js";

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

const SIGNAL_NAMES: Record<SignalName, string> = {
  llmsTxt: "llms.txt",
  openapi: "OpenAPI or GraphQL",
  markdown: "Markdown",
  agentsMd: "AGENTS.md",
  mcp: "MCP",
  sitemap: "Sitemap",
};
const SHOWN_OF_A_KIND = 3;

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

function findingLines({ findings }: Corpus): string[] {
  return [...groupBy(findings, ({ kind }) => kind)].flatMap(([kind, some]) => [
    ...some.slice(0, SHOWN_OF_A_KIND).map(({ url, message }) => `- ${url ? `${url}: ` : ""}${message}`),
    ...(some.length > SHOWN_OF_A_KIND ? [`- More of the kind ${kind} are listed with --json.`] : []),
  ]);
}

function corpusText(corpus: Corpus): string {
  const { api, id, status, reason, pages, receipts, discovery } = corpus;
  const signals = SIGNALS.map((name) => ({ name: SIGNAL_NAMES[name], ...discovery.signals[name] }));
  const reference = pages.filter(({ role }) => role === "reference").length;
  const tried = receipts.filter(({ outcome }) => outcome !== "not-fetched").length;
  const result =
    status === "ok" ? `${count(pages.length, "page")}, ${reference} of them API reference.` : `${status}. ${reason}`;
  const mendable = signals.filter(({ state }) => state !== "found" && state !== "unknown");
  const list = (title: string, lines: string[]): string => (lines.length > 0 ? [title, ...lines].join("\n") : "");
  return [
    `${api}: ${result}`,
    `Discovery: ${discovery.score === null ? "no signal could be checked" : `${fixed(discovery.score)} of 100`}`,
    textTable(
      ["Signal", "State", "Evidence"],
      signals.map(({ name, state, url, evidence }) => [name, state, url ? `${url}  ${evidence}` : evidence]),
    ),
    list(
      "Fixes:",
      mendable.map(({ name, fix }) => `- ${name}: ${fix}`),
    ),
    list("Findings:", findingLines(corpus)),
    `Stored as corpus ${id}. The ${count(tried, "URL")} tried: doclift sql "SELECT url, status, outcome, detail FROM receipts WHERE corpus = '${id}' AND api = '${api.replaceAll("'", "''")}'"`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Of a server or a program, which has no discovery and no receipts. */
function programText(corpus: Corpus): string {
  const { api, id, status, reason, pages } = corpus;
  const surface = surfaceOf(corpus);
  const own = pages.filter(({ kind }) => kind === "mcp" || kind === "help").length;
  const findings = findingLines(corpus);
  return [
    `${nameOn(api, surface)}: ${status === "ok" ? `${count(own, surface === "mcp" ? "tool" : "command")}.` : `${status}. ${reason}`}`,
    ...(corpus.mcp ? [`Protocol: ${describeProtocol(corpus.mcp)}\nTool list: ${describeListCost(corpus.mcp)}`] : []),
    ...(findings.length > 0 ? [["Findings:", ...findings].join("\n")] : []),
    `Stored as corpus ${id}.${status === "ok" ? ` Next: doclift contract ${api}${surfaceFlag(surface)}` : ""}`,
  ].join("\n\n");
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
      const pages = corpus.pages.map((page) => ({ ...page, path: pagePath(page.hash) }));
      context.print({ ...corpus, pages }, () =>
        surfaceOf(corpus) === "docs" ? corpusText(corpus) : programText(corpus),
      );
    });
}
