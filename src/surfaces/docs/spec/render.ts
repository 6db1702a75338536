import type { Definitions } from "../../../records/form.js";
import type { Span } from "../../../util/span.js";
import { excerpt } from "../../../util/text.js";
import { listOf, type Node, nodeOf, textOf } from "./document.js";
import { code, errorLine, fieldOf, note } from "./fields.js";
import { namedDefinitions } from "./named.js";
import { type Described, isError } from "./operations.js";
import { Outliner } from "./outline.js";
import { writeOperation } from "./render-operation.js";
import { type Security, schemeLine } from "./security.js";
import { addressesOf, type DescribedServer, serverText } from "./servers.js";
import { Sheet, TooLong } from "./sheet.js";
import type { Spec } from "./structure.js";

export const HEADINGS = {
  access: "## Servers and security",
  errors: "## Fields of error responses",
  index: "## All operations",
} as const;

/** A shared schema of more lines than this is written once, under its name. */
const MOST_REPEATED_LINES = 80;

/** A description, read and not yet written. */
export interface Description {
  root: Node;
  version: string;
  servers: DescribedServer[];
  security: Security;
  operations: Described[];
  definitions: Definitions;
  partial: boolean;
}

function writeIntroduction(sheet: Sheet, root: Node): Pick<Spec, "title" | "description"> {
  const info = nodeOf(root.info);
  const title = excerpt(textOf(info.title), 200) || "OpenAPI description";
  // Tags often hold whole guides.
  const tags = listOf(root.tags).flatMap((tag) => {
    const { name, description } = nodeOf(tag);
    return textOf(description).trim() ? `### ${excerpt(textOf(name), 200)}\n\n${textOf(description).trim()}` : [];
  });
  const prose = [textOf(info.description).trim(), ...tags].filter(Boolean).join("\n\n");
  const { end } = sheet.paragraph(`# ${title}`);
  return { title, description: prose ? sheet.paragraph(prose) : { start: end, end } };
}

function writeAccess(sheet: Sheet, description: Description): Pick<Spec, "servers" | "schemes" | "ways"> {
  const { root, version, security } = description;
  sheet.paragraph(HEADINGS.access);
  sheet.line(`- OpenAPI version ${code(version)}`);
  const servers = description.servers.flatMap((each) => {
    const span = sheet.line(`- Server ${serverText(each)}`);
    return addressesOf(each.server).map((url) => ({
      url,
      declared: each.server,
      description: each.description,
      ...span,
    }));
  });
  const spans = new Map(security.schemes.map((scheme) => [scheme, sheet.line(schemeLine(scheme))]));
  const webhooks = Object.keys(nodeOf(root.webhooks ?? root["x-webhooks"]));
  if (webhooks.length > 0) sheet.line(`- Webhooks ${webhooks.map(code).join(" ")}`);
  if (description.partial) sheet.paragraph("Some paths are defined in other files.");
  return {
    servers,
    schemes: [...spans].map(([scheme, span]) => ({ ...scheme, ...span })),
    ways: security
      .ways()
      .map(({ schemes, ...way }) => ({ ...way, spans: schemes.flatMap((each) => spans.get(each) ?? []) })),
  };
}

function writeErrors(sheet: Sheet, operations: Described[]): Spec["errorFields"] {
  const all = operations.flatMap(({ responses }) => responses.filter(isError).flatMap(({ fields }) => fields));
  const distinct = new Map(all.map((field) => [errorLine(field), field]));
  if (distinct.size > 0) sheet.paragraph(HEADINGS.errors);
  return [...distinct].map(([line, field]) => ({ ...fieldOf(field, "error", false), ...sheet.line(line) }));
}

function writeSchemas(sheet: Sheet, outliner: Outliner, definitions: Definitions): Map<string, Span> {
  const sections = new Map<string, Span>();
  // Writing one may name more.
  for (const name of outliner.mentioned) {
    if (sections.has(name)) continue;
    const { start } = sheet.paragraph(`## Schema ${code(name)}`);
    for (const { text } of outliner.lines(code(name), outliner.outline(definitions[name]))) sheet.line(text);
    sections.set(name, { start, end: sheet.end });
  }
  return sections;
}

function write(description: Description, repeatedLines: number): Omit<Spec, "wanted"> {
  const { root, version, operations, definitions, partial } = description;
  const sheet = new Sheet();
  const head = { ...writeIntroduction(sheet, root), ...writeAccess(sheet, description) };
  const errorFields = writeErrors(sheet, operations);
  const { start } = operations.length > 0 ? sheet.paragraph(HEADINGS.index) : sheet.paragraph("It has no operations.");
  const listings = operations.map(({ method, path, operation }) =>
    sheet.line(`- ${code(`${method} ${path}`)}${note(operation.summary, 80)}`),
  );
  const index = { start, end: sheet.end };
  const taken = operations.flatMap(({ inputs }) =>
    [...inputs.parameters, ...inputs.bodies].map(({ schema }) => schema),
  );
  const outliner = new Outliner(definitions, namedDefinitions(taken, definitions, repeatedLines));
  const written = operations.map((operation) => {
    const from = outliner.mentioned.length;
    const section = writeOperation(sheet, outliner, operation, repeatedLines > 0);
    return { section, names: new Set(outliner.mentioned.slice(from)) };
  });
  const sections = writeSchemas(sheet, outliner, definitions);
  return {
    text: sheet.text,
    version,
    ...head,
    definitions,
    errorFields,
    operations: written.map(({ section, names }, at) => ({
      ...section,
      listing: listings[at] ?? index,
      schemas: [...names].flatMap((name) => sections.get(name) ?? []),
    })),
    index,
    partial,
  };
}

/** The description as Markdown, with the place of each part in it. */
export function renderSpec(description: Description): Omit<Spec, "wanted"> {
  try {
    return write(description, MOST_REPEATED_LINES);
  } catch (error) {
    if (!(error instanceof TooLong)) throw error;
    return write(description, 0);
  }
}
