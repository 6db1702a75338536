// What an operation takes: its parameters and its bodies.
import type { Form, JsonSchema, Parameter } from "../../../records/form.js";
import { isObject } from "../../../util/objects.js";
import { bodyOfParameters, isClosed } from "./bodies.js";
import { listOf, type Node, nodeOf, textOf } from "./document.js";
import { type Example, requestExamples } from "./examples.js";
import { annotationsOf, hasDefault } from "./keywords.js";
import { type PathKey, type PathVariable, readPathKey, showsSlashes } from "./path-key.js";
import type { Resolver } from "./resolver.js";
import type { Schemas } from "./schemas.js";

export interface SpecContext {
  root: Node;
  resolver: Resolver;
  schemas: Schemas;
  method: string;
  /** The key under `paths`. */
  path: string;
  /** The path item, whose parameters and servers the operation inherits. */
  item: Node;
  /** Undefined where it lies in a file that was not read. */
  operation: Node | undefined;
}

export interface Inputs extends Pick<Form, "parameters" | "bodies" | "bodyRequired" | "complete"> {
  key: PathKey;
  bodyDescription: string;
  examples: Example[];
  /** A `$ref` among them leads nowhere. */
  partial: boolean;
}

const PLACES = ["path", "query", "querystring", "header", "cookie"] as const;
const COLLECTIONS = new Map<unknown, Pick<Parameter, "style" | "explode">>([
  ["csv", { style: "form", explode: false }],
  ["multi", { style: "form", explode: true }],
  ["ssv", { style: "spaceDelimited", explode: false }],
  ["pipes", { style: "pipeDelimited", explode: false }],
]);

const bareType = (mediaType: unknown): string => textOf(mediaType).split(";", 1)[0]?.trim().toLowerCase() || "*/*";

/** In OpenAPI 2 a parameter is its own schema. */
const schemaOf = (parameter: Node, resolver: Resolver): unknown =>
  parameter.schema ?? resolver.node(Object.values(nodeOf(parameter.content))[0])?.schema ?? parameter;

class InputReader {
  partial = false;
  readonly #resolver: Resolver;
  readonly #schemas: Schemas;

  constructor({ resolver, schemas }: SpecContext) {
    this.#resolver = resolver;
    this.#schemas = schemas;
  }

  node(value: unknown): Node {
    const node = this.#resolver.node(value);
    this.partial ||= !node && isObject(value);
    return node ?? {};
  }

