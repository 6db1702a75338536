import type { Definitions, Form, Route, Server, Value } from "../../records/form.js";
import { bare, mapValues, nameOf, reachable, type Schema, type Schemas, stored } from "./schema.js";
import { Shape } from "./shape.js";

/** In characters of JSON. A filter in a generated GraphQL schema may lead to every type that the API has. */
const KEY_BUDGET = 20_000;

export const bareServer = ({ url, variables }: Server): Server => ({ url, ...(variables && { variables }) });

export const bareRoute = ({ method, path, servers }: Route): Route => ({
  method,
  path,
  ...(servers && { servers: servers.map(bareServer) }),
});

/** A form less its provenance, its prose and whatever is not enforced. */
export function bareForm(form: Form): Form {
  const { access, parameters, bodies, bodyRequired, complete } = form;
  return {
    ...bareRoute(form),
    access,
    parameters: parameters.map((parameter) => ({ ...parameter, schema: stored(bare(parameter.schema)) })),
    bodies: bodies.map(({ mediaType, schema }) => ({ mediaType, schema: stored(bare(schema)) })),
    bodyRequired,
    complete,
  };
}

const schemasOf = (forms: Form[]): Schema[] =>
  forms.flatMap(({ parameters, bodies }) => [...parameters, ...bodies].map(({ schema }) => schema as Schema));

/** The definitions that some bare forms lead to, the nearest first. */
export const definitionsOf = (forms: Form[], definitions: Definitions): Schemas =>
  reachable(schemasOf(forms), definitions);

const namesIn = (data: unknown): string[] =>
  typeof data === "object" && data !== null
    ? Object.entries(data).flatMap(([name, each]) => [name, ...namesIn(each)])
    : [];

/** The definitions that a request with only the goal's values and the required fields could reach. */
function neededBy(forms: Form[], values: Value[], definitions: Schemas): Set<string | undefined> {
  const named = new Set(values.flatMap(({ name, value }) => [name, ...name.split("."), ...namesIn(value)]));
  const schemas = new Set(schemasOf(forms));
  const needed = new Set<string | undefined>();
  for (const schema of schemas) {
    const shape = new Shape([schema], definitions);
    for (const { $ref } of shape.nodes) needed.add($ref && nameOf($ref, definitions));
    const required = shape.nodes.flatMap((node) => node.required ?? []);
    const fields = shape.names.filter((name) => named.has(name) || required.includes(name));
    for (const next of [...shape.itemSchemas(0), ...fields.flatMap((name) => shape.fieldSchemas(name))])
      schemas.add(next);
  }
  return needed;
}

/** The definitions that a key stores. Past its budget, one that only optional fields lead to takes any value. */
export function keptDefinitions(forms: Form[], values: Value[], definitions: Definitions): Definitions {
  const all = definitionsOf(forms, definitions);
  const needed = neededBy(forms, values, all);
  let size = 0;
  const trimmed = mapValues(all, (schema, name) => {
    size += JSON.stringify(schema).length;
    return size <= KEY_BUDGET || needed.has(name) ? stored(schema) : true;
  });
  return mapValues(definitionsOf(forms, trimmed), stored);
}
