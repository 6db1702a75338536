import type { DocumentNode, SelectionSetNode, ValueNode } from "graphql";
import { parse } from "graphql/language/parser.js";
import { isObject } from "../../util/objects.js";
import { parseAddress } from "./address.js";
import { endOfBrackets, parseJson } from "./json-text.js";
import { type ParsedRequest, pairsOf } from "./parsed.js";
import { UNSEEN } from "./placeholder.js";

/** A name written without quotes, as the value of an enum is. */
export class Word {
  constructor(readonly text: string) {}
}

/** A value that came through a variable, where JSON writes an enum's value as a string. */
export class Passed {
  constructor(readonly value: unknown) {}
}

/** One root field of a GraphQL operation. */
export interface GraphqlCall {
  method: string;
  path: string;
  given: Record<string, unknown>;
}

const DEFINITION =
  /\b(?:query|mutation|subscription)\b\s{0,40}\w{0,80}\s{0,40}(?:\((?:"[^"\n]*"|[^()"])*\)\s*)?\{|\bfragment \w+ on \w+\s*\{|(?<=(?:^|[\n`:])\s{0,40})\{/g;
const LOOSE = /(?<!\\)"(?:[^"\\\n]|\\.)*"|(<[\w .-]{1,60}>|\$\{\w+\}|\{\{\w+\}\}|(?<=: ?)\{\w+\})|(\.\.\.|…)(?=\s*\})/g;

/** Placeholders become strings, and "..." for the fields to return becomes a field. */
function documentOf(source: string): DocumentNode | undefined {
  const strict = source.replace(LOOSE, (token, bare, dots) => (bare ? JSON.stringify(bare) : dots ? "id" : token));
  try {
    return parse(strict, { noLocation: true, maxTokens: 2000 });
  } catch {
    return undefined;
  }
}

function argumentValue(node: ValueNode, variables: Map<string, unknown>): unknown {
  switch (node.kind) {
    case "Variable":
      return variables.has(node.name.value) ? variables.get(node.name.value) : new Passed(UNSEEN);
    case "IntValue":
    case "FloatValue":
      return Number(node.value);
    case "EnumValue":
      return new Word(node.value);
    case "ListValue":
      return node.values.map((each) => argumentValue(each, variables) ?? null);
    case "ObjectValue":
      return argumentsOf(node.fields, variables);
    default:
      return "value" in node ? node.value : null;
  }
}

function argumentsOf(
  nodes: readonly { name: { value: string }; value: ValueNode }[],
  variables: Map<string, unknown>,
): Record<string, unknown> {
  const entries = nodes.map(({ name, value }) => [name.value, argumentValue(value, variables)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function callsOf(source: string, values: unknown): GraphqlCall[] {
  return (documentOf(source)?.definitions ?? []).flatMap((definition) => {
    if (definition.kind !== "OperationDefinition") return [];
    const variables = new Map<string, unknown>();
    for (const { variable, defaultValue } of definition.variableDefinitions ?? []) {
      // Where the answer gives values, a variable that has none is left out. Otherwise it is a placeholder.
      if (defaultValue || isObject(values))
        variables.set(variable.name.value, defaultValue && argumentValue(defaultValue, variables));
    }
    for (const [name, value] of Object.entries(isObject(values) ? values : {})) variables.set(name, new Passed(value));
    const roots = ({ selections }: SelectionSetNode): GraphqlCall[] =>
      selections.flatMap((field) => {
        if (field.kind === "InlineFragment") return roots(field.selectionSet);
        if (field.kind !== "Field" || field.name.value === "__typename") return [];
        const given = argumentsOf(field.arguments ?? [], variables);
        return [{ method: definition.operation, path: field.name.value, given }];
      });
    return roots(definition.selectionSet);
  });
}

function posted(payload: unknown): GraphqlCall[] {
  if (!isObject(payload) || typeof payload.query !== "string") return [];
  const { query, variables } = payload;
  return callsOf(query, typeof variables === "string" ? parseJson(variables) : variables);
}

/** The root fields that an HTTP request asks for, in its body or its query. */
export function callsSent({ url, queryText, content, headers }: ParsedRequest): GraphqlCall[] {
  if (content?.kind !== "text") return posted(Object.fromEntries(pairsOf(`${parseAddress(url).query}&${queryText}`)));
  if (/application\/graphql\b/i.test(headers.get("content-type") ?? "")) return callsOf(content.text, undefined);
  // Docs break the query over lines inside its string.
  return posted(parseJson(content.text.replace(/\s*\n\s*/g, " ")) ?? Object.fromEntries(pairsOf(content.text)));
}

/** The root fields of the operations that stand in a text, with the variables of any JSON beside them. */
export function callsWritten(text: string): GraphqlCall[] {
  const sources: string[] = [];
  let variables: unknown;
  let end = 0;
  for (const { 0: opening, index } of text.matchAll(DEFINITION)) {
    if (index < end) continue;
    end = endOfBrackets(text, index + opening.length - 1);
    const source = text.slice(index, end);
    const json = /^\{\s*["}]/.test(source) ? parseJson(source) : undefined;
    if (!isObject(json)) sources.push(source);
    else if (sources.length === 0 && typeof json.query === "string") return posted(json);
    else variables = isObject(json.variables) ? json.variables : json;
  }
  return callsOf(sources.join("\n"), variables);
}
