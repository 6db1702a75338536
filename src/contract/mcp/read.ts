// From a server's stored tools to an account. It reads their JSON, and the pages only to cite them.
import type { Account, Operation } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { Definitions } from "../../records/form.js";
import type { Citation } from "../../records/task.js";
import { Names } from "../../surfaces/docs/spec/names.js";
import { type Tool, toolPage } from "../../surfaces/mcp/pages.js";
import { compareText } from "../../util/hash.js";
import { saysSomething } from "../needs/inputs.js";
import { cite } from "../pages/citation.js";
import { partsOf } from "../schema-parts.js";
import { TOOL } from "./key.js";
import { convert } from "./schemas.js";

/** A tool, with its operation. */
export interface Listed {
  tool: Tool;
  operation: Operation;
  /** Where a part of the tool stands, by JSON pointer; else the whole page. */
  at(pointer: string): Citation;
}

const DEPRECATED = /(?:^|[.!\n([*]\s*|\bthis (?:tool|function) (?:is|has been) )deprecated\b(?! (?:\w+s|items?)\b)/i;
/** A label that a generator puts before every description, as in "Kiln | Book a firing". */
const LABEL = /^(?:[^\n|]{1,40} \| |\[[^\n\]]{1,40}\] )/;

/** Whether a schema lists all the fields that it takes. One that only says "an object" does not. */
function isClosed(schema: unknown, definitions: Definitions): boolean {
  const parts = partsOf(schema, definitions, ["allOf", "anyOf", "oneOf", "then", "else", "if"]);
  const isOpen = parts.some((part) =>
    ["additionalProperties", "unevaluatedProperties", "patternProperties", "dependentSchemas"].some((key) => part[key]),
  );
  return !isOpen && parts.some((part) => part.properties !== undefined || part.additionalProperties === false);
}

function listedOf(doc: Doc, names: Names, definitions: Definitions): Listed {
  const tool = JSON.parse(doc.source as string) as Tool;
  const { text, spans } = toolPage(tool);
  const whole = { start: 0, end: doc.text.length };
  // A stored page may have been laid out by another release.
  const at = (pointer: string): Citation => cite(doc, (text === doc.text && spans.get(pointer)) || whole);
  const [input, output] = [convert(tool.inputSchema, names), tool.outputSchema && convert(tool.outputSchema, names)];
  Object.assign(definitions, input.definitions, output?.definitions);
  const description = saysSomething(tool.description) ? (tool.description as string).trim() : "";
  const [summary = ""] = description.replace(LABEL, "").split(/\n\s*\n|\n(?=\s*[\p{Lu}#*-])/u, 1);
  const head = cite(doc, { start: 0, end: at(description ? "/description" : "/name").end });
  const route = { method: TOOL, path: tool.name };
  const detail = `${tool.name}: its input schema is too large, or refers to a part that it does not hold.`;
  const operation: Operation = {
    id: `${TOOL} ${tool.name}`,
    protocol: "mcp",
    ...route,
    source: "spec",
    summaries: summary ? [summary.replace(/\s+/g, " ").trim()] : [],
    description,
    deprecated: [description, tool.title ?? ""].some((each) => DEPRECATED.test(each)),
    incidental: false,
    forms: [
      {
        ...route,
        access: null,
        parameters: [],
        bodies: [{ mediaType: "application/json", schema: input.schema }],
        bodyRequired: true,
        complete: { query: false, body: !input.partial && isClosed(input.schema, definitions) },
        source: "spec",
        confirmedBy: input.partial ? null : "spec",
        citations: [head, at("/inputSchema")],
      },
    ],
    responses: output
      ? [{ status: "result", description: "", schema: output.schema, citation: at("/outputSchema") }]
      : [],
    listing: at("/name"),
    ...(input.partial && { doubt: { cause: "silent", detail, citations: [at("/inputSchema")] } }),
  };
  return { tool, operation, at };
}

/** `isWhole` says that the server lists no other tool. */
export function readTools(api: string, docs: readonly Doc[], isWhole = true): { account: Account; listed: Listed[] } {
  const [names, definitions] = [new Names(), {}];
  const listed = docs
    .filter(({ kind, source }) => kind === "mcp" && source !== undefined)
    .sort((a, b) => compareText(a.url, b.url))
    .map((doc) => listedOf(doc, names, definitions));
  const index = isWhole && listed.length > 0 ? docs.find(({ role }) => role === "index") : undefined;
  const account: Account = {
    api,
    author: null,
    servers: [],
    ways: [],
    operations: listed.map(({ operation }) => operation),
    mentioned: [],
    listings: index ? [cite(index, { start: 0, end: index.text.length })] : [],
    complete: index !== undefined,
    definitions,
    facts: [],
    gaps: [],
    rejected: [],
  };
  return { account, listed };
}
