import type { Span, Spec, SpecField, SpecOperation, SpecResponse, SpecScheme, SpecWay } from "./structure.js";

export const HEADINGS = {
  access: "## Servers and security",
  errors: "## Fields of error responses",
  index: "## All operations",
} as const;

export const ELSEWHERE = {
  paths: "Some paths are defined in other files.",
  parameters: "Some parameters are defined in other files.",
} as const;

interface Line extends Span {
  text: string;
}

/** `- LABEL (TRAITS): DESCRIPTION`, where only values in backticks may hold brackets or colons. */
const ITEM = /^- ((?:[^`(:]|`[^`]*`)*)(?:\(((?:[^`)]|`[^`]*`)*)\))?(?:: (.*))?$/s;

interface Item extends Span {
  label: string;
  /** Each trait's words, such as `default`, with the values in backticks after them. */
  traits: Map<string, string[]>;
  description: string;
}

const valuesIn = (text: string): string[] => text.split("`").filter((_, at) => at % 2 === 1);

function itemOf({ text, start, end }: Line): Item {
  const [, label = "", list = "", description = ""] = ITEM.exec(text) ?? [];
  const traits = (list.match(/(?:[^`,]|`[^`]*`)+/g) ?? []).map(
    (trait) => [trait.split("`", 1)[0]?.trim() ?? "", valuesIn(trait)] as const,
  );
  return { label: label.trim(), traits: new Map(traits), description, start, end };
}

function fieldOf({ label, traits, ...rest }: Item): SpecField {
  const [place, type = ""] = [...(label.startsWith("Error field") ? ["error"] : []), ...traits.keys()];
  return {
    name: valuesIn(label)[0] ?? "",
    in: place as SpecField["in"],
    type: /^(?:string|number|integer|boolean|array|object|file)/.test(type) ? type : "",
    required: traits.has("required"),
    default: traits.get("default")?.[0],
    maximum: traits.get("maximum")?.[0],
    example: traits.get("example")?.[0],
    ...rest,
  };
}

const WAY =
  /(API key|OAuth 2|HTTP)[\w ]*? in (header|query|cookie)[\w ]* `([^`]*)`(?: with scheme `([^`]*)`)?|(mutual TLS|other)/;
const ALTERNATIVE = new RegExp(`none|(?:${WAY.source})(?: and (?:${WAY.source}))*`, "g");

function waysIn(text: string): SpecWay[] {
  return [...text.matchAll(new RegExp(WAY, "g"))].map(([, type, place, name, scheme, bare]) => ({
    type: (type ?? bare) as SpecWay["type"],
    in: place as SpecWay["in"],
    name,
    scheme,
  }));
}

function schemeOf({ label, traits, ...rest }: Item): SpecScheme {
  const [id = ""] = traits.keys();
  return { id: id.replace("spec label", "").trim(), type: "other", ...waysIn(label)[0], ...rest };
}

function responseOf({ label, traits, ...rest }: Item): SpecResponse {
  return { status: label, fields: traits.get("fields") ?? [], headers: traits.get("headers") ?? [], ...rest };
}

function operationOf(heading: Line, lines: Line[]): SpecOperation {
  const [, method = "", path = ""] = heading.text.split(" ");
  const after = (label: string): string | undefined =>
    lines.find(({ text }) => text.startsWith(label))?.text.slice(label.length);
  const items = lines.filter(({ text }) => text.startsWith("- ")).map(itemOf);
  return {
    method,
    path,
    summary: after("Summary: ") ?? "",
    operationId: valuesIn(after("Operation ID: ") ?? "")[0] ?? "",
    description: lines.flatMap(({ text }) => (text.startsWith(">") ? text.slice(2) : [])).join("\n"),
    deprecated: after("Deprecated.") !== undefined,
    server: valuesIn(after("Server: ") ?? "")[0],
    security: after("Security: ")?.match(ALTERNATIVE)?.map(waysIn),
    parameters: items.filter(({ label }) => label.startsWith("`")).map(fieldOf),
    partial: after(ELSEWHERE.parameters) !== undefined,
    responses: items.filter(({ label }) => !label.startsWith("`")).map(responseOf),
    start: heading.start,
    end: (lines.at(-1) ?? heading).end,
  };
}

function sectionsFrom(text: string, from: number): { heading: Line; lines: Line[] }[] {
  const sections: { heading: Line; lines: Line[] }[] = [];
  for (const { 0: found, index } of text.slice(from).matchAll(/[^\n]+/g)) {
    const line = { text: found, start: from + index, end: from + index + found.length };
    if (found.startsWith("## ")) sections.push({ heading: line, lines: [] });
    else sections.at(-1)?.lines.push(line);
  }
  return sections;
}

/**
 * The structure of a page of kind `openapi`, from its text alone; undefined for any other text.
 * Free text stands only before the last `HEADINGS.access`, so the reading is exact.
 */
export function specOf(text: string): Spec | undefined {
  const from = text.lastIndexOf(`\n${HEADINGS.access}\n\n- OpenAPI version `);
  if (from < 0) return undefined;
  const [access, ...sections] = sectionsFrom(text, from);
  const lines = access?.lines ?? [];
  const items = (label: string): Item[] => lines.filter((line) => line.text.startsWith(`- ${label} `)).map(itemOf);
  const titleEnd = text.indexOf("\n");
  const errors = sections.find(({ heading }) => heading.text === HEADINGS.errors);
  const index = sections.find(({ heading }) => heading.text === HEADINGS.index);
  return {
    text,
    title: text.slice(2, titleEnd),
    version: valuesIn(lines[0]?.text ?? "")[0] ?? "",
    description: { start: Math.min(titleEnd + 2, from - 1), end: from - 1 },
    servers: items("Server").map(({ label, description, start, end }) => ({
      url: valuesIn(label)[0] ?? "",
      description,
      start,
      end,
    })),
    schemes: items("Authentication by").map(schemeOf),
    errorFields: (errors?.lines ?? []).map(itemOf).map(fieldOf),
    operations: sections
      .filter((section) => section !== errors && section !== index)
      .map(({ heading, lines: body }) => operationOf(heading, body)),
    index: { start: index?.heading.start ?? from, end: index?.lines.at(-1)?.end ?? from },
    partial: lines.some((line) => line.text === ELSEWHERE.paths),
  };
}
