// The changes to a site that would let an agent reach its docs, and find them.
import { type Corpus, SIGNALS, type SignalName } from "../../records/corpus.js";
import type { Change } from "./fix.js";

const SIGNAL_TITLES: Record<SignalName, [subject: string, usualPath: string | null]> = {
  llmsTxt: ["llms.txt", "/llms.txt"],
  openapi: ["an OpenAPI description", "/openapi.json"],
  markdown: ["Markdown copies of the pages", null],
  agentsMd: ["AGENTS.md", "/AGENTS.md"],
  mcp: ["an MCP server's card", "/.well-known/mcp/server-card.json"],
  sitemap: ["a sitemap", "/sitemap.xml"],
};
const VERBS = { absent: "Publish", broken: "Mend", blocked: "Unblock" };

/** A signal that could not be checked may be there already, and so calls for no fix. */
export function signalChanges({ url: entry, discovery: { signals } }: Corpus): Change[] {
  return SIGNALS.flatMap((signal) => {
    const { state, url, evidence, fix } = signals[signal];
    if (state === "found" || state === "unknown" || fix === null) return [];
    const [subject, path] = SIGNAL_TITLES[signal];
    const usual = path !== null && URL.canParse(path, entry) ? new URL(path, entry).href : entry;
    const title = `${VERBS[state]} ${state === "absent" ? subject : subject.replace(/^an? /, "the ")}`;
    return { id: `signal:${signal}`, need: signal, signal, title, page: url ?? usual, why: evidence, write: fix };
  });
}

const OPEN_UP = "Serve the reference without a login, or publish a public copy of it and list that in /llms.txt.";

/** By the outcome on the receipt that shut the fetch out. */
const WAYS_IN: Record<string, string> = {
  robots: "Change robots.txt so that it allows the docs' paths, for every agent or at least for doclift.",
  shell:
    "Put the docs' text in the HTML that the server sends, by rendering it ahead of time, or publish Markdown copies and list them in /llms.txt.",
  challenge: "Exempt the docs' paths from the bot challenge, so that a plain fetch gets the page.",
  denied: OPEN_UP,
  login: OPEN_UP,
  consent: "Send the docs' text with the page, and not only after cookies are accepted.",
  "not-found": "Serve the docs at this address or redirect it to them. If they are elsewhere, scan that address.",
  "redirect-loop": "Let the address end at a page for a client that keeps no cookies.",
};
const LINK_THE_REFERENCE =
  "Link the API reference from this page and from /llms.txt, as HTML, Markdown or OpenAPI that a plain fetch can read.";

/** For docs that a plain fetch could not read. Nothing else is worth doing first. */
export function reachChange({ url: entry, reason, receipts, discovery: { signals } }: Corpus): Change {
  const shut = receipts.find(({ url, detail }) => detail !== null && reason?.includes(`${url}: ${detail}`));
  const misleading = !shut && signals.llmsTxt.state === "broken" ? signals.llmsTxt : undefined;
  return {
    id: "reachable",
    need: "reachable",
    title: "Let a plain fetch read the docs",
    page: shut?.outcome === "robots" ? new URL("/robots.txt", shut.url).href : (shut?.url ?? misleading?.url ?? entry),
    why: reason ?? "A plain fetch gave no docs.",
    write: WAYS_IN[shut?.outcome ?? ""] ?? misleading?.fix ?? LINK_THE_REFERENCE,
  };
}
