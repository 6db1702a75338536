import type { Form, Key, Parameter, Server, Value } from "../../records/form.js";
import { isRecord } from "../request/json-text.js";
import { flattened, type Pair } from "../request/parsed.js";
import { type Credential, isNamed, waysOf } from "./access.js";
import { FORM, isStructured } from "./body.js";
import { fieldsOf } from "./fit.js";
import { isGraphql } from "./graphql.js";
import { isJson, styleOf } from "./parameters.js";
import { encoded, quoted, variable } from "./quote.js";
import { overlapOf, routeQuery, routeSegments } from "./route.js";
import { sampleOf, type Wanted, wantedIn } from "./sample.js";
import { own, type Schema, type Schemas } from "./schema.js";
import { essenceOf } from "./sent.js";
import { Shape } from "./shape.js";
import { bareForm, definitionsOf } from "./slice.js";

const wantedAt = (values: Value[], place: string): Wanted =>
  values.filter((each) => each.in === place).map(({ name, value }) => [name, value]);

function graphqlValue(value: unknown, shape: Shape): string {
  if (Array.isArray(value)) return `[${value.map((each, at) => graphqlValue(each, shape.item(at))).join(", ")}]`;
  if (isRecord(value)) return `{${graphqlFields(value, shape)}}`;
  const isEnum = shape.choices.length + shape.item(0).choices.length > 0;
  return isEnum && typeof value === "string" ? value : JSON.stringify(value);
}

const graphqlFields = (fields: Record<string, unknown>, shape: Shape): string =>
  Object.entries(fields)
    .map(([name, value]) => `${name}: ${graphqlValue(value, shape.field(name))}`)
    .join(", ");

function writeGraphql(form: Form, values: Value[], definitions: Schemas): string {
  const schemas = form.bodies.slice(0, 1).map(({ schema }) => schema as Schema);
  const given = graphqlFields(
    fieldsOf(sampleOf(schemas, definitions, wantedAt(values, "body"))),
    new Shape(schemas, definitions),
  );
  return `${form.method} { ${form.path}${given && `(${given})`} { __typename } }`;
}

/** A parameter's value in its documented style. */
function pairsFor(parameter: Parameter, value: unknown): Pair[] {
  const { name, mediaType, style: named, in: place } = parameter;
  if (mediaType && isJson(mediaType)) return [[name, JSON.stringify(value)]];
  if (typeof value !== "object" || value === null) return flattened(name, value);
  const style = styleOf(parameter);
  const isFlat = Object.values(value).every((each) => typeof each !== "object");
  if (place === "query" && style?.repeats !== false) {
    const spreads = style && named !== "deepObject" && !Array.isArray(value);
    return flattened(spreads ? "" : name, value);
  }
  if (!isFlat) return [[name, JSON.stringify(value)]];
  if (style?.repeats && Array.isArray(value)) return flattened(name, value);
  const items = Array.isArray(value) ? value : Object.entries(value).flat();
  return [[name, items.join(style?.separator ?? ",")]];
}

