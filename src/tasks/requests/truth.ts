import { keyOf } from "../../contract/validity/key.js";
import type { Account, CitedForm, CitedServer, CitedWay, Operation } from "../../records/contract.js";
import type { Key, Place, Server, Value } from "../../records/form.js";
import type { Credential, RequestTruth, Truth } from "../../records/truth.js";
import { shapeOfSchema } from "../inputs/shape.js";
import type { Candidate } from "./candidates.js";

/** The parts of the account, beside the operation, that judge a request in this form. The usual one of each comes first. */
export function groundsOf(
  account: Account,
  { forms, protocol }: Operation,
): { servers: CitedServer[]; ways: CitedWay[] } {
  if (protocol === "graphql") return { servers: [], ways: [] };
  const ids = new Set(forms.flatMap(({ access }) => access?.ways ?? []));
  return {
    servers: forms[0]?.servers ? [] : account.servers,
    ways: [...ids].flatMap((id) => account.ways.find((way) => way.id === id) ?? []),
  };
}

/** What a server puts between the host and a path. */
export function prefixOf({ url, variables = {} }: Server): string {
  const path = url.replace(/^[^/]*\/\/[^/]*|^[^/]+/, "").replace(/\{([^{}]*)\}/g, (slot, name: string) => {
    const variable = Object.hasOwn(variables, name) ? variables[name] : undefined;
    return variable?.default ?? variable?.values?.[0] ?? slot;
  });
  return path.replace(/\/{2,}/g, "/").replace(/\/$/, "");
}

function requiredFields({ bodies, bodyRequired }: CitedForm, { definitions }: Key): string[] {
  return bodyRequired && bodies[0] ? [...shapeOfSchema(bodies[0].schema, definitions).required] : [];
}

function summaryOf(form: CitedForm, key: Key): RequestTruth {
  const prefix = prefixOf((form.servers ?? key.servers)[0] ?? { url: "" });
  const ids = form.access && !form.access.optional ? form.access.ways : [];
  const ways = ids
    .flatMap((id) => key.ways.find((way) => way.id === id) ?? [])
    .map(({ credentials }) =>
      credentials.flatMap(({ in: place, name, scheme }): Credential[] =>
        place === "cookie" || !name ? [] : [{ in: place, name, ...(scheme && { scheme }) }],
      ),
    );
  const sent = [...(ways[0] ?? []), ...form.parameters.filter(({ required }) => required)];
  const names = (place: Place, more: string[] = []): string[] => [
    ...new Set([...sent.filter((each) => each.in === place).map(({ name }) => name), ...more]),
  ];
  const auth = ways.flat();
  return {
    method: form.method,
    path: prefix + form.path,
    required: { header: names("header"), query: names("query"), body: names("body", requiredFields(form, key)) },
    ...(prefix && { prefix }),
    ...(auth.length > 0 && { auth }),
    key,
  };
}

/** Its other versions are right too. */
export const keyFor = (account: Account, { operation, versions }: Candidate, values: Value[]): Key =>
  keyOf(account, { ...operation, forms: [operation, ...versions].flatMap(({ forms }) => forms) }, values);

/** The key that judges an answer, with a summary of its first form for people to read. */
export function truthOf(account: Account, candidate: Candidate, values: Value[]): { truth: Truth; key: Key } {
  const { operation, form } = candidate;
  const key = keyFor(account, candidate, values);
  if (operation.protocol === "rest") return { key, truth: { grader: "request", expected: summaryOf(form, key) } };
  const type = form.method === "mutation" ? "mutation" : "query";
  const required = form.bodies[0] ? [...shapeOfSchema(form.bodies[0].schema, key.definitions).required] : [];
  return { key, truth: { grader: "graphql", expected: { operation: type, field: form.path, required, key } } };
}
