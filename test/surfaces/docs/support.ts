import { readDocs } from "../../../src/records/corpus-store.js";
import { fetchDocs } from "../../../src/surfaces/docs/fetch.js";
import { serveRoutes } from "../../support/site.js";
import { tempWorkspace } from "../../support/workspace.js";

export const html = (body, head = "") =>
  `<!doctype html><html><head><title>Acme</title>${head}</head><body>${body}</body></html>`;
export const anchors = (...hrefs) => hrefs.map((href) => `<a href="${href}">more</a>`).join(" ");

/** A page of API reference, which links to `hrefs`. */
export const reference = (name, ...hrefs) =>
  html(
    `<h1>${name}</h1><p>This call lists the ${name} of an account.</p><pre>GET /v1/${name}</pre><nav>${anchors(...hrefs)}</nav>`,
  );
export const referenceMd = (name) =>
  `# ${name}\n\nThis call lists the ${name} of an account.\n\n\`\`\`\nGET /v1/${name}\n\`\`\`\n`;
export const shell = (id, rest = "") => html(`<div id="${id}"></div><script src="/app.js"></script>${rest}`);
export const redirect = (location) => ({ status: 302, headers: { location } });
export const json = (value) => ({ headers: { "content-type": "application/json" }, body: JSON.stringify(value) });
export const urlset = (...paths) =>
  `<urlset>${paths.map((path) => `<url><loc>{origin}${path}</loc></url>`).join("")}</urlset>`;
export const SPEC = {
  openapi: "3.0.3",
  info: { title: "Acme API", version: "1" },
  paths: { "/widgets": { get: { summary: "List widgets", responses: { 200: { description: "OK" } } } } },
};

const noNames = async (host) => {
  throw Object.assign(new Error(`${host} is not part of this test`), { code: "ENOTFOUND" });
};

/** Fetches from a running site, with no proxy, no real resolver and no real waiting. */
export async function fetchFrom(site, { entry, workspace = tempWorkspace(), ...options } = {}) {
  const waits = [];
  const sleep = async (ms) => void waits.push(ms);
  const url = entry ? new URL(entry, site.origin).href : site.url;
  const corpus = await fetchDocs(workspace, { url, api: "acme", env: {}, resolve: noNames, sleep, ...options });
  const local = (address) => address.replace(site.origin, "");
  const docs = readDocs(workspace, corpus);
  return {
    ...corpus,
    site,
    workspace,
    waits,
    signals: corpus.discovery.signals,
    states: Object.fromEntries(Object.entries(corpus.discovery.signals).map(([name, { state }]) => [name, state])),
    paths: docs.map((doc) => local(doc.url)),
    text: docs.map((doc) => doc.text).join("\n"),
    asked: site.requests?.map(({ path }) => path),
    kinds: corpus.findings.map(({ kind }) => kind),
    receipt: (address) => corpus.receipts.find((receipt) => local(receipt.url) === address),
  };
}

export const fetchRoutes = async (routes, options) => fetchFrom(await serveRoutes(routes), options);

export const every = (state) => ({
  llmsTxt: state,
  openapi: state,
  markdown: state,
  agentsMd: state,
  mcp: state,
  sitemap: state,
});
