import type { Form, Value } from "../../records/form.js";
import { isObject } from "../../util/objects.js";
import { excerpt } from "../../util/text.js";
import { PLACE_WORDS } from "./access.js";
import type { Fit } from "./fit.js";
import { isGraphql } from "./graphql.js";
import { own, type Schemas } from "./schema.js";
import { Shape } from "./shape.js";
import { booleanIn, numberIn } from "./text.js";

/** What a request holds in each place, whether or not its form documents it. */
export type Held = Record<Value["in"], unknown>;

const INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[-+]\d\d:\d\d)$/;

function sameScalar(wanted: unknown, given: unknown): boolean {
  if (typeof given === "object" && given !== null) return false;
  const [a, b] = [String(wanted), String(given)];
  if (a === b) return true;
  if (typeof wanted === "boolean") return booleanIn(b) === wanted;
  if (typeof given === "boolean") return booleanIn(a) === given;
  // Two texts are not compared as numbers, since 007 is another id than 7.
  if (typeof wanted === "number" || typeof given === "number") return (numberIn(a) ?? Number.NaN) === numberIn(b);
  if (INSTANT.test(a) && INSTANT.test(b)) return Date.parse(a) === Date.parse(b);
  // A plus that was not encoded arrives as a space, and a file is sent by its name.
  return a.replaceAll("+", " ") === b || b.replace(/^@(?:.*\/)?/, "") === a;
}

/** Whether a value is the wanted one. A list may be in any order, and an object may hold more. */
export function same(wanted: unknown, given: unknown): boolean {
  if (given === undefined) return false;
  if (isObject(wanted))
    return isObject(given) && Object.entries(wanted).every(([name, each]) => same(each, own(given, name)));
  if (!Array.isArray(wanted) && !Array.isArray(given)) return sameScalar(wanted, given);
  const items: unknown[] = Array.isArray(wanted) ? wanted : [wanted];
  const left: unknown[] = Array.isArray(given)
    ? [...given]
    : items.length > 1 && typeof given === "string"
      ? given.split(/\s*,\s*/)
      : [given];
  // An item that holds a comma was split at it.
  if (left.length > items.length)
    return left.every((each) => typeof each !== "object") && items.join().replace(/\s*,\s*/g, ",") === left.join();
  return items.every((item) => {
    const at = left.findIndex((each) => same(item, each));
    return at >= 0 && left.splice(at, 1).length > 0;
  });
}

/** What lies at `items.0.title`, where a name may itself hold dots. */
export function valuesAt(data: unknown, name: string): unknown[] {
  if (name === "") return [data];
  if (typeof data !== "object" || data === null) return [];
  return Object.entries(data).flatMap(([key, each]) => {
    if (key === name) return [each];
    return name.startsWith(`${key}.`) ? valuesAt(each, name.slice(key.length + 1)) : [];
  });
}

const within = (data: unknown): unknown[] =>
  typeof data === "object" && data !== null ? [data, ...Object.values(data).flatMap(within)] : [data];

const leadsTo = (documented: string, name: string): boolean => name === documented || name.startsWith(`${documented}.`);

/** The places where a form documents a name. */
function placesOf(name: string, form: Form, definitions: Schemas): Value["in"][] {
  const fields = new Shape(
    form.bodies.map(({ schema }) => schema),
    definitions,
  ).names;
  return [
    ...form.parameters
      .filter((each) => leadsTo(each.name, name))
      .flatMap((each) => [each.in === "querystring" ? "query" : each.in, ...(each.alsoIn ?? [])]),
    ...(form.path.includes(`{${name}}`) ? ["path" as const] : []),
    ...(fields.some((field) => leadsTo(field, name)) ? ["body" as const] : []),
  ];
}

/** Why a request that fits `form`, one of `forms`, does not carry a goal's value; undefined if it does. */
export function missing(
  value: Value,
  fit: Fit,
  held: Held,
  form: Form,
  forms: Form[],
  definitions: Schemas,
): string | undefined {
  const { name } = value;
  const places = new Set([value.in, ...forms.flatMap((each) => placesOf(name, each, definitions))]);
  const isFirst = form === forms[0];
  const here = placesOf(name, form, definitions);
  // Where one form has the name twice, as an id in the path and in the body, each has its own value.
  const isOwn = here.includes(value.in);
  const isNeighbour = (place: Value["in"]): boolean => isOwn && place !== value.in && here.includes(place);
  const documented = [...fit.given].flatMap(([parameter, given]) => {
    const homes = [parameter.in === "querystring" ? "query" : parameter.in, ...(parameter.alsoIn ?? [])];
    if (isOwn && !homes.includes(value.in)) return [];
    const isWhole = parameter.in === "querystring" && value.in === "query";
    return [...valuesAt({ [parameter.name]: given }, name), ...(isWhole ? valuesAt(given, name) : [])];
  });
  const elsewhere = [...places]
    .filter((place) => !isNeighbour(place))
    .flatMap((place) => valuesAt(held[place], place === "header" ? name.toLowerCase() : name));
  const anywhere = isFirst || here.length > 0 ? [] : within([held.path, held.query, held.body, ...fit.given.values()]);
  const candidates = documented.length > 0 ? documented : [...elsewhere, ...anywhere];
  if (candidates.some((given) => same(value.value, given))) return undefined;
  const word = isGraphql(form) ? "argument" : PLACE_WORDS[value.in];
  const place = name === "" ? "the body" : `the ${word} ${name}`;
  return `The request does not give ${excerpt(JSON.stringify(value.value), 80)} as ${place}.`;
}
