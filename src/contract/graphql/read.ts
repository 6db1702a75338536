import type { DefinitionNode, FieldDefinitionNode, OperationDefinitionNode, TypeNode } from "graphql";
import { parse } from "graphql/language/parser.js";
import type { Account, CitedForm, Operation } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { JsonSchema } from "../../records/form.js";
import type { Citation } from "../../records/task.js";
import { groupBy } from "../../util/collections.js";
import type { Span } from "../../util/span.js";
import { blocksOf } from "../pages/blocks.js";
import { cite } from "../pages/citation.js";
import { idOf } from "../paths.js";
import { InputTypes, isRequired } from "./arguments.js";

interface Source {
  doc: Doc;
  offset: number;
  title: string;
  definitions: readonly DefinitionNode[];
}

/** One use of a root field in an example. */
interface Use {
  method: string;
  field: string;
  /** The example's heading, where the field is all that it asks for. */
  title: string;
  given: string[];
  required: string[];
  citation: Citation;
}

const STARTS = /^[ \t]{0,20}(?:query|mutation|subscription|schema|(?:extend )?type)\b[^\n]*[{(]|^\{\s*\w+\s*[({]/m;
const USUAL_ROOTS = [
  ["Query", "query"],
  ["Mutation", "mutation"],
  ["Subscription", "subscription"],
] as const;

function definitionsOf(text: string): readonly DefinitionNode[] {
  try {
    return parse(text).definitions;
  } catch {
    // Another language, or a query with parts left out.
    return [];
  }
}

function sourcesIn(doc: Doc): Source[] {
  if (doc.kind === "graphql") return [{ doc, offset: 0, title: "", definitions: definitionsOf(doc.text) }];
  return blocksOf(doc)
    .filter(({ kind, text }) => kind === "code" && STARTS.test(text.slice(0, 2000)))
    .map(({ start, text, headings }) => ({
      doc,
      offset: start,
      title: headings.at(-1) ?? "",
      definitions: definitionsOf(text),
    }));
}

function citeNode({ doc, offset }: Source, { loc }: { loc?: Span }): Citation {
  return cite(doc, { start: offset + (loc?.start ?? 0), end: offset + (loc?.end ?? 0) });
}

/** Only a whole schema confirms a form. One in a code block may be an excerpt or a sketch. */
function operationOf(
  method: string,
  path: string,
  schema: JsonSchema,
  citation: Citation,
  isWhole: boolean,
): Operation {
  const form: CitedForm = {
    method,
    path,
    access: null,
    parameters: [],
    bodies: [{ mediaType: "application/json", schema }],
    bodyRequired: typeof schema === "object" && "required" in schema,
    complete: { query: false, body: isWhole },
    source: isWhole ? "spec" : "rules",
    confirmedBy: isWhole ? "spec" : null,
    citations: [citation],
  };
  return {
    id: idOf(method, path),
    protocol: "graphql",
    method,
    path,
    source: "spec",
    summaries: [],
    description: "",
    deprecated: false,
    incidental: !isWhole,
    forms: [form],
    responses: [],
    listing: citation,
  };
}

/** The usual names of a scalar that may hold any value. */
const ANYTHING = /^(?:aws|generic)?(?:jsonb?(?:object|string)?|any|scalar)$/i;

/** The outline of what a field returns: its type's name, and whether there are several. */
function resultOf(type: TypeNode): JsonSchema {
  if (type.kind === "NonNullType") return resultOf(type.type);
  if (type.kind === "ListType") return { type: "array", items: resultOf(type.type) };
  return ANYTHING.test(type.name.value) ? {} : { title: type.name.value };
}

function fromField(source: Source, method: string, field: FieldDefinitionNode, types: InputTypes): Operation {
  const description = field.description?.value ?? "";
  const citation = citeNode(source, field);
  const schema = types.objectOf(field.arguments ?? []);
  return {
    ...operationOf(method, field.name.value, schema, citation, source.doc.kind === "graphql"),
    summaries: description ? [description] : [],
    description,
    deprecated: field.directives?.some(({ name }) => name.value === "deprecated") ?? false,
    responses: [{ status: "data", description: "", schema: resultOf(field.type) }],
  };
}

function rootFields(sources: Source[], types: InputTypes): Operation[] {
  const named = (kind: string): (readonly [string, string])[] =>
    sources
      .flatMap(({ definitions }) => definitions)
      .flatMap((each) => (each.kind === kind && "operationTypes" in each && each.operationTypes) || [])
      .map(({ type, operation }) => [type.name.value, operation]);
  const declared = named("SchemaDefinition");
  const roots = new Map([...(declared.length > 0 ? declared : USUAL_ROOTS), ...named("SchemaExtension")]);
  return sources.flatMap((source) =>
    source.definitions.flatMap((type) => {
      if (type.kind !== "ObjectTypeDefinition" && type.kind !== "ObjectTypeExtension") return [];
      const method = roots.get(type.name.value);
      if (!method) return [];
      return (type.fields ?? []).map((field) => fromField(source, method, field, types));
    }),
  );
}

/** An example marks an argument as required only by giving it a variable that may not be null. */
function usesIn(source: Source, example: OperationDefinitionNode): Use[] {
  const { selections } = example.selectionSet;
  const needed = (example.variableDefinitions ?? []).filter(isRequired).map(({ variable }) => variable.name.value);
  return selections.flatMap((field) => {
    if (field.kind !== "Field" || field.name.value.startsWith("__")) return [];
    const given = field.arguments ?? [];
    return {
      method: example.operation,
      field: field.name.value,
      title: selections.length === 1 ? source.title : "",
      given: given.map(({ name }) => name.value),
      required: given
        .filter(({ value }) => value.kind === "Variable" && needed.includes(value.name.value))
        .map(({ name }) => name.value),
      citation: citeNode(source, example),
    };
  });
}

/** A field requires only what all its examples do. */
function fromUses(uses: Use[]): Operation {
  const { method, field, citation, ...first } = uses.find(({ title }) => title !== "") ?? (uses[0] as Use);
  const required = [...new Set(first.required)].filter((name) => uses.every((use) => use.required.includes(name)));
  const properties = Object.fromEntries(uses.flatMap(({ given }) => given.map((name) => [name, {}])));
  const schema = { type: "object", properties, ...(required.length > 0 && { required }) };
  const summaries = [...new Set(uses.flatMap(({ title }) => title || []))];
  return { ...operationOf(method, field, schema, citation, false), source: "prose", summaries };
}

/** The root fields of a schema; without one, those that the examples use. */
export function readGraphql(docs: Doc[]): Pick<Account, "operations" | "definitions"> {
  const sources = docs.filter(({ kind }) => kind !== "openapi").flatMap(sourcesIn);
  const whole = sources.filter(({ doc, definitions }) => doc.kind === "graphql" && definitions.length > 0);
  const schemas = whole.length > 0 ? whole : sources;
  const types = new InputTypes(schemas.flatMap(({ definitions }) => definitions));
  const fields = [...groupBy(rootFields(schemas, types), ({ id }) => id).values()].flatMap((same) => same.slice(0, 1));
  if (fields.length > 0) return { operations: fields, definitions: types.definitions() };
  const uses = sources.flatMap((source) =>
    source.definitions.flatMap((each) => (each.kind === "OperationDefinition" ? usesIn(source, each) : [])),
  );
  const operations = [...groupBy(uses, ({ method, field }) => idOf(method, field)).values()].map(fromUses);
  return { operations, definitions: {} };
}
