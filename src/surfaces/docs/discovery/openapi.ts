import { z } from "zod";
import type { Signal } from "../../../records/corpus.js";
import type { Crawl } from "../crawl/crawl.js";
import { isReadable, type Readable } from "../crawl/reader.js";
import { declared } from "../crawl/relations.js";
import { isDemoSpec } from "../crawl/viewer.js";
import { note } from "../net/client.js";
import { resolveLink } from "../page/content.js";
import { found, jsonOf, type Site, search, within } from "./probe.js";

const MOST_CATALOGS = 3;
const SPEC_NAME = /(openapi|swagger)[^/]*\.(json|ya?ml)$/i;
const RARE_PATHS = ["v3/api-docs", "api-docs.json", "api/v1/openapi.json", ".well-known/openapi.json"];
const RARER_PATHS = ["openapi.yml", "swagger.yaml", "swagger/v1/swagger.json", "v2/api-docs"];

const targets = z
  .union([
    z.string().transform((href) => [href]),
    z.array(z.object({ href: z.string() }).transform(({ href }) => href)),
  ])
  .catch([]);
const catalogSchema = z.object({
  linkset: z.array(z.object({ "service-desc": targets, "service-doc": targets, "api-catalog": targets })),
});

/** Queues the specs and docs that the site's API catalog (RFC 9727) names. */
export async function readCatalog(site: Site, crawl: Crawl): Promise<void> {
  const [first = `${site.origin}/.well-known/api-catalog`] = declared(site.entry, "api-catalog");
  const catalogs = new Set([first]);
  for (const url of catalogs) {
    const visit = await site.reader.visit(url, { accept: "application/linkset+json, */*;q=0.8" });
    const catalog = catalogSchema.safeParse(jsonOf(visit)).data;
    if (catalog) note(visit.answer, "signal", "API catalog");
    const resolve = (hrefs: string[]): string[] => hrefs.flatMap((href) => resolveLink(href, visit.answer.url) ?? []);
    for (const member of catalog?.linkset ?? []) {
      for (const spec of resolve(member["service-desc"])) crawl.declareSpec(spec);
      for (const docs of resolve(member["service-doc"]))
        crawl.frontier.add({ url: docs, text: "API reference" }, "link", 1, url);
      for (const next of resolve(member["api-catalog"])) if (catalogs.size < MOST_CATALOGS) catalogs.add(next);
    }
  }
}

const describe = ({ answer, content }: Readable): Signal =>
  found(answer.url, `It is an OpenAPI description, "${content.title}".`);

/** The spec that the crawl met, else one at a likely address, which then joins the crawl's pages. */
export async function findOpenapi(site: Site, crawl: Crawl): Promise<Signal> {
  const met = crawl.pages.find(({ content }) => content.kind === "openapi");
  if (met) return describe(met);
  const root = [`${site.origin}/`];
  const linked = [...crawl.visits].filter(
    ([url, { error }]) => SPEC_NAME.test(url) || (error && /\.(json|ya?ml)$/.test(url)),
  );
  const isGraphql = (url: string): boolean => crawl.visits.get(url)?.content?.kind === "graphql";
  const named = [...crawl.declaredSpecs, ...linked.map(([url]) => url)].filter(
    (url) => !isDemoSpec(url) && !isGraphql(url),
  );
  const result = await search(site, {
    name: "OpenAPI description",
    declared: named.slice(0, 5),
    usual: within(site.homes, "openapi.json"),
    rare: [
      ...within(site.homes, "openapi.yaml"),
      ...within([...site.homes.slice(0, 1), ...root], "swagger.json"),
      ...within(root, ...RARE_PATHS, ...RARER_PATHS),
    ],
    most: 11,
    read: (visit) =>
      isReadable(visit) && visit.content.kind === "openapi" ? visit : (visit.error ?? "it is not OpenAPI 2 or 3"),
    fix: "Publish a valid OpenAPI description at /openapi.json, and link it from llms.txt.",
  });
  if ("value" in result) {
    await crawl.admit(result.value, 0);
    return describe(result.value);
  }
  const schema = crawl.pages.find(({ content }) => content.kind === "graphql");
  if (!schema) return result.signal;
  return {
    ...result.signal,
    evidence: `${result.signal.evidence} The GraphQL schema at ${schema.answer.url} is read as docs.`,
  };
}
