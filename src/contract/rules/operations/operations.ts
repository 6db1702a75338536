import type { Doc } from "../../../records/corpus.js";
import { compareText } from "../../../util/hash.js";
import { basesOf, statedBases } from "./bases.js";
import { specOperations, specsIn } from "./from-spec.js";
import { mergeOperations } from "./merge.js";
import { type Inventory, keyOf } from "./operation.js";
import { proseOperations } from "./prose/prose.js";

/** Every operation that the docs describe, in specs, schemas and prose. `baseUrls` are those known as facts. */
export async function findOperations(docs: Doc[], baseUrls: string[] = []): Promise<Inventory> {
  const pages = docs.filter(({ kind, role }) => kind !== "openapi" && kind !== "graphql" && role !== "index");
  const specs = await specsIn(docs);
  const servers = specs.flatMap(({ spec }) => spec.servers.map(({ url }) => url));
  const bases = basesOf([...baseUrls, ...servers, ...(baseUrls.length + servers.length > 0 ? [] : statedBases(pages))]);
  const prose = proseOperations(pages, bases);
  const rest = mergeOperations(
    specs.flatMap((source) => specOperations(source, bases)),
    prose.operations,
  );
  const { graphqlOperations } = await import("../../graphql/graphql.js");
  const graphql = graphqlOperations(docs.filter(({ kind }) => kind !== "openapi"));
  const operations = [...rest, ...graphql].map((operation) => ({ operation, key: keyOf(operation) }));
  return {
    operations: operations.sort((a, b) => compareText(a.key, b.key)).map(({ operation }) => operation),
    mentioned: prose.mentioned,
  };
}
