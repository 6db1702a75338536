import { describeListCost, describeProtocol } from "../evidence/tool-list.js";
import { type Corpus, SIGNALS, type SignalName } from "../records/corpus.js";
import { pagePath } from "../records/corpus-store.js";
import { DESCRIPTIONS, nameOn, surfaceFlag, surfaceOf } from "../records/surface.js";
import { groupBy } from "../util/collections.js";
import { count, fixed, textTable } from "../util/text.js";

const SIGNAL_NAMES: Record<SignalName, string> = {
  llmsTxt: "llms.txt",
  openapi: "OpenAPI or GraphQL",
  markdown: "Markdown",
  agentsMd: "AGENTS.md",
  mcp: "MCP",
  sitemap: "Sitemap",
};

const SHOWN_OF_A_KIND = 3;

function findingLines({ findings }: Corpus): string[] {
  return [...groupBy(findings, ({ kind }) => kind)].flatMap(([kind, some]) => [
    ...some.slice(0, SHOWN_OF_A_KIND).map(({ url, message }) => `- ${url ? `${url}: ` : ""}${message}`),
    ...(some.length > SHOWN_OF_A_KIND ? [`- More of the kind ${kind} are listed with --json.`] : []),
  ]);
}

function docsText(corpus: Corpus): string {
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
    `${nameOn(api, surface)}: ${status === "ok" ? `${count(own, DESCRIPTIONS[surface].names.operation)}.` : `${status}. ${reason}`}`,
    ...(corpus.mcp ? [`Protocol: ${describeProtocol(corpus.mcp)}\nTool list: ${describeListCost(corpus.mcp)}`] : []),
    ...(findings.length > 0 ? [["Findings:", ...findings].join("\n")] : []),
    `Stored as corpus ${id}.${status === "ok" ? ` Next: doclift contract ${api}${surfaceFlag(surface)}` : ""}`,
  ].join("\n\n");
}

export const corpusText = (corpus: Corpus): string =>
  surfaceOf(corpus) === "docs" ? docsText(corpus) : programText(corpus);

export function corpusJson(corpus: Corpus): object {
  return { ...corpus, pages: corpus.pages.map((page) => ({ ...page, path: pagePath(page.hash) })) };
}
