import type { DefinitionNode, FieldDefinitionNode, OperationDefinitionNode, TypeNode } from "graphql";
import { parse } from "graphql/language/parser.js";
import type { Doc } from "../../records/corpus.js";
import type { Citation } from "../../records/task.js";
import { groupBy } from "../../util/collections.js";
import { goalsOf } from "../goal.js";
import { blocksOf } from "../pages/blocks.js";
import { cite } from "../pages/citation.js";
import type { Operation } from "../rules/operations/operation.js";
import { actionOf, singular, splitWords, withArticle } from "../words.js";

interface Source {
  doc: Doc;
  offset: number;
  title: string;
  definitions: readonly DefinitionNode[];
}

const STARTS = /^[ \t]{0,20}(?:query|mutation|subscription|schema|(?:extend )?type)\b[^\n]*[{(]|^\{\s*\w+\s*[({]/m;
/** What schema generators write where nobody described a field. */
const GENERATED = /\btable\b|\brelationship\b|\bexecute (?:function|VOLATILE)|\bthrough a set of\b/i;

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

function citeNode({ doc, offset }: Source, { loc }: { loc?: { start: number; end: number } }): Citation {
  return cite(doc, { start: offset + (loc?.start ?? 0), end: offset + (loc?.end ?? 0) });
}

const isList = (type: TypeNode): boolean =>
  type.kind === "NonNullType" ? isList(type.type) : type.kind === "ListType" || type.name.value.endsWith("Connection");

/** What a field's name says: `createIssue`, `issueCreate`, `issues`, or `issue(id)`. */
function spelledOut(method: string, field: FieldDefinitionNode, required: string[]): string {
  const words = splitWords(field.name.value.replace(/_(?:by_pk|one)$/, ""));
  const [first = "", last = ""] = [words[0], words.at(-1)];
  const isOne = /_(?:by_pk|one)$/.test(field.name.value);
  const noun = (parts: string[]): string => withArticle(isOne ? singular(parts.join(" ")) : parts.join(" "));
  if (method === "query") {
    if (/^(?:get|list|find|search)$/.test(first)) return words.join(" ");
    if (isList(field.type)) return singular(last) === last ? "" : `list ${words.join(" ")}`;
    return required.join() === "id" && !words.includes("by") ? `look up ${noun(words)} by its ID` : "";
  }
  const isPlain = (verb: string): boolean =>
    actionOf(verb) !== undefined && actionOf(verb) !== "act" && verb !== "list";
  if (words.length < 2 || last === "many") return "";
  if (isPlain(last)) return `${last} ${noun(words.slice(0, -1))}`;
  return isPlain(first) ? `${first === "insert" ? "add" : first} ${noun(words.slice(1))}` : "";
}

function common(
  method: string,
  field: string,
  names: string[],
  citation: Citation,
): Omit<Operation, "source" | "goals" | "about" | "listing" | "incidental" | "deprecated" | "optional"> {
  const required = names.map((name) => ({ name, in: "body" as const, citation }));
  return { protocol: "graphql", method, written: field, addresses: [], required, access: "open", citation };
}

function fromField(source: Source, method: string, field: FieldDefinitionNode, listing: Citation): Operation {
  const given = field.arguments ?? [];
  const required = given
    .filter(({ type, defaultValue }) => type.kind === "NonNullType" && !defaultValue)
    .map(({ name }) => name.value);
  const description = field.description?.value ?? "";
  const described = GENERATED.test(description) ? [] : goalsOf([description], method);
  return {
    ...common(method, field.name.value, required, citeNode(source, field)),
    source: "spec",
    goals: described.length > 0 ? described : goalsOf([spelledOut(method, field, required)], method),
    isUndescribed: described.length === 0,
    about: described.length > 0 ? description : "",
    optional: given.map(({ name }) => name.value).filter((name) => !required.includes(name)),
    listing,
    incidental: source.doc.kind !== "graphql",
    deprecated: field.directives?.some(({ name }) => name.value === "deprecated") ?? false,
  };
}

function fromSchemas(sources: Source[]): Operation[] {
  const declared = sources.flatMap(({ definitions }) =>
    definitions.flatMap((each) => (each.kind === "SchemaDefinition" ? each.operationTypes : [])),
  );
  const roots = new Map<string, string>(
    declared.length > 0
      ? declared.map(({ type, operation }) => [type.name.value, operation])
      : [
          ["Query", "query"],
          ["Mutation", "mutation"],
          ["Subscription", "subscription"],
        ],
  );
  return sources.flatMap((source) =>
    source.definitions.flatMap((type) => {
      if (type.kind !== "ObjectTypeDefinition" && type.kind !== "ObjectTypeExtension") return [];
      const method = roots.get(type.name.value);
      if (!method) return [];
      const listing = citeNode(source, type);
      return (type.fields ?? []).map((field) => fromField(source, method, field, listing));
    }),
  );
}

/** An example marks an argument as required only by giving it a variable that may not be null. */
function fromExample(source: Source, example: OperationDefinitionNode): Operation[] {
  const { selections } = example.selectionSet;
  const needed = (example.variableDefinitions ?? [])
    .filter(({ type, defaultValue }) => type.kind === "NonNullType" && !defaultValue)
    .map(({ variable }) => variable.name.value);
  const citation = citeNode(source, example);
  return selections.flatMap((field) => {
    if (field.kind !== "Field" || field.name.value.startsWith("__")) return [];
    const required = (field.arguments ?? [])
      .filter(({ value }) => value.kind === "Variable" && needed.includes(value.name.value))
      .map(({ name }) => name.value);
    const goals = selections.length === 1 ? goalsOf([source.title], example.operation) : [];
    return {
      ...common(example.operation, field.name.value, required, citation),
      source: "prose" as const,
      goals,
      about: source.title,
      optional: [],
      listing: citation,
      incidental: true,
      deprecated: false,
    };
  });
}

/** Of several examples of a field, the first with a goal stands, and requires only what all of them do. */
function agreed(examples: Operation[]): Operation {
  const best = examples.find(({ goals }) => goals.length > 0) ?? (examples[0] as Operation);
  return {
    ...best,
    required: best.required.filter(({ name }) =>
      examples.every(({ required }) => required.some((each) => each.name === name)),
    ),
  };
}

/** The root fields of a schema; without one, those that the examples use. */
export function graphqlOperations(docs: Doc[]): Operation[] {
  const sources = docs.flatMap(sourcesIn);
  const byField = (operations: Operation[]): Operation[][] => [
    ...groupBy(operations, ({ method, written }) => `${method} ${written}`).values(),
  ];
  const schemas = sources.filter(({ doc }) => doc.kind === "graphql");
  const fields = fromSchemas(schemas.some(({ definitions }) => definitions.length > 0) ? schemas : sources);
  if (fields.length > 0) return byField(fields).map(([first]) => first as Operation);
  const examples = sources.flatMap((source) =>
    source.definitions.flatMap((each) => (each.kind === "OperationDefinition" ? fromExample(source, each) : [])),
  );
  return byField(examples).map(agreed);
}
