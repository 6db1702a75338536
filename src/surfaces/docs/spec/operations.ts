import type { Form, JsonSchema, Parameter } from "../../../records/form.js";
import { isObject } from "../../../util/objects.js";
import { type Node, nodeOf, textOf } from "./document.js";
import { examplesIn } from "./examples.js";
import { type Field, responseFields } from "./fields.js";
import { type Inputs, readInputs, type SpecContext } from "./inputs.js";
import type { Security } from "./security.js";
import { type DescribedServer, serversIn } from "./servers.js";

const METHOD = /^(?:get|put|post|delete|options|head|patch|trace|query)$/;
const MOST_RESPONSE_FIELDS = 24;
/** OpenAPI says that these are no parameters. */
const IGNORED_HEADER = /^(?:accept|content-type|authorization)$/i;

export interface Response {
  status: string;
  description: string;
  fields: Field[];
  headers: string[];
  /** It has an example, or a media type that says what it is, as that of a file does. */
  isShown: boolean;
  schema?: JsonSchema;
}

/** An operation, read and not yet written. */
export interface Described {
  /** The method and the key under `paths`. */
  method: string;
  path: string;
  operation: Node;
  form: Form;
  inputs: Inputs;
  servers: DescribedServer[];
  security: string;
  responses: Response[];
}

type OpenedSpec = Pick<SpecContext, "root" | "resolver" | "schemas">;

export const isError = ({ status }: Response): boolean => /^[45d]/.test(status);

function responsesOf({ resolver, schemas, operation }: SpecContext): Response[] {
  return Object.entries(resolver.node(operation?.responses) ?? {}).flatMap(([status, value]) => {
    if (!/^(?:[1-5][\dXx]{2}|default)$/.test(status)) return [];
    const response = resolver.node(value) ?? {};
    const types = Object.entries(nodeOf(response.content));
    const schema =
      response.schema ?? resolver.node((types.find(([type]) => type.includes("json")) ?? types[0])?.[1])?.schema;
    return {
      status,
      description: textOf(response.description) || textOf(response.summary),
      fields: responseFields(resolver, schema, /^[45d]/.test(status) ? "error" : "result").slice(
        0,
        MOST_RESPONSE_FIELDS,
      ),
      headers: Object.keys(nodeOf(response.headers)),
      isShown:
        Object.keys(nodeOf(response.examples)).length > 0 ||
        types.some(([type, media]) => !/json|xml|\*\/\*/.test(type) || examplesIn(resolver, nodeOf(media)).length > 0),
      ...(isObject(schema) && { schema: schemas.convert(schema).schema }),
    };
  });
}

/** Where no scheme secures an operation, a required `Authorization` is all that says so. Any value will do. */
function enforced(parameter: Parameter, access: Form["access"]): Parameter[] {
  const { name, in: place, required } = parameter;
  if (place !== "header" || !IGNORED_HEADER.test(name)) return [parameter];
  return required && /^authorization$/i.test(name) && !access?.ways.length ? [{ ...parameter, schema: {} }] : [];
}

function describe(source: SpecContext, security: Security, url: string | undefined): Described {
  const { root, method, path, item, operation = {} } = source;
  const inputs = readInputs(source);
  const { key, parameters, bodies, bodyRequired, complete } = inputs;
  const own = serversIn(operation.servers, url);
  const servers = own.length > 0 ? own : serversIn(item.servers, url);
  const { access, text } = security.read(operation.security ?? root.security);
  const form: Form = {
    method,
    path: key.path,
    ...(servers.length > 0 && { servers: servers.map(({ server }) => server) }),
    access,
    parameters: parameters.flatMap((parameter) => enforced(parameter, access)),
    bodies,
    bodyRequired,
    complete,
  };
  return {
    method,
    path: path.replace(/\s+/g, ""),
    operation,
    form,
    inputs,
    servers,
    security: text,
    responses: responsesOf(source),
  };
}

/** Every operation of a description. It is `partial` where some paths lie in a file that was not read. */
export function readOperations(
  reading: OpenedSpec,
  security: Security,
  url: string | undefined,
): { operations: Described[]; partial: boolean } {
  const { root, resolver } = reading;
  const paths = resolver.node(root.paths ?? {});
  const items = Object.entries(paths ?? {}).filter(([path, value]) => path.startsWith("/") && isObject(value));
  const operations = items.flatMap(([path, value]) => {
    const item = { ...resolver.node(value), ...nodeOf(value) };
    const methods = [
      ...Object.entries(item).filter(([method]) => METHOD.test(method)),
      ...Object.entries(nodeOf(item.additionalOperations)).filter(([method]) => /^[\w-]+$/.test(method)),
    ];
    return methods.flatMap(([method, operation]) =>
      isObject(operation)
        ? describe(
            { ...reading, method: method.toUpperCase(), path, item, operation: resolver.node(operation) },
            security,
            url,
          )
        : [],
    );
  });
  return { operations, partial: !paths || items.some(([, value]) => !resolver.node(value)) };
}
