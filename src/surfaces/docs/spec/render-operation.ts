import type { Parameter } from "../../../records/form.js";
import { groupBy } from "../../../util/collections.js";
import { excerpt } from "../../../util/text.js";
import { textOf } from "./document.js";
import type { Example } from "./examples.js";
import { code, either, fieldOf, item, note } from "./fields.js";
import type { Described } from "./operations.js";
import type { Outline, Outliner } from "./outline.js";
import { serverText } from "./servers.js";
import type { Sheet } from "./sheet.js";
import type { SpecField, SpecOperation, SpecResponse } from "./structure.js";

const SEPARATORS = new Map([
  ["spaceDelimited", "%20"],
  ["pipeDelimited", "|"],
]);

export const headingOf = ({ method, path }: { method: string; path: string }): string => `## ${method} ${path}`;

/** How a value is written, where that is not plain. */
function sending({ name, in: place, style, explode, mediaType, slashes }: Parameter, { keywords }: Outline): string {
  if (place === "querystring") return `the whole query string${mediaType ? ` as ${code(mediaType)}` : ""}`;
  if (mediaType) return `sent as ${code(mediaType)}`;
  if (slashes) return "may hold slashes";
  if (style === "label" || style === "matrix")
    return `sent as ${code(style === "label" ? ".VALUE" : `;${name}=VALUE`)}`;
  if (place !== "query" || (style === undefined && explode === undefined)) return "";
  if (style === "deepObject") return `sent as ${code(`${name}[FIELD]=VALUE`)}`;
  const isExploded = explode ?? style === "form";
  const types = [keywords.type].flat();
  if (types.includes("object") || keywords.properties) {
    return isExploded ? "each field sent as a query parameter of its own" : `sent as ${code(`${name}=FIELD,VALUE`)}`;
  }
  if (keywords.type !== undefined && !types.includes("array")) return "";
  return `sent as ${code(isExploded ? `${name}=A&${name}=B` : `${name}=A${SEPARATORS.get(style ?? "") ?? ","}B`)}`;
}

function writeParameters(sheet: Sheet, outliner: Outliner, { inputs }: Described): SpecField[] {
  if (inputs.parameters.length > 0) sheet.line("Parameters:");
  const fields = inputs.parameters.flatMap((parameter) => {
    const { name, in: place, required, schema } = parameter;
    const outline = outliner.outline(schema);
    const traits = [required ? "required" : "", sending(parameter, outline)];
    const [span] = outliner.lines(`- ${code(name)}`, outline, [place], traits).map(({ text }) => sheet.line(text));
    return span && place !== "querystring"
      ? { ...fieldOf({ name, keywords: outline.keywords }, place, required), ...span }
      : [];
  });
  sheet.gap();
  return fields;
}

function writeBodies(sheet: Sheet, outliner: Outliner, { inputs }: Described, whole: boolean): SpecField[] {
  const alike = [...groupBy(inputs.bodies, ({ schema }) => JSON.stringify(schema)).values()];
  const fields = alike.map((bodies, at) => {
    const outline = outliner.outline(bodies[0]?.schema, whole);
    const description = [inputs.bodyDescription, textOf(outline.keywords.description)].filter(Boolean);
    outline.keywords.description = [...new Set(description)].join(" ");
    const label = `${at > 0 ? "Or body" : "Body"}: ${either(bodies.map(({ mediaType }) => mediaType))}`;
    const lines = outliner.lines(label, outline, [], [inputs.bodyRequired ? "required" : "optional"], true);
    const written = lines.flatMap(({ text, field }) => {
      const span = sheet.line(text);
      return field ? { ...fieldOf(field, "body", field.required), ...span } : [];
    });
    sheet.gap();
    return written;
  });
  return fields[0] ?? [];
}

/** Quoted, so that nothing in it can pass for structure. */
const quoted = (text: string): string =>
  text
    .split(/\r\n|[\n\r\u2028\u2029]/)
    .map((line) => `> ${line}`.trimEnd())
    .join("\n");

export const exampleText = (example: Example): string =>
  "code" in example
    ? `Example request:\n${quoted(example.code)}`
    : `Example body: ${code(JSON.stringify(example.body))}`;

function writeResponses(sheet: Sheet, { responses }: Described): SpecResponse[] {
  if (responses.length > 0) sheet.line("Responses:");
  return responses.map((response) => {
    const names = { fields: response.fields.map(({ name }) => name), headers: response.headers };
    const lists = Object.entries(names).map(([label, list]) =>
      list.length > 0 ? `${label} ${list.map(code).join(" ")}` : "",
    );
    const description = note(response.description, 300).slice(2);
    return { ...response, ...names, description, ...sheet.line(item(`- ${response.status}`, lists, description)) };
  });
}

/** Writes one operation's section. With `whole`, a body is written out even where its schema has a section. */
export function writeOperation(
  sheet: Sheet,
  outliner: Outliner,
  described: Described,
  whole: boolean,
): Omit<SpecOperation, "listing" | "schemas"> {
  const { method, path, operation, form, inputs } = described;
  const summary = excerpt(textOf(operation.summary), 300);
  const description = textOf(operation.description)
    .trim()
    .replace(/\r\n|[\r\u2028\u2029]/g, "\n");
  const operationId = textOf(operation.operationId);
  const deprecated = operation.deprecated === true;
  const { start } = sheet.paragraph(headingOf(described));
  if (summary) sheet.line(`Summary: ${summary}`);
  if (operationId) sheet.line(`Operation ID: ${code(operationId)}`);
  if (deprecated) sheet.line("Deprecated.");
  for (const server of described.servers) sheet.line(`Server: ${serverText(server)}`);
  if (described.security) sheet.line(`Security: ${described.security}`);
  sheet.gap();
  if (description && description !== summary) sheet.paragraph(quoted(description));
  const parameters = [
    ...writeParameters(sheet, outliner, described),
    ...writeBodies(sheet, outliner, described, whole),
  ];
  if (inputs.partial) sheet.paragraph("Some parameters are defined in other files.");
  const examples = inputs.examples.map((example) => ({ ...example, ...sheet.paragraph(exampleText(example)) }));
  const responses = writeResponses(sheet, described);
  return {
    method,
    path,
    summary,
    operationId,
    description,
    bodyDescription: inputs.bodyDescription,
    deprecated,
    form,
    spelled: inputs.key.spelled,
    parameters,
    examples,
    ...(inputs.partial && { lack: "the spec does not give all its parameters" }),
    responses,
    start,
    end: sheet.end,
  };
}