function baseUrl(server: Server | undefined, route: string[]): string {
  const url = (server?.url ?? "").replace(/\{([^{}]*)\}(:\/\/)?/g, (_all, name: string, scheme = "", at: number) => {
    const { values, default: usual } = own(server?.variables, name) ?? {};
    const isBase = at === 0 && !values?.length && !/^https?:/.test(usual ?? "");
    if (scheme) return `${usual ?? values?.[0] ?? "https"}${scheme}`;
    return isBase ? "" : (usual ?? values?.[0] ?? variable(name));
  });
  const [, origin, path = ""] =
    /^((?:\w+:)?\/\/[^/]+|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?::\d+)?(?=\/|$))?(?::[^/]*)?(.*)$/s.exec(url) ?? [];
  const segments = path.split("/").filter((segment) => segment !== "" && segment !== ".");
  const kept = segments.slice(0, segments.length - overlapOf(segments, route));
  return [origin?.replace(/^\/\//, "https://") ?? variable("BASE_URL"), ...kept].join("/");
}

const queryOf = (pairs: Pair[]): string =>
  pairs.map(([name, value]) => `${encoded(name).replace(/%5B|%5D/g, decodeURIComponent)}=${encoded(value)}`).join("&");

function bodyWords(form: Form, wanted: Wanted, definitions: Schemas): string[] {
  if (wanted.length === 0 && !(form.bodyRequired && form.bodies.length > 0)) return [];
  const rank = ({ mediaType, schema }: Form["bodies"][number]): number => {
    const { names } = new Shape([schema as Schema], definitions);
    const lacks = wanted.filter(
      ([path]) => path !== "" && !names.some((name) => wantedIn([[path, null]], name).length > 0),
    );
    return lacks.length * 3 + (isJson(mediaType) ? 0 : isStructured(essenceOf(mediaType)) ? 1 : 2);
  };
  const { mediaType = "*/*", schema = true } = form.bodies.toSorted((a, b) => rank(a) - rank(b))[0] ?? {};
  const type = /^(?:\*|application)\/\*$/.test(mediaType)
    ? "application/json"
    : essenceOf(mediaType).replace("*", "example");
  const isBare =
    wanted.length === 0 &&
    new Shape([schema as Schema], definitions).nodes.every((node) => !node.type && !node.required);
  const value = isBare ? {} : sampleOf([schema as Schema], definitions, wanted);
  const header = ["-H", `Content-Type: ${type}`];
  if (isJson(type)) return [...header, "-d", JSON.stringify(value)];
  if (!isStructured(type)) {
    return [
      ...header,
      ...(wanted.length > 0 && typeof value === "string" ? ["--data-raw", value] : ["--data-binary", "@file.bin"]),
    ];
  }
  const shape = new Shape([schema as Schema], definitions);
  const [first = "example"] = shape.names;
  // A form with no field would be no body at all.
  const fields =
    Object.keys(fieldsOf(value)).length > 0
      ? fieldsOf(value)
      : { [first]: sampleOf(shape.fieldSchemas(first), definitions, []) };
  const pairs = Object.entries(fields).flatMap(([name, each]): Pair[] => {
    const nested = flattened(name, each);
    return nested.length === 0 || (type !== FORM && isRecord(each)) ? [[name, JSON.stringify(each)]] : nested;
  });
  if (type === FORM) return pairs.flatMap(([name, text]) => ["--data-urlencode", `${queryOf([[name, ""]])}${text}`]);
  const isFile = (name: string): boolean =>
    [shape.field(name), shape.field(name).item(0)].some(({ nodes }) => nodes.some(({ format }) => format === "binary"));
  const parts = pairs.flatMap(([name, text]) => {
    if (isFile(name) && /^@?[\w. -]+$/.test(text)) return ["-F", `${name}=@${text.replace(/^@/, "")}`];
    return [/^[@<"\s]|;/.test(text) ? "--form-string" : "-F", `${name}=${text}`];
  });
  return type === "multipart/form-data" ? parts : [...header, ...parts];
}

function secretOf({ name = "session", scheme }: Credential): string {
  const secret = variable(/^authorization$/i.test(name) ? "TOKEN" : name.replace(/^x-/i, ""));
  return scheme ? `${scheme}${/\W$/.test(scheme) ? "" : " "}${secret}` : secret;
}

/** The names and values that go in each place but the body. */
function inputsOf(
  form: Form,
  values: Value[],
  credentials: Credential[],
  definitions: Schemas,
): Record<Parameter["in"], Pair[]> {
  const inputs: Record<Parameter["in"], Pair[]> = { path: [], query: [], querystring: [], header: [], cookie: [] };
  const left = new Set(values.filter((value) => value.in !== "body"));
  for (const parameter of form.parameters) {
    const { name, in: place, alsoIn = [], required, schema } = parameter;
    const isWhole = place === "querystring";
    const mine = values.filter(
      (value) =>
        value.in === (isWhole ? "query" : place) &&
        (isWhole ||
          value.name === name ||
          (!form.parameters.some((other) => other.name === value.name) && value.name.startsWith(`${name}.`))),
    );
    for (const value of mine) left.delete(value);
    const wanted = mine.flatMap((value): Wanted => {
      const within = wantedIn([[value.name, value.value]], name);
      return within.length > 0 ? within : [[value.name, value.value]];
    });
    const isElsewhere =
      values.some((value) => value.name === name && alsoIn.includes(value.in)) ||
      credentials.some((each) => isNamed(each, place, name));
    if (
      wanted.length === 0 &&
      (!required || isElsewhere || place === "path" || /^content-(?:type|length)$/i.test(name))
    )
      continue;
    const value = sampleOf([schema as Schema], definitions, wanted);
    if (!isWhole) inputs[place].push(...pairsFor(parameter, value));
    else if (isRecord(value) && !isJson(parameter.mediaType ?? "")) inputs.query.push(...flattened("", value));
    else inputs.querystring.push([name, isJson(parameter.mediaType ?? "") ? JSON.stringify(value) : String(value)]);
  }
  for (const { in: place, name, value } of left) if (place !== "body") inputs[place].push(...flattened(name, value));
  for (const credential of credentials) {
    const { in: place, name = "session" } = credential;
    if (place === "body" || inputs[place].some(([key]) => isNamed(credential, place, key))) continue;
    inputs[place].push([name, secretOf(credential)]);
  }
  return inputs;
}

/** A request that passes a key: one curl command, or a GraphQL operation. Secrets and unstated ids are `$NAME`. */
export function writeRequest(key: Key): string {
  const form = bareForm(key.forms[0] as Form);
  const definitions = definitionsOf([form], key.definitions);
  if (isGraphql(form)) return writeGraphql(form, key.values, definitions);
  const credentials = waysOf(form, key.ways)[0]?.credentials ?? [];
  const inputs = inputsOf(form, key.values, credentials, definitions);

  const route = routeSegments(form);
  const filled = (text: string): string =>
    text.replace(/\{([^{}]*)\}/g, (_all, name: string) => {
      const value = inputs.path.find(([each]) => each === name)?.[1];
      const { slashes, style } = form.parameters.find((each) => each.in === "path" && each.name === name) ?? {};
      const mark = style === "matrix" ? `;${name}=` : style === "label" ? "." : "";
      return value === undefined
        ? variable(name)
        : mark + (slashes ? value.split("/") : [value]).map(encoded).join("/");
    });
  const path = `/${route.map(filled).join("/")}${route.length > 0 && /\/(?:[?#]|$)/.test(form.path) ? "/" : ""}`;
  const fixed = routeQuery(form).filter(
    ([name, value]) => !value.includes("{") && !inputs.query.some(([each]) => each === name),
  );
  const query = [...inputs.querystring.map(([, text]) => encoded(text)), queryOf([...fixed, ...inputs.query])]
    .filter(Boolean)
    .join("&");
  const url = `${baseUrl(form.servers?.[0] ?? key.servers[0], route)}${path}${query && `?${query}`}`;

  const secrets = credentials
    .filter((each) => each.in === "body")
    .map((each): Wanted[number] => [each.name ?? "", secretOf(each)]);
  const body = bodyWords(form, [...wantedAt(key.values, "body"), ...secrets], definitions);
  const headers = inputs.header.flatMap(([name, value]) =>
    /^authorization$/i.test(name) && /^basic /i.test(value)
      ? ["-u", `${variable("USERNAME")}:${variable("PASSWORD")}`]
      : ["-H", `${name}: ${value}`],
  );
  const cookies = inputs.cookie.map(([name, value]) => `${name}=${encoded(value)}`).join("; ");
  const method =
    form.method === "HEAD" ? ["-I"] : form.method === "GET" && body.length === 0 ? [] : ["-X", form.method];
  const words = [
    ...(/[[\]{}]/.test(url) ? ["-g"] : []),
    ...method,
    url,
    ...headers,
    ...(cookies ? ["-b", cookies] : []),
    ...body,
  ];
  return ["curl", ...words.map(quoted)].join(" ");
}