  #schema(schema: unknown, optional?: string[]): JsonSchema {
    const converted = this.#schemas.convert(schema, optional);
    this.partial ||= converted.partial;
    return converted.schema;
  }

  #serialising(declared: Node, keywords: Node): Pick<Parameter, "style" | "explode" | "mediaType"> {
    const [mediaType] = Object.keys(nodeOf(declared.content));
    if (mediaType !== undefined) return { mediaType: bareType(mediaType) };
    if (declared.in === "query" && COLLECTIONS.has(declared.collectionFormat)) {
      return COLLECTIONS.get(declared.collectionFormat) ?? {};
    }
    const hasFields = [keywords.type].flat().includes("object") || isObject(keywords.properties);
    const style = textOf(declared.style) || (hasFields && declared.in === "query" ? "form" : "");
    const explode =
      typeof declared.explode === "boolean" ? declared.explode : (hasFields && style === "form") || undefined;
    return { ...(style && { style }), ...(explode !== undefined && { explode }) };
  }

  parameter(declared: Node, place: Parameter["in"], variable?: PathVariable): Parameter {
    const given = schemaOf(declared, this.#resolver);
    const { keywords } = this.#resolver.shape(given);
    const examples = Object.values(nodeOf(declared.examples)).map((each) => {
      const { value, dataValue } = this.#resolver.node(each) ?? {};
      return value ?? dataValue;
    });
    const said = annotationsOf({ ...declared, examples });
    const schema = { ...(variable?.pattern && { pattern: variable.pattern }), ...nodeOf(this.#schema(given)), ...said };
    const slashes =
      variable && (variable.slashes || showsSlashes(declared, { ...keywords, ...annotationsOf(keywords), ...said }));
    return {
      name: variable?.name ?? textOf(declared.name),
      in: place,
      // What has a default can be left out, whatever the description says.
      required: place === "path" || (declared.required === true && !hasDefault({ ...keywords, ...said })),
      schema,
      ...this.#serialising(declared, keywords),
      ...(slashes && { slashes: true }),
    };
  }

  body(mediaType: string, schema: unknown): Form["bodies"][number] {
    const { required, properties } = this.#resolver.shape(schema);
    const optional = [...required].filter((name) => hasDefault(this.#resolver.shape(properties.get(name)).keywords));
    return { mediaType: bareType(mediaType), schema: this.#schema(schema, optional) };
  }
}

function parametersOf(reader: InputReader, declared: Node[], { variables, query }: PathKey): Parameter[] {
  const inPath = [...new Map(variables.map((variable) => [variable.name, variable])).values()].map((variable) => {
    const names = [variable.name, variable.written];
    const own = declared.find((each) => each.in === "path" && names.includes(textOf(each.name)));
    return reader.parameter(own ?? {}, "path", variable);
  });
  const others = declared.flatMap((each) => {
    const place = PLACES.find((name) => name === each.in);
    return place && place !== "path" && textOf(each.name) ? reader.parameter(each, place) : [];
  });
  for (const [name, value] of query) {
    const own = others.find((each) => each.in === "query" && each.name === name);
    const schema = value === undefined ? (own?.schema ?? {}) : { ...annotationsOf(nodeOf(own?.schema)), enum: [value] };
    if (!own) others.push({ name, in: "query", required: true, schema });
    else if (value !== undefined) Object.assign(own, { required: true, schema });
  }
  return [...inPath, ...others];
}

export function readInputs(source: SpecContext): Inputs {
  const { root, resolver, item, operation = {} } = source;
  const reader = new InputReader(source);
  const given = [...listOf(item.parameters), ...listOf(operation.parameters)].map((each) => reader.node(each));
  const keyOf = ({ in: place, name }: Node): string =>
    `${textOf(place)} ${place === "header" ? textOf(name).toLowerCase() : textOf(name)}`;
  const declared = [...new Map(given.map((each) => [keyOf(each), each])).values()];
  const key = readPathKey(
    source.path,
    declared.flatMap((each) => (each.in === "path" ? textOf(each.name) : [])),
  );
  const parameters = parametersOf(reader, declared, key);
  const body = operation.requestBody
    ? reader.node(operation.requestBody)
    : bodyOfParameters(declared, listOf(operation.consumes ?? root.consumes).map(bareType));
  const content = Object.entries(nodeOf(body.content)).map(
    ([type, media]) => [type, reader.node(media).schema] as const,
  );
  const bodies = content.map(([type, schema]) => reader.body(type, schema));
  const partial = reader.partial || !source.operation;
  // The fields of an exploded object are query parameters, so an open one allows any.
  const isOpen = (each: Node): boolean => {
    const schema = schemaOf(each, resolver);
    const isExploded =
      each.in === "query" && !each.content && (each.style ?? "form") === "form" && each.explode !== false;
    return isExploded && resolver.shape(schema).keywords.type === "object" && !isClosed(resolver, schema);
  };
  return {
    key,
    parameters,
    bodies,
    bodyRequired: body.required === true && bodies.length > 0,
    bodyDescription: textOf(body.description),
    examples: requestExamples(
      resolver,
      operation,
      Object.values(nodeOf(body.content)).map((media) => reader.node(media)),
    ),
    complete: {
      query: !partial && !declared.some(isOpen),
      body: !partial && content.length > 0 && content.every(([, schema]) => isClosed(resolver, schema)),
    },
    partial,
  };
}
