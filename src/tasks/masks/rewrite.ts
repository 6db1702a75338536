// Walks every string that ground truth took from the docs. Collecting names, masking them and renaming a brand all use it.
import type { Form, Key, Route, Server, Value, Way } from "../../records/form.js";
import type { CallTruth, GraphqlTruth, RequestTruth, Truth } from "../../records/truth.js";
import { mapEntries, type Rewrite, type Role, rewriteData, rewriteSchema } from "./schema.js";

/** The path of these is a name, and no address. */
const NAMED = /^(?:query|mutation|subscription|tool)$/;

const roleIn = (place: string): Role => (place === "header" ? "header" : "name");

export function rewriteServer<S extends Server>(server: S, rewrite: Rewrite): S {
  const text = (each: string): string => rewrite(each, "text");
  const variables =
    server.variables &&
    mapEntries(server.variables, (name, { values, default: usual }) => [
      text(name),
      { ...(values && { values: values.map(text) }), ...(usual !== undefined && { default: text(usual) }) },
    ]);
  return { ...server, url: rewrite(server.url, "address"), ...(variables && { variables }) };
}

function rewriteCredential<C extends Way["credentials"][number]>(credential: C, rewrite: Rewrite): C {
  const { name, scheme } = credential;
  return {
    ...credential,
    ...(name && { name: rewrite(name, roleIn(credential.in)) }),
    ...(scheme && { scheme: rewrite(scheme, "scheme") }),
  };
}

export const rewriteWay = (way: Way, rewrite: Rewrite): Way => ({
  ...way,
  credentials: way.credentials.map((each) => rewriteCredential(each, rewrite)),
});

export const rewriteRoute = <R extends Route>(route: R, rewrite: Rewrite): R => ({
  ...route,
  path: rewrite(route.path, NAMED.test(route.method) ? "name" : "address"),
  ...(route.servers && { servers: route.servers.map((server) => rewriteServer(server, rewrite)) }),
});

export const rewriteForm = (form: Form, rewrite: Rewrite): Form => ({
  ...rewriteRoute(form, rewrite),
  parameters: form.parameters.map((parameter) => ({
    ...parameter,
    name: rewrite(parameter.name, roleIn(parameter.in)),
    schema: rewriteSchema(parameter.schema, rewrite),
  })),
  bodies: form.bodies.map(({ mediaType, schema }) => ({
    mediaType: rewrite(mediaType, "text"),
    schema: rewriteSchema(schema, rewrite),
  })),
});

const rewriteValue = ({ in: place, name, value }: Value, rewrite: Rewrite): Value => ({
  in: place,
  name: rewrite(name, roleIn(place)),
  value: rewriteData(
    value,
    (text) => rewrite(text, "value"),
    (field) => rewrite(field, "name"),
  ) as Value["value"],
});

const rewriteKey = (key: Key, rewrite: Rewrite): Key => ({
  ...key,
  servers: key.servers.map((server) => rewriteServer(server, rewrite)),
  ways: key.ways.map((way) => rewriteWay(way, rewrite)),
  forms: key.forms.map((form) => rewriteForm(form, rewrite)),
  rivals: key.rivals.map((rival) => rewriteRoute(rival, rewrite)),
  definitions: mapEntries(key.definitions, (name, schema) => [name, rewriteSchema(schema, rewrite)]),
  values: key.values.map((value) => rewriteValue(value, rewrite)),
});

function rewriteRequest(request: RequestTruth, rewrite: Rewrite): RequestTruth {
  const { path, required, prefix, auth, siblings, key } = request;
  const names = (place: keyof typeof required): string[] => required[place].map((name) => rewrite(name, roleIn(place)));
  return {
    ...request,
    path: rewrite(path, "address"),
    required: { header: names("header"), query: names("query"), body: names("body") },
    ...(prefix && { prefix: rewrite(prefix, "address") }),
    ...(auth && { auth: auth.map((each) => rewriteCredential(each, rewrite)) }),
    ...(siblings && { siblings: siblings.map((each) => rewrite(each, "address")) }),
    ...(key && { key: rewriteKey(key, rewrite) }),
  };
}

const rewriteGraphql = (truth: GraphqlTruth, rewrite: Rewrite): GraphqlTruth => ({
  ...truth,
  field: rewrite(truth.field, "name"),
  required: truth.required.map((name) => rewrite(name, "name")),
  ...(truth.key && { key: rewriteKey(truth.key, rewrite) }),
});

const rewriteCall = ({ tool, arguments: given, key }: CallTruth, rewrite: Rewrite): CallTruth => ({
  tool: tool && rewrite(tool, "name"),
  ...(given && { arguments: rewriteValue({ in: "body", name: "", value: given }, rewrite).value as typeof given }),
  ...(key && { key: rewriteKey(key, rewrite) }),
});

const each = <T>(expected: T | T[], map: (one: T) => T): T | T[] =>
  Array.isArray(expected) ? expected.map(map) : map(expected);

const ROLES = { name: "name", header: "header", url: "address" } as const;

/** Numbers, a choice's options, and a yes or no are the instrument's own words, and stay. */
export function rewriteTruth<T extends Truth>(asked: T, rewrite: Rewrite): T {
  const truth: Truth = asked;
  switch (truth.grader) {
    case "name":
    case "header":
    case "url":
      return { ...asked, expected: each(truth.expected, (text) => rewrite(text, ROLES[truth.grader])) };
    case "request":
      return { ...asked, expected: each(truth.expected, (request) => rewriteRequest(request, rewrite)) };
    case "graphql":
      return { ...asked, expected: each(truth.expected, (operation) => rewriteGraphql(operation, rewrite)) };
    case "call":
      return { ...asked, expected: each(truth.expected, (call) => rewriteCall(call, rewrite)) };
    default:
      return asked;
  }
}
