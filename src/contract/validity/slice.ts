import type { Definitions, Form, Route, Server } from "../../records/form.js";
import { bare, reachable, type Schema, type Schemas, stored } from "./schema.js";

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

/** The definitions that some bare forms need. */
export function definitionsOf(forms: Form[], definitions: Definitions): Schemas {
  const schemas = forms.flatMap(({ parameters, bodies }) =>
    [...parameters, ...bodies].map(({ schema }) => schema as Schema),
  );
  return reachable(schemas, definitions);
}
