// A tool's schemas, of any draft, as the contract keeps them.
import type { Definitions } from "../../records/form.js";
import { type Node, nodeOf } from "../../surfaces/docs/spec/document.js";
import { Files } from "../../surfaces/docs/spec/files.js";
import type { Names } from "../../surfaces/docs/spec/names.js";
import { Resolver } from "../../surfaces/docs/spec/resolver.js";
import { type Converted, Schemas } from "../../surfaces/docs/spec/schemas.js";
import { subschemasOf } from "../../surfaces/docs/spec/subschemas.js";
import { InputError } from "../../util/errors.js";
import { isObject } from "../../util/objects.js";

/** Gives draft-07's tuples and dependencies their later names too. The old ones stay, as references may lead there. */
function modernised(schema: Node): Node {
  const root = structuredClone(schema);
  const nodes = new Set([root]);
  for (const node of nodes) {
    if (Array.isArray(node.items)) node.prefixItems ??= node.items;
    const needed = Object.entries(nodeOf(node.dependencies)).filter(([, names]) => Array.isArray(names));
    if (needed.length > 0) node.dependentRequired ??= Object.fromEntries(needed);
    const added = Object.entries(nodeOf(node.dependencies)).filter(([, schema]) => isObject(schema));
    if (added.length > 0) node.dependentSchemas ??= Object.fromEntries(added);
    const defined = [node.$defs, node.definitions].flatMap((each) => Object.values(nodeOf(each)).filter(isObject));
    for (const inner of [...subschemasOf(node), ...defined]) nodes.add(inner);
  }
  return root;
}

/** A reference that leaves the schema is never followed, and makes it partial. `names` are shared by a server's tools. */
export function convert(schema: Node, names: Names): Converted & { definitions: Definitions } {
  const root = modernised(schema);
  const url = typeof root.$id === "string" && URL.canParse(root.$id) ? { url: root.$id } : {};
  const schemas = new Schemas(new Resolver(new Files(root, url)), "3.1", names);
  try {
    const { schema: converted, partial } = schemas.convert(root);
    return { schema: converted, partial, definitions: schemas.definitions };
  } catch (error) {
    // One schema that is past the limits costs only its tool.
    if (error instanceof InputError) return { schema: true, partial: true, definitions: {} };
    throw error;
  }
}
