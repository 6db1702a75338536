import type { Form, Parameter, Value } from "../../../records/form.js";
import { groupBy } from "../../../util/collections.js";
import { isObject } from "../../../util/objects.js";
import { flattened, type Pair } from "../../request/parsed.js";
import { type Credential, isNamed } from "../access.js";
import { isJson, styleOf } from "../parameters.js";
import type { Schema, Schemas } from "../schema.js";
import { Shape } from "../shape.js";
import { variable } from "./quote.js";
import { sampleOf, type Wanted, wantedIn } from "./sample.js";

/** The names and values that go in each place but the body. */
export type Inputs = Record<Parameter["in"], Pair[]>;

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

export function secretOf({ name = "session", scheme }: Credential): string {
  const secret = variable(/^authorization$/i.test(name) ? "TOKEN" : name.replace(/^x-/i, ""));
  return scheme ? `${scheme}${/\W$/.test(scheme) ? "" : " "}${secret}` : secret;
}

/** The parameter that a value is, or is a field of. */
function parameterOf(value: Value, { parameters }: Form, definitions: Schemas): Parameter | undefined {
  const near = parameters.filter((each) => each.in === value.in);
  const spreads = (each: Parameter): boolean =>
    styleOf(each)?.repeats === true && new Shape([each.schema as Schema], definitions).names.includes(value.name);
  return (
    near.find(({ name }) => name === value.name) ??
    near.find(({ name }) => value.name.startsWith(`${name}.`)) ??
    near.find(spreads) ??
    parameters.find((each) => each.in === "querystring" && value.in === "query")
  );
}

export function inputsOf(form: Form, values: Value[], credentials: Credential[], definitions: Schemas): Inputs {
  const inputs: Inputs = { path: [], query: [], querystring: [], header: [], cookie: [] };
  const owned = groupBy(values, (value) => parameterOf(value, form, definitions));
  for (const parameter of form.parameters) {
    const { name, in: place, alsoIn = [], required, schema, mediaType = "" } = parameter;
    const wanted = (owned.get(parameter) ?? []).flatMap((value): Wanted => {
      const within = wantedIn([[value.name, value.value]], name);
      return within.length > 0 ? within : [[value.name, value.value]];
    });
    const isSupplied =
      place === "path" ||
      /^content-(?:type|length)$/i.test(name) ||
      values.some((value) => value.name === name && alsoIn.includes(value.in)) ||
      credentials.some((each) => isNamed(each, place, name));
    if (wanted.length === 0 && (!required || isSupplied)) continue;
    const isSecret = wanted.length === 0 && place === "header" && /^authorization$/i.test(name);
    const value = isSecret ? secretOf({ in: place, name }) : sampleOf([schema as Schema], definitions, wanted);
    if (place !== "querystring") inputs[place].push(...pairsFor(parameter, value));
    else if (isObject(value) && !isJson(mediaType)) inputs.query.push(...flattened("", value));
    else inputs.querystring.push([name, isJson(mediaType) ? JSON.stringify(value) : String(value)]);
  }
  for (const { in: place, name, value } of owned.get(undefined) ?? []) {
    if (place !== "body") inputs[place].push(...flattened(name, value));
  }
  for (const credential of credentials) {
    const { in: place, name = "session" } = credential;
    if (place === "body" || inputs[place].some(([key]) => isNamed(credential, place, key))) continue;
    inputs[place].push([name, secretOf(credential)]);
  }
  return inputs;
}
