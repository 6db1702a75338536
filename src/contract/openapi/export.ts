import { type Account, isConfirmed, type Operation } from "../../records/contract.js";
import type { Definitions, Form, Server } from "../../records/form.js";
import type { Node } from "../../surfaces/docs/spec/document.js";
import { Names, safeName } from "../../surfaces/docs/spec/names.js";
import { withReferences } from "../../surfaces/docs/spec/subschemas.js";
import { hashOf } from "../../util/hash.js";
import { shapeOf } from "../paths.js";
import { exportInputs, type Linker } from "./export-inputs.js";
import { exportSecurity, UNCONFIRMED } from "./export-security.js";

const METHODS_OF_3_1 = /^(?:get|put|post|delete|options|head|patch|trace)$/;
const STATUS = /^(?:[1-5](?:\d\d|XX)|default)$/;

function serverOf({ url, variables = {} }: Server): Node {
  const declared = [...url.matchAll(/\{([^{}]+)\}/g)].map(([placeholder, name = ""]) => {
    const { values = [], default: usual = values[0] ?? placeholder } = Object.hasOwn(variables, name)
      ? (variables[name] ?? {})
      : {};
    return [name, { default: usual, ...(values.length > 0 && { enum: [...new Set([usual, ...values])] }) }];
  });
  return { url: url || "/", ...(declared.length > 0 && { variables: Object.fromEntries(declared) }) };
}

/** The definitions that the linked schemas reach, and only those. */
function linking(definitions: Definitions): { link: Linker; schemas: () => Node } {
  const [names, reached] = [new Names(), new Map<string, string>()];
  const link: Linker = (schema) =>
    withReferences(schema, (name) => {
      if (!reached.has(name)) reached.set(name, names.take(safeName(name)));
      return `#/components/schemas/${reached.get(name)}`;
    });
  const schemas = (): Node => {
    const entries = [];
    // Linking one may reach more.
    for (const [name, key] of reached)
      entries.push([key, link((Object.hasOwn(definitions, name) ? definitions[name] : {}) ?? {})]);
    return Object.fromEntries(entries);
  };
  return { link, schemas };
}

function responsesOf({ responses }: Operation, link: Linker): Node {
  const entries = responses.flatMap(({ status, description, schema }) => {
    const key = status.replaceAll("x", "X");
    const content = schema === undefined ? {} : { content: { "*/*": { schema: link(schema) } } };
    return STATUS.test(key) ? [[key, { description, ...content }]] : [];
  });
  return entries.length > 0 ? { responses: Object.fromEntries(entries) } : {};
}

/** All that is known of an operation that is listed and was not read. */
const unreadForm = ({ method, path }: Operation): Form => ({
  method,
  path,
  access: null,
  parameters: [],
  bodies: [],
  bodyRequired: false,
  complete: { query: false, body: false },
});

interface Placed {
  form: Form;
  fields: Node;
}

/** OpenAPI has one key for each shape of path, and one operation for each method there. A further one gets a fragment. */
function pathsOf(operations: Placed[]): Node {
  const items = new Map<string, { path: string; key: string; methods: Map<string, Node> }[]>();
  for (const { form, fields } of operations) {
    const path = form.path.replace(/^\/?/, "/");
    const alike = items.get(shapeOf(path)) ?? [];
    const free = alike.find((each) => each.path === path && !each.methods.has(form.method));
    const item = free ?? { path, key: alike.length > 0 ? `${path}#${alike.length + 1}` : path, methods: new Map() };
    item.methods.set(form.method, fields);
    items.set(shapeOf(path), free ? alike : [...alike, item]);
  }
  const itemOf = (methods: Map<string, Node>): Node => {
    const isNamed = (method: string): boolean => METHODS_OF_3_1.test(method.toLowerCase()) || method === "QUERY";
    const others = [...methods].filter(([method]) => !isNamed(method));
    return {
      ...Object.fromEntries(
        [...methods].flatMap(([method, fields]) => (isNamed(method) ? [[method.toLowerCase(), fields]] : [])),
      ),
      ...(others.length > 0 && { additionalOperations: Object.fromEntries(others) }),
    };
  };
  return Object.fromEntries([...items.values()].flat().map(({ key, methods }) => [key, itemOf(methods)]));
}

/** A contract's REST operations as OpenAPI 3.1, or 3.2 where they need it. Each form is an operation of the document. */
export function toOpenapi(account: Account): object {
  const { link, schemas } = linking(account.definitions);
  const security = exportSecurity(account.ways);
  const names = new Names();
  const rest = account.operations.filter(({ protocol }) => protocol === "rest");
  const operations = rest.flatMap((operation) => {
    const { id, summaries, description, name, deprecated, doubt, forms } = operation;
    const placed = (form: Form, marks: Node): Placed => ({
      form,
      fields: {
        ...(summaries[0] && { summary: summaries[0] }),
        ...(description && { description }),
        ...(name && { operationId: names.take(name) }),
        ...(deprecated && { deprecated }),
        // A form without servers takes any, whatever the API's are.
        ...(form.servers && { servers: (form.servers.length > 0 ? form.servers : [{ url: "{base}" }]).map(serverOf) }),
        ...security.fieldsOf(form.access),
        ...exportInputs(form, link),
        ...responsesOf(operation, link),
        "x-doclift-operation": id,
        ...(doubt && { "x-doclift-doubt": doubt.detail }),
        ...marks,
      },
    });
    if (forms.length === 0) return [placed(unreadForm(operation), { ...UNCONFIRMED, "x-doclift-unread": true })];
    return forms.map((form) => placed(form, isConfirmed(form) ? {} : UNCONFIRMED));
  });
  const needs32 = operations.some(
    ({ form }) =>
      !METHODS_OF_3_1.test(form.method.toLowerCase()) || form.parameters.some((each) => each.in === "querystring"),
  );
  const servers = account.servers.map((server) => ({ ...serverOf(server), ...(!isConfirmed(server) && UNCONFIRMED) }));
  const content = {
    ...(servers.length > 0 && { servers }),
    paths: pathsOf(operations),
    components: { schemas: schemas(), securitySchemes: security.schemes },
    "x-doclift-complete": account.complete,
  };
  return {
    openapi: needs32 ? "3.2.0" : "3.1.0",
    info: { title: account.api, version: hashOf(content).slice(0, 16) },
    ...content,
  };
}
