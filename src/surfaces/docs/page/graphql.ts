import type { DefinitionNode, IntrospectionQuery } from "graphql";
import { parse } from "graphql/language/parser.js";
import { buildClientSchema } from "graphql/utilities/buildClientSchema.js";
import { printSchema } from "graphql/utilities/printSchema.js";

/** The SDL of a saved answer to an introspection query; undefined where the text is none. */
export function sdlOfIntrospection(text: string): string | undefined {
  if (!/^\s*\{\s*("data"\s*:\s*\{\s*)?"__schema"/.test(text)) return undefined;
  const answer = JSON.parse(text) as IntrospectionQuery & { data?: IntrospectionQuery };
  return `${printSchema(buildClientSchema(answer.data ?? answer, { assumeValid: true }))}\n`;
}

function definitionsOf(sdl: string): readonly DefinitionNode[] {
  try {
    return parse(sdl, { noLocation: true }).definitions;
  } catch {
    return [];
  }
}

/** How many operations a schema offers. A root type may not be empty, so stubs hold a field such as `_empty`. */
export function countRootFields(sdl: string): number {
  const definitions = definitionsOf(sdl);
  const named = definitions.flatMap((each) => ("operationTypes" in each && each.operationTypes) || []);
  const roots = ["Query", "Mutation", "Subscription", ...named.map(({ type }) => type.name.value)];
  return definitions
    .flatMap((each) => ("fields" in each && roots.includes(each.name.value) ? [...(each.fields ?? [])] : []))
    .filter(({ name }) => !name.value.startsWith("_")).length;
}
