import { excerpt } from "../../../util/text.js";
import { listOf, type Node, nodeOf, textOf } from "./document.js";
import { code, type Field, fieldLine, note, responseFields } from "./fields.js";
import { ELSEWHERE } from "./rendering.js";
import type { Resolver } from "./resolver.js";
import { securityLine } from "./security.js";

const MOST_OPTIONAL_FIELDS = 50;
const MOST_RESPONSE_FIELDS = 24;
const PLACES: Record<string, string> = {
  path: "path",
  query: "query",
  header: "header",
  cookie: "cookie",
  formData: "body",
};

export interface Source {
  root: Node;
  resolver: Resolver;
  method: string;
  path: string;
  /** The path item, whose parameters and servers the operation inherits. */
  item: Node;
  operation: Node;
}

/** A server's URL with its variables at their defaults. */
export function serverUrl(server: unknown): string {
  const { url, variables } = nodeOf(server);
  return textOf(url).replace(
    /\{([^{}]*)\}/g,
    (all, name: string) => textOf(nodeOf(nodeOf(variables)[name]).default) || all,
  );
}

function media(content: unknown): [type: string, schema: unknown] {
  const types = Object.entries(nodeOf(content));
  const [type = "", value] = types.find(([name]) => name.includes("json")) ?? types[0] ?? [];
  return [type, nodeOf(value).schema];
}

function bodyFields(resolver: Resolver, schema: unknown): Field[] {
  const { properties, required } = resolver.shape(schema);
  let optional = 0;
  return [...new Set([...properties.keys(), ...required])]
    .filter((name) => required.has(name) || ++optional <= MOST_OPTIONAL_FIELDS)
    .map((name) => ({
      name,
      place: "body",
      required: required.has(name),
      keywords: resolver.shape(properties.get(name)).keywords,
    }))
    .filter(({ keywords }) => keywords.readOnly !== true);
}

function parameterLines({ resolver, item, operation }: Source): string[] {
  const given = [...listOf(item.parameters), ...listOf(operation.parameters)].map((each) => resolver.node(each));
  const declared = given.filter((each) => each !== undefined);
  const parameters = [...new Map(declared.map((each) => [`${textOf(each.in)} ${textOf(each.name)}`, each])).values()];
  const fields = parameters.flatMap((each) => {
    if (!Object.hasOwn(PLACES, textOf(each.in))) return [];
    const keywords = { ...resolver.shape(each.schema ?? media(each.content)[1]).keywords, ...each };
    return {
      name: textOf(each.name),
      place: PLACES[textOf(each.in)] as string,
      required: each.required === true,
      keywords,
    };
  });
  const body = operation.requestBody ? resolver.node(operation.requestBody) : {};
  const [type, schema = parameters.find((each) => each.in === "body")?.schema] = media(body?.content);
  const lines = [...fields, ...bodyFields(resolver, schema)].map(fieldLine);
  const isPartial = declared.length < given.length || !body || resolver.shape(schema).partial;
  return [
    ...(type ? [`Body: ${code(type)}${note(body?.description)}`] : []),
    ...(lines.length > 0 ? ["Parameters:", ...lines, ""] : []),
    ...(isPartial ? [ELSEWHERE.parameters, ""] : []),
  ];
}

function responseLines({ resolver, operation }: Source, errors: Field[]): string[] {
  const lines = Object.entries(nodeOf(operation.responses)).flatMap(([status, value]) => {
    if (!/^(?:[1-5][\dXx]{2}|default)$/.test(status)) return [];
    const response = resolver.node(value) ?? {};
    const place = /^[45d]/.test(status) ? "error" : "result";
    const fields = responseFields(resolver, response.schema ?? media(response.content)[1], place).slice(
      0,
      MOST_RESPONSE_FIELDS,
    );
    if (place === "error") errors.push(...fields);
    const names = { fields: fields.map(({ name }) => name), headers: Object.keys(nodeOf(response.headers)) };
    const lists = Object.entries(names).flatMap(([label, list]) =>
      list.length > 0 ? `${label} ${list.map(code).join(" ")}` : [],
    );
    return `- ${status}${lists.length > 0 ? ` (${lists.join(", ")})` : ""}${note(response.description, 300)}`;
  });
  return lines.length > 0 ? ["Responses:", ...lines, ""] : [];
}

/** One operation as Markdown, and the fields of its error bodies. */
export function renderOperation(source: Source): { text: string; errors: Field[] } {
  const { method, path, item, operation } = source;
  const summary = excerpt(textOf(operation.summary), 300);
  const description = textOf(operation.description).trim();
  const [server] = listOf(operation.servers ?? item.servers);
  const errors: Field[] = [];
  const lines = [
    `## ${method.toUpperCase()} ${path.replace(/\s+/g, "")}`,
    "",
    ...(summary ? [`Summary: ${summary}`] : []),
    ...(textOf(operation.operationId) ? [`Operation ID: ${code(operation.operationId)}`] : []),
    ...(operation.deprecated === true ? ["Deprecated."] : []),
    ...(server ? [`Server: ${code(serverUrl(server))}`] : []),
    ...securityLine(source.root, source.resolver, operation),
    "",
    // Quoted, so that nothing in a description can pass for structure.
    ...(description && description !== summary
      ? [...description.split(/\r\n|[\n\r\u2028\u2029]/).map((line) => `> ${line}`.trimEnd()), ""]
      : []),
    ...parameterLines(source),
    ...responseLines(source, errors),
  ];
  return {
    text: lines
      .join("\n")
      .replace(/\n{3,}/g, "\n\n")
      .trimEnd(),
    errors,
  };
}
