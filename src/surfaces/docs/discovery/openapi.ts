import { z } from "zod";
import type { Signal } from "../../../records/corpus.js";
import { count } from "../../../util/text.js";
import type { Crawl } from "../crawl/crawl.js";
import { isReadable, type Readable } from "../crawl/reader.js";
import { declared } from "../crawl/relations.js";
import { isDemoSpec } from "../crawl/viewer.js";
import { note } from "../net/client.js";
import { Miss } from "../net/miss.js";
import { resolveLink } from "../page/content.js";
import { found, jsonOf, type Site, search, within } from "./probe.js";
import { isReference, isSpec } from "./substance.js";

const MOST_CATALOGS = 3;
const SPEC_NAME = /(openapi|swagger)[^/]*\.(json|ya?ml)$|\.graphqls?$/i;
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

function describe({ answer, content }: Readable): Signal {
  const what = content.kind === "openapi" ? `an OpenAPI description, "${content.title}",` : "a GraphQL schema";
  return found(answer.url, `It is ${what} with ${count(content.operations ?? 0, "operation")}.`);
}

/** The OpenAPI description or GraphQL schema that the crawl met, else one at a likely address, which joins its pages. */
export async function findOpenapi(site: Site, crawl: Crawl): Promise<Signal> {
  const specs = crawl.pages.filter(isSpec);
  const met = specs.find(isReference);
  if (met) return describe(met);
  const root = [`${site.origin}/`];
  const linked = [...crawl.visits].filter(
    ([url, { error }]) => SPEC_NAME.test(url) || (error && /\.(json|ya?ml)$/.test(url)),
  );
  const addresses = [
    ...specs.map(({ answer }) => answer.receipt.url),
    ...crawl.declaredSpecs,
    ...linked.map(([url]) => url),
  ];
  const named = [...new Set(addresses)].filter((url) => !isDemoSpec(url));
  const near = [...site.homes.slice(0, 1), ...root];
  const result = await search(site, {
    name: "OpenAPI description or GraphQL schema",
    declared: named.slice(0, 5),
    usual: within(site.homes, "openapi.json"),
    rare: [
      ...within(site.homes, "openapi.yaml"),
      ...within(near, "swagger.json", "schema.graphql"),
      ...within(root, ...RARE_PATHS, ...RARER_PATHS),
    ],
    most: 13,
    async read(visit) {
      if (!isReadable(visit) || !isSpec(visit)) return visit.error ?? "it is neither OpenAPI 2 or 3 nor a schema";
      // Its operations may all lie in the files that it refers to.
      const wanted = visit.content.spec?.wanted ?? [];
      if (isReference(visit) || wanted.length > 0) await crawl.admit(visit, 0);
      if (isReference(visit)) return visit;
      const part = site.reader.client.answers.find(
        ({ receipt, miss }) => wanted.includes(receipt.url) && miss && !miss.isDead,
      );
      if (part?.miss) return new Miss(part.miss.kind, `${part.receipt.url} was not read (${part.miss.message})`);
      return "no operation can be read from it";
    },
    fix: "Publish the API's operations as OpenAPI at /openapi.json, or as a GraphQL schema at /schema.graphql, and link that from llms.txt.",
  });
  return "value" in result ? describe(result.value) : result.signal;
}
