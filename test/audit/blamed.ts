import { listScans } from "../../src/records/artifacts.js";
import { readCorpus, readDocs } from "../../src/records/corpus-store.js";
import { docliftJson } from "../support/cli.js";
import { need, setNeeds } from "../support/needs.js";
import { serveExample } from "../support/site.js";
import { tempWorkspace } from "../support/workspace.js";

/** The baseline's scan of an example site, with the needs that are really found there. */
export async function scanOf(name, api = name) {
  const workspace = tempWorkspace();
  const { root } = workspace;
  const site = await serveExample(name);
  await docliftJson(root, ["scan", site.url, "--api", api, "--model", "baseline", "--replicates", "1"]);
  return { workspace, root };
}

/** A scan of an example site with planted needs: 3 general and 21 of operations are blamed. */
export async function blamedScan() {
  const { workspace, root } = await scanOf("kilnworks", "Kiln|works");
  const [{ api, corpus }] = listScans(workspace);
  const docs = readDocs(workspace, readCorpus(workspace, api, corpus));
  const quotes = [docs[0], docs.at(-1)].map(({ url, hash, text }) => ({
    url,
    page: hash,
    start: 20,
    end: 60,
    quote: text.slice(20, 60),
  }));
  const contradictions = [{ kind: "pages", reason: "They give two <b>limits</b>.", quotes }];
  const needs = [
    need("base-url", "stated"),
    need("auth", "missing", { page: docs[0].url }),
    need("error-format", "missing"),
    need("rate-limits", "contradicted", { citations: quotes, contradictions }),
    need("pagination", "undetermined"),
    need("meanings", "stated", { operation: "GET /0", share: 0.5 }),
    ...Array.from({ length: 21 }, (_, at) => need("response", "missing", { operation: `GET /${at}` })),
    ...Array.from({ length: 21 }, (_, at) => need("purpose", "stated", { operation: `GET /${at}` })),
  ];
  setNeeds(root, needs);
  return { workspace, root, docs, needs, quotes };
}
