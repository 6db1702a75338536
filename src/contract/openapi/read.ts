import type { CitedForm, CitedServer, CitedWay, Operation, Provenance } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { Definitions, Form, JsonSchema } from "../../records/form.js";
import type { Citation } from "../../records/task.js";
import { Names } from "../../surfaces/docs/spec/names.js";
import { addressesOf } from "../../surfaces/docs/spec/servers.js";
import type { SpecOperation } from "../../surfaces/docs/spec/structure.js";
import { referenceTo, withReferences } from "../../surfaces/docs/spec/subschemas.js";
import { groupBy } from "../../util/collections.js";
import { plain } from "../pages/blocks.js";
import { basePathOf, idOf } from "../paths.js";
import { type SpecSource, specsIn } from "./sources.js";

/** What one OpenAPI description gives the contract. */
export interface SpecAccount {
  doc: Doc;
  servers: CitedServer[];
  ways: CitedWay[];
  operations: Operation[];
  definitions: Definitions;
  /** Its list of operations. */
  listing: Citation;
  /** Some paths lie in a file that was not read, so the list lacks operations. */
  partial: boolean;
}

/** A description's own names, as the contract knows them. */
interface Renaming {
  schema: (schema: JsonSchema) => JsonSchema;
  way: (id: string) => string;
}

const MOST_SCHEMA_CITATIONS = 5;

const fromSpec = (citations: Citation[], isWhole = true): Provenance => ({
  source: "spec",
  confirmedBy: isWhole ? "spec" : null,
  citations: [...new Map(citations.map((citation) => [citation.start, citation])).values()],
});

function renamed(form: Form, renaming: Renaming): Form {
  return {
    ...form,
    access: form.access && { ...form.access, ways: form.access.ways.map(renaming.way) },
    parameters: form.parameters.map((parameter) => ({ ...parameter, schema: renaming.schema(parameter.schema) })),
    bodies: form.bodies.map((body) => ({ ...body, schema: renaming.schema(body.schema) })),
  };
}

function operationOf({ spec, cite }: SpecSource, operation: SpecOperation, renaming: Renaming): Operation {
  const { method, summary, description, operationId, spelled, lack } = operation;
  const citation = cite(operation);
  const form: CitedForm = {
    ...renamed(operation.form, renaming),
    ...fromSpec([citation, ...operation.schemas.slice(0, MOST_SCHEMA_CITATIONS).map(cite)], lack === undefined),
  };
  const [base = ""] = addressesOf(form.servers?.[0] ?? spec.servers[0]?.declared ?? { url: "" });
  const prefix = basePathOf(base);
  // Some descriptions give the base path both in the server and in every path.
  const isRepeated = prefix !== "" && form.path.startsWith(`${prefix}/`);
  const [opening = ""] = description.split(/\n\s*\n/, 1);
  return {
    id: idOf(method, isRepeated ? spelled : prefix + spelled),
    protocol: "rest",
    method,
    path: form.path,
    source: "spec",
    summaries: [...new Set([summary, plain(opening.replaceAll("`", "*"))])].filter(Boolean),
    description,
    ...(operationId && { name: operationId }),
    deprecated:
      operation.deprecated ||
      /^\W{0,3}(?:deprecated|legacy)|\((?:deprecated|legacy)\)/im.test(`${summary}\n${description}`),
    incidental: false,
    forms: isRepeated ? [{ ...form, path: form.path.slice(prefix.length) }, form] : [form],
    responses: operation.responses.map((response) => ({
      status: response.status,
      description: response.description,
      ...(response.schema !== undefined && { schema: renaming.schema(response.schema) }),
      citation: cite(response),
    })),
    listing: cite(operation.listing),
    ...(lack && { doubt: { cause: "silent", detail: `${method} ${form.path}: ${lack}.`, citations: [citation] } }),
  };
}

/** Keys such as `/boats#all` and `/boats#free` are one operation to a server. */
function withoutTwins(operations: Operation[]): Operation[] {
  return [...groupBy(operations, ({ id }) => id).values()].flatMap((alike) => {
    const first = alike.find(({ deprecated }) => !deprecated) ?? alike[0];
    return first ? { ...first, forms: [...new Set([first, ...alike])].flatMap(({ forms }) => forms) } : [];
  });
}

function accountOf(source: SpecSource, taken: { definitions: Names; ways: Names }): SpecAccount {
  const { spec, doc, cite } = source;
  const names = new Map(Object.keys(spec.definitions).map((name) => [name, taken.definitions.take(name)]));
  const ids = new Map(spec.ways.map(({ id }) => [id, taken.ways.take(id)]));
  const isSame = [...names].every(([own, given]) => own === given);
  const renaming: Renaming = {
    schema: (schema) => (isSame ? schema : withReferences(schema, (name) => referenceTo(names.get(name) ?? name))),
    way: (id) => ids.get(id) ?? id,
  };
  const servers = groupBy(spec.servers, ({ declared }) => JSON.stringify(declared));
  return {
    doc,
    servers: [...servers.values()].flatMap(([first]) =>
      first ? { ...first.declared, ...fromSpec([cite(first)]) } : [],
    ),
    ways: spec.ways.map(({ id, credentials, spans }) => ({
      id: renaming.way(id),
      credentials,
      ...fromSpec(spans.map(cite)),
    })),
    operations: withoutTwins(spec.operations.map((operation) => operationOf(source, operation, renaming))),
    definitions: Object.fromEntries(
      Object.entries(spec.definitions).map(([name, schema]) => [names.get(name), renaming.schema(schema)]),
    ),
    listing: cite(spec.index),
    partial: spec.partial,
  };
}

/** The account of each OpenAPI description in the docs. No two share a definition's name or a way's id. */
export async function readSpecs(docs: Doc[]): Promise<SpecAccount[]> {
  const taken = { definitions: new Names(), ways: new Names() };
  return specsIn(docs).map((source) => accountOf(source, taken));
}
