import type { Form, JsonSchema, Parameter } from "../../records/form.js";
import { type Node, nodeOf, textOf } from "../../surfaces/docs/spec/document.js";
import { Names } from "../../surfaces/docs/spec/names.js";
import { showsSlashes } from "../../surfaces/docs/spec/path-key.js";
import { isObject } from "../../util/objects.js";

/** Gives a schema the references of the exported document. */
export type Linker = (schema: JsonSchema) => JsonSchema;

const STYLES: Record<Parameter["in"], string[]> = {
  path: ["simple", "label", "matrix"],
  query: ["form", "spaceDelimited", "pipeDelimited", "deepObject"],
  querystring: [],
  header: ["simple"],
  cookie: ["form"],
};

function parameterOf(parameter: Parameter, link: Linker): Node {
  const { name, in: place, alsoIn = [], style, explode, slashes } = parameter;
  const schema = link(parameter.schema);
  const mediaType = parameter.mediaType ?? (place === "querystring" ? "application/x-www-form-urlencoded" : undefined);
  const said = textOf(nodeOf(schema).description);
  const description = slashes && !showsSlashes({}, nodeOf(schema)) ? `May contain slashes. ${said}`.trim() : said;
  return {
    name,
    in: place,
    ...(description && { description }),
    // One that may be sent elsewhere need not be sent here.
    required: place === "path" || (parameter.required && alsoIn.length === 0),
    ...(mediaType
      ? { content: { [mediaType]: { schema } } }
      : {
          schema,
          ...(style && STYLES[place].includes(style) && { style }),
          ...(explode !== undefined && { explode }),
        }),
    ...(alsoIn.length > 0 && { "x-doclift-also-in": alsoIn, "x-doclift-required": parameter.required }),
  };
}

function parametersOf({ path, parameters, complete }: Form, link: Linker): Node[] {
  const variables = [...path.matchAll(/\{([^{}]+)\}/g)].map(([, name = ""]) => name);
  const implied: Parameter[] = [
    ...variables.map((name) => ({ name, in: "path" as const, required: true, schema: {} })),
    ...parameters.flatMap(({ name, schema, alsoIn = [] }) =>
      alsoIn.flatMap((place) =>
        place === "body" || place === "path" ? [] : { name, in: place, required: false, schema },
      ),
    ),
  ];
  const listed = new Map<string, Parameter>();
  for (const each of [...parameters, ...implied]) {
    const key = `${each.in} ${each.name}`;
    if (!listed.has(key) && (each.in !== "path" || variables.includes(each.name))) listed.set(key, each);
  }
  const all = [...listed.values()];
  if (!complete.query && !all.some((each) => each.in === "querystring")) {
    const names = new Names();
    for (const { name } of all) names.take(name);
    const description = "The docs may not list every query parameter.";
    const schema = { type: "object", additionalProperties: true, description };
    all.push({ name: names.take("others"), in: "query", required: false, schema, style: "form", explode: true });
  }
  return all.map((each) => parameterOf(each, link));
}

function bodyOf({ bodies, bodyRequired, parameters, complete }: Form, link: Linker): Node {
  const isOpen = !complete.body || parameters.some(({ alsoIn }) => alsoIn?.includes("body"));
  const content = new Map<string, JsonSchema>();
  for (const { mediaType, schema } of bodies) {
    const own = link(schema);
    const opened = isOpen && isObject(own) && own.type !== "array" ? { additionalProperties: true, ...own } : own;
    const earlier = content.get(mediaType);
    content.set(mediaType, earlier === undefined ? opened : { anyOf: [earlier, opened] });
  }
  return {
    required: bodyRequired,
    content: Object.fromEntries([...content].map(([type, schema]) => [type, { schema }])),
  };
}

/** A form's `parameters` and `requestBody`. */
export function exportInputs(form: Form, link: Linker): Node {
  const parameters = parametersOf(form, link);
  return {
    ...(parameters.length > 0 && { parameters }),
    ...(form.bodies.length > 0 && { requestBody: bodyOf(form, link) }),
  };
}
