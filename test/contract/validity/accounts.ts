import { sha256 } from "../../../src/util/hash.js";

export const HOST = "https://api.ferry.example";
const citation = { url: "https://docs.ferry.example", page: sha256("x"), start: 0, end: 1, quote: "x" };
export const confirmed = { source: "spec", confirmedBy: "spec", citations: [citation] };
export const unconfirmed = { source: "author", confirmedBy: null, citations: [citation] };

export const object = (properties, required = []) => ({ type: "object", properties, required });
export const json = (schema) => ({ bodies: [{ mediaType: "application/json", schema }], bodyRequired: true });
export const parameter = (name, schema, rest = {}) => ({ name, in: "query", required: false, schema, ...rest });
export const way = (id, ...credentials) => ({ id, credentials, ...confirmed });
export const bearer = way("bearer", { in: "header", name: "Authorization", scheme: "Bearer" });
export const taking = (...ways) => ({ access: { ways, optional: false } });

/** `route` is as "GET /boats". */
export function form(route, rest = {}) {
  const [method, path] = route.split(" ");
  const plain = {
    access: null,
    parameters: [],
    bodies: [],
    bodyRequired: false,
    complete: { query: true, body: true },
  };
  return { method, path, ...plain, ...confirmed, ...rest };
}

export function operation(...forms) {
  const [{ method, path }] = forms;
  const protocol = /^[a-z]/.test(method) ? "graphql" : "rest";
  const rest = { source: "spec", summaries: [], description: "", deprecated: false, incidental: false, responses: [] };
  return { id: `${method} ${path}`, protocol, method, path, ...rest, forms, listing: citation };
}

/** A form stands for an operation that has only it. */
export function account(operations, rest = {}) {
  return {
    api: "Ferry",
    author: null,
    servers: [{ url: `${HOST}/v2`, ...confirmed }],
    ways: [],
    operations: operations.map((each) => (each.forms ? each : operation(each))),
    ...{ mentioned: [], listings: [], complete: true, definitions: {}, facts: [], gaps: [], rejected: [] },
    ...rest,
  };
}
