import { parseDocument, textOf } from "./document.js";
import { Files, type Surroundings } from "./files.js";
import { readOperations } from "./operations.js";
import { renderSpec } from "./render.js";
import { Resolver } from "./resolver.js";
import { Schemas } from "./schemas.js";
import { Security } from "./security.js";
import { rootServers } from "./servers.js";
import type { Spec } from "./structure.js";

/**
 * Reads OpenAPI 2 to 3.2, in JSON or YAML. Undefined where the text is something else.
 * Throws an `InputError` where it is a description that does not parse or is past `SPEC_LIMITS`.
 */
export function readSpec(source: string, surroundings: Surroundings = {}): Spec | undefined {
  const root = parseDocument(source);
  if (!root) return undefined;
  const version = textOf(root.openapi ?? root.swagger);
  const resolver = new Resolver(new Files(root, surroundings));
  const schemas = new Schemas(resolver, version);
  const security = new Security(root, resolver);
  const { operations, partial } = readOperations({ root, resolver, schemas }, security, surroundings.url);
  const servers = rootServers(root, surroundings.url);
  const spec = renderSpec({ root, version, servers, security, operations, definitions: schemas.definitions, partial });
  return { ...spec, wanted: [...resolver.files.wanted] };
}
