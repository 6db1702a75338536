import type { Account, Operation } from "../../records/contract.js";
import type { Form, Key, Route, Value } from "../../records/form.js";
import { isCommand } from "../lines/fields.js";
import { judgeLineKey, lineKeyOf } from "../lines/key.js";
import { isTool, judgeToolKey } from "../mcp/key.js";
import { parseAddress } from "../request/address.js";
import type { GraphqlCall } from "../request/graphql.js";
import { waysOf } from "./access.js";
import { describeCalls, readAnswer } from "./answer.js";
import { type Fit, fitsOf } from "./fit.js";
import { fitOfCall, isGraphql } from "./graphql.js";
import { matchesOf, outranks, routeQuery, routeSegments } from "./route.js";
import type { Schemas } from "./schema.js";
import { pathOf, type Sent } from "./sent.js";
import { Shape } from "./shape.js";
import { bareForm, bareRoute, bareServer, definitionsOf, keptDefinitions } from "./slice.js";
import { strayFrom } from "./stray.js";
import { formData } from "./text.js";
import { type Held, missing } from "./values.js";

export interface KeyVerdict {
  passed: boolean;
  /** Null where no request could be read. */
  extracted: string | null;
  reason: string;
}

/** The routes of other operations whose own path, as a request, would also fit one of the forms. */
function rivalsOf(account: Account, operation: Operation): Route[] {
  const routes = account.operations
    .filter(({ id, protocol, incidental }) => id !== operation.id && protocol === "rest" && !incidental)
    .flatMap((other): Route[] => (other.forms.length > 0 ? other.forms : [other]))
    .filter(({ method }) => operation.forms.some((form) => form.method === method));
  const rivals = routes.filter((route) => {
    const path = pathOf(routeSegments(route));
    const sample = { method: route.method.toUpperCase(), address: parseAddress(path), path, query: routeQuery(route) };
    const mine = operation.forms.flatMap((form) => matchesOf(form, account.servers, sample));
    return (
      mine.length > 0 &&
      matchesOf(route, account.servers, sample).some((match) => mine.some((each) => outranks(match, each)))
    );
  });
  return [...new Map(rivals.map(bareRoute).map((route) => [JSON.stringify(route), route])).values()];
}

/** The part of an account that judges requests for one operation, which must have a form. */
export function keyOf(account: Account, operation: Operation, values: Value[]): Key {
  if (operation.forms.length === 0) throw new Error(`${operation.id} was not read, so it can have no key.`);
  if (operation.protocol === "cli") return lineKeyOf(account, operation, values);
  const forms = operation.forms.map(bareForm);
  const taken = forms.flatMap((form) => waysOf(form, account.ways));
  const needsAll = forms.some(({ access }) => access === null);
  // A credential of any other way must still be known, lest it be taken for an invented parameter.
  const ways = account.ways.filter(
    (way) =>
      needsAll || taken.includes(way) || way.credentials.some((each) => each.in === "query" || each.in === "body"),
  );
  return {
    servers: account.servers.map(bareServer),
    ways: ways.map(({ id, credentials }) => ({ id, credentials })),
    forms,
    rivals: rivalsOf(account, operation),
    definitions: keptDefinitions(forms, values, account.definitions),
    values,
  };
}

interface Attempt {
  form: Form;
  fit: Fit;
  held: Held;
}

const wanted = ({ forms: [form] }: Key): string => `the goal needs ${form?.method} ${form?.path}`;

function graphqlAttempts(key: Key, calls: GraphqlCall[], definitions: Schemas): Attempt[] | string {
  const [call, ...others] = calls;
  const forms = key.forms.filter(({ method, path }) => method === call?.method && path === call.path);
  if (!call || forms.length === 0 || others.length > 0)
    return `The answer sends ${describeCalls(calls)}, and ${wanted(key)}.`;
  return forms.map((form) => {
    const fit = fitOfCall(form, call, definitions);
    return { form, fit, held: { path: {}, query: {}, header: {}, cookie: {}, body: fit.body } };
  });
}

function restAttempts(key: Key, sent: Sent, definitions: Schemas): Attempt[] | string {
  const matches = key.forms.flatMap((form) => matchesOf(form, key.servers, sent).map((match) => ({ form, match })));
  if (matches.length === 0) {
    const stray = key.forms.map((form) => strayFrom(form, key.servers, sent)).find((each) => each !== undefined);
    return stray?.reason ?? `The request is ${sent.method} ${sent.path || "/"}, and ${wanted(key)}.`;
  }
  const rivals = key.rivals.flatMap((route) => matchesOf(route, key.servers, sent).map((match) => ({ route, match })));
  const standing = matches.filter(({ match }) => !rivals.some((rival) => outranks(rival.match, match)));
  if (standing.length === 0) return `The request is ${sent.method} ${rivals[0]?.route.path}, and ${wanted(key)}.`;
  const flat = { header: Object.fromEntries(sent.header), cookie: Object.fromEntries(sent.cookie) };
  const query = { ...Object.fromEntries(sent.query), ...formData(sent.query, new Shape([], {})) };
  return standing.flatMap(({ form, match }) =>
    fitsOf(form, match, sent, { ways: key.ways, definitions }).map((fit) => ({
      form,
      fit,
      held: { ...flat, path: Object.fromEntries(match.values), query, body: fit.body },
    })),
  );
}

/** Whether an answer is a valid request for the key's operation, with each of the goal's values in its place. */
export function judgeKey(given: Key, text: string): KeyVerdict {
  if (given.forms.some(isTool)) return judgeToolKey(given, text);
  if (given.forms.some(isCommand)) return judgeLineKey(given, text);
  const answer = readAnswer(text);
  if (typeof answer === "string") return { passed: false, extracted: null, reason: answer };
  const key = { ...given, forms: given.forms.map(bareForm) };
  const definitions = definitionsOf(key.forms, key.definitions);
  const { sent, calls } = answer;
  const asGraphql = key.forms.some(isGraphql);
  if (asGraphql && calls.length === 0)
    return { passed: false, extracted: null, reason: "The answer holds no GraphQL operation that parses." };
  const extracted = asGraphql ? describeCalls(calls) : answer.extracted;
  const attempts = sent && !asGraphql ? restAttempts(key, sent, definitions) : graphqlAttempts(key, calls, definitions);
  if (typeof attempts === "string") return { passed: false, extracted, reason: attempts };
  const [closest = []] = attempts
    .map(({ form, fit, held }) => [
      ...fit.faults.map(({ reason }) => reason),
      ...key.values.flatMap((value) => missing(value, fit, held, form, key.forms, definitions) ?? []),
    ])
    .sort((a, b) => a.length - b.length);
  const reason = closest[0] ?? `The request is valid${key.values.length > 0 ? " and carries the goal's values" : ""}.`;
  return { passed: closest.length === 0, extracted, reason };
}
