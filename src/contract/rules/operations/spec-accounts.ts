import type { CitedForm, CitedServer, CitedWay, Operation, Provenance } from "../../../records/contract.js";
import type { Doc } from "../../../records/corpus.js";
import type { Definitions } from "../../../records/form.js";
import type { Citation } from "../../../records/task.js";
import type { Span, SpecField, SpecWay } from "../../../surfaces/docs/spec/structure.js";
import { prefixOf } from "../../base-urls.js";
import { idOf } from "../../paths.js";
import { type SpecSource, specsIn } from "./from-spec.js";

export interface SpecAccount {
  doc: Doc;
  servers: CitedServer[];
  ways: CitedWay[];
  operations: Operation[];
  definitions: Definitions;
  listing: Citation;
  partial: boolean;
}

function schemaOf({ type, description }: SpecField): Record<string, unknown> {
  return { ...(/^(?:string|integer|number|boolean)$/.test(type) && { type }), ...(description && { description }) };
}

function accountOf({ spec, doc, cite }: SpecSource, at: number): SpecAccount {
  const from = (span: Span): Provenance => ({ source: "spec", confirmedBy: "spec", citations: [cite(span)] });
  const ways = new Map<string, CitedWay>();
  const wayOf = (parts: SpecWay[], span: Span): string => {
    const credentials = parts.flatMap(({ in: place, name, scheme }) => (place ? [{ in: place, name, scheme }] : []));
    const id = `${at + 1} ${credentials.map(({ name, scheme }) => `${name} ${scheme ?? ""}`.trim()).join(" + ")}`;
    if (!ways.has(id)) ways.set(id, { id, credentials, ...from(span) });
    return id;
  };
  const operations = spec.operations.map((operation): Operation => {
    const { method, path, security, server, summary, description } = operation;
    const fields = operation.parameters.filter((each) => each.in === "body");
    const required = fields.filter((each) => each.required).map(({ name }) => name);
    const properties = Object.fromEntries(fields.map((field) => [field.name, schemaOf(field)]));
    const form: CitedForm = {
      method,
      path,
      ...(server && { servers: [{ url: server }] }),
      access: security
        ? {
            ways: security.filter((parts) => parts.length > 0).map((parts) => wayOf(parts, operation)),
            optional: security.some((parts) => parts.length === 0),
          }
        : null,
      parameters: operation.parameters.flatMap((each) =>
        each.in === "body" || each.in === "error"
          ? []
          : [{ name: each.name, in: each.in, required: each.required, schema: schemaOf(each) }],
      ),
      bodies: method === "GET" ? [] : [{ mediaType: "*/*", schema: { properties, required } }],
      bodyRequired: required.length > 0,
      complete: { query: false, body: false },
      ...from(operation),
    };
    return {
      id: idOf(method, prefixOf(server ?? spec.servers[0]?.url ?? "") + path),
      protocol: "rest",
      method,
      path,
      source: "spec",
      summaries: [summary, description].filter((text) => text !== ""),
      description,
      ...(operation.operationId && { name: operation.operationId }),
      deprecated: operation.deprecated,
      incidental: false,
      forms: [form],
      responses: operation.responses.map((each) => ({
        status: each.status,
        description: each.description,
        citation: cite(each),
      })),
      listing: cite(spec.index),
    };
  });
  const servers = spec.servers.map((server) => ({ url: server.url, ...from(server) }));
  const listing = cite(spec.index);
  return { doc, servers, ways: [...ways.values()], operations, definitions: {}, listing, partial: spec.partial };
}

/** The top level of each OpenAPI description, as parts of a contract. */
export async function readSpecs(docs: Doc[]): Promise<SpecAccount[]> {
  return (await specsIn(docs)).map(accountOf);
}
