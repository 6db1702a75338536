import { PathIndex, shapeOf } from "../../contract/paths.js";
import { type Address, type Operation, type Place, pathOf } from "../../contract/rules/operations/operation.js";
import type { Citation } from "../../records/task.js";
import type { RequestTruth, Truth } from "../../records/truth.js";
import { type Credentials, waysFor } from "./credentials.js";

/** `/orders/search` fits `/orders/{id}`, and is another operation. */
function siblingsOf(operation: Operation, { prefix }: Address, all: Operation[]): string[] {
  const index = new PathIndex<true>();
  index.add(operation.method, pathOf(operation), true);
  return all
    .filter((other) => !other.incidental && shapeOf(pathOf(other)) !== shapeOf(pathOf(operation)))
    .filter((other) => index.fitting(other.method, pathOf(other)).length > 0)
    .flatMap(({ addresses }) => (addresses.find((address) => address.prefix === prefix) ?? addresses[0])?.path ?? []);
}

function requestsOf(operation: Operation, credentials: Credentials, all: Operation[]): RequestTruth[] {
  const auth = waysFor(operation, credentials);
  const names = (place: Place): string[] => {
    const given = [...auth.slice(0, 1), ...operation.required]
      .filter((each) => each.in === place)
      .map(({ name }) => name);
    return given.filter((name, at) => given.findIndex((other) => other.toLowerCase() === name.toLowerCase()) === at);
  };
  return operation.addresses.map((address) => {
    const siblings = siblingsOf(operation, address, all);
    return {
      method: operation.method,
      path: address.path,
      required: { header: names("header"), query: names("query"), body: names("body") },
      ...(address.prefix && { prefix: address.prefix }),
      ...(auth.length > 0 && { auth }),
      ...(siblings.length > 0 && { siblings }),
    };
  });
}

/** What a right answer holds. `versions` are further operations that are right too. */
export function truthOf(
  operation: Operation,
  versions: Operation[],
  credentials: Credentials,
  all: Operation[],
): Truth {
  if (operation.protocol === "graphql") {
    const expected = {
      operation: operation.method === "query" ? ("query" as const) : ("mutation" as const),
      field: operation.written,
    };
    return { grader: "graphql", expected: { ...expected, required: operation.required.map(({ name }) => name) } };
  }
  const requests = [operation, ...versions].flatMap((each) => requestsOf(each, credentials, all));
  return { grader: "request", expected: requests.length === 1 ? (requests[0] as RequestTruth) : requests };
}

/** The passages for the parameters, the credential and the other versions, beside the operation's own. */
export function furtherCitations(operation: Operation, versions: Operation[], credentials: Credentials): Citation[] {
  const cited = [
    ...[operation, ...versions].flatMap(({ citation, required }) => [
      citation,
      ...required.map((each) => each.citation),
    ]),
    ...(operation.protocol === "rest" && waysFor(operation, credentials).length > 0 ? credentials.citations : []),
  ];
  const isWithin = (inner: Citation, outer: Citation): boolean =>
    inner.page === outer.page && inner.start >= outer.start && inner.end <= outer.end;
  return cited.filter((citation, at) => !cited.slice(0, at).some((earlier) => isWithin(citation, earlier))).slice(1);
}
