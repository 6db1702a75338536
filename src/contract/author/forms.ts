import { z } from "zod";
import type { CitedForm } from "../../records/contract.js";
import { type Parameter, placeSchema, type Way } from "../../records/form.js";
import { showsSlashes } from "../../surfaces/docs/spec/path-key.js";
import { excerpt } from "../../util/text.js";
import type { Excerpt } from "./excerpt.js";
import { fieldsOf, supported, writtenSchema } from "./schemas.js";

const name = z.string().trim().min(1);

export const methodSchema = name.toUpperCase().regex(/^[A-Z]{3,10}$/, "Give one HTTP method");
export const pathSchema = name.regex(/^\/[^\s?]*$/, 'Give a path that starts with "/", without a query');

/** The fixed words of a path or URL. */
export const literalsOf = (template: string): string[] =>
  template
    .replace(/^\w+:\/\//, "")
    .split(/\{[^{}]*\}|\//)
    .map((literal) => literal.replace(/^[.:-]|[.:-]$/g, ""))
    .filter((literal) => literal !== "");

const places = z.union([placeSchema.transform((place) => [place]), z.array(placeSchema).min(1)]);

export const writtenFormSchema = z.object({
  method: methodSchema,
  path: pathSchema,
  quote: name,
  server: name.nullish(),
  access: z.object({ ways: z.array(z.string()), optional: z.boolean().default(false) }).nullish(),
  parameters: z
    .array(z.object({ name, in: places, required: z.boolean().default(false), schema: writtenSchema.default({}) }))
    .default([]),
  body: z.object({ mediaTypes: z.array(name).min(1), required: z.boolean(), schema: writtenSchema }).nullish(),
  complete: z.object({ query: z.boolean(), body: z.boolean() }).default({ query: false, body: false }),
});
export type WrittenForm = z.output<typeof writtenFormSchema>;

export const FORM_INSTRUCTIONS = `A FORM is one documented way to call the operation:
{"method": "POST", "path": "/things/{id}", "quote": the line that gives the route,
 "server": only where this route is not under the base URL, a base URL of its own,
 "access": {"ways": [the id of each way that it takes], "optional": whether it also works with none, as it does where each installation decides whether to authenticate}, or null where the docs do not say,
 "parameters": [{"name": …, "in": "path", "query", "header" or "cookie", "required": true or false, "schema": SCHEMA}, …],
 "body": {"mediaTypes": [ "application/json", …], "required": true or false, "schema": SCHEMA}, or null where it takes none,
 "complete": {"query": whether you listed every query parameter that it takes, "body": the same for top-level fields}}
SCHEMA is JSON Schema with only type, enum, minimum, maximum, minLength, maxLength, minItems, maxItems, properties, required, items and anyOf.
- Every request that the docs allow must fit a form, and every one that they rule out must not. Give a further form for another route (current and legacy), another set of required inputs, or another kind of body.
- The path follows the base URL, so it does not repeat what the base URL holds. List a path parameter only to give its type or values.
- Where an input may go in several places, "in" lists them, and may then include "body" for a top-level field. Credentials are no parameters.
- An input is required only where the docs say so without a condition or a default, and their examples do not leave it out. Give nested fields, with their own required lists, as far as the passages describe them.
- Where the docs or their examples show several types for a value, such as an id as text and as a number, allow each. Give an enum only where the list is closed, and add any value that an example uses.`;

/** `files[n]` and `filter[name]` may be written in pieces. */
const isNamed = (passages: readonly Excerpt[], given: string): boolean =>
  given.split(/[[\].]/).every((piece) => passages.some((each) => each.holds(piece)));

function parameterOf(written: WrittenForm["parameters"][number], passages: Excerpt): Parameter | string {
  const place = written.in.find((each) => each !== "body");
  if (!place) return `the field "${written.name}" belongs under "body".`;
  const alsoIn = written.in.filter((each) => each !== place);
  return {
    name: written.name,
    in: place,
    ...(alsoIn.length > 0 && { alsoIn }),
    required: written.required || place === "path",
    schema: supported(written.schema, passages),
  };
}

/** A form need not list its path's parameters, but one that holds a file's path must be known to take slashes. */
function withSlashes(path: string, parameters: Parameter[]): Parameter[] {
  const names = [...path.matchAll(/\{([^{}]+)\}/g)].map((found) => found[1] as string);
  const spanning = names.filter((each) => showsSlashes({ name: each }, {}));
  const listed = (wanted: string) => parameters.find((each) => each.in === "path" && each.name === wanted);
  return [
    ...parameters.filter((each) => each.in !== "path" || !spanning.includes(each.name)),
    ...spanning.map(
      (each): Parameter => ({ name: each, in: "path", required: true, schema: {}, ...listed(each), slashes: true }),
    ),
  ];
}

/** The citation check of a form. `general` may give what the operation's own passages take for granted. */
export function checkForm(
  written: WrittenForm,
  passages: Excerpt,
  general: Excerpt,
  ways: readonly Way[],
): CitedForm | string {
  const { method, path, quote, server, access, body, complete } = written;
  const fault = (reason: string): string => `${method} ${path}: ${reason}`;
  const citation = passages.cite(quote);
  if (!citation) return fault(`the quote "${excerpt(quote, 80)}" is not in the passages.`);
  const names = [
    ...literalsOf(path),
    ...literalsOf(server ?? ""),
    ...written.parameters.flatMap((each) => [...(each.in[0] === "path" ? [] : [each.name]), ...fieldsOf(each.schema)]),
    ...fieldsOf(body?.schema ?? {}),
  ];
  const invented = names.find((each) => !isNamed([passages, general], each));
  if (invented !== undefined) return fault(`"${invented}" is not in the passages.`);
  const stray = access?.ways.find((id) => !ways.some((way) => way.id === id));
  if (stray !== undefined) return fault(`there is no way "${stray}".`);
  const parameters = written.parameters.map((each) => parameterOf(each, passages));
  const misplaced = parameters.find((each) => typeof each === "string");
  if (misplaced) return fault(misplaced);
  const schema = supported(body?.schema ?? {}, passages);
  return {
    method,
    path,
    ...(server && { servers: [{ url: server }] }),
    access: access ? { ways: access.ways, optional: access.optional || access.ways.length === 0 } : null,
    parameters: withSlashes(
      path,
      parameters.filter((each) => typeof each !== "string"),
    ),
    bodies: (body?.mediaTypes ?? []).map((mediaType) => ({ mediaType, schema })),
    bodyRequired: body?.required ?? false,
    complete,
    source: "author",
    confirmedBy: null,
    citations: [citation],
  };
}
