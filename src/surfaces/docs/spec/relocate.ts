import type { Span } from "../../../util/span.js";
import { code } from "./fields.js";
import { HEADINGS } from "./render.js";
import { exampleText, headingOf } from "./render-operation.js";
import type { Spec, SpecOperation } from "./structure.js";

/** The sections of a rendering by their headings. Free text stands only before the last `HEADINGS.access`. */
function sectionsOf(text: string): Map<string, Span> {
  const from = Math.max(0, text.lastIndexOf(`\n${HEADINGS.access}\n`));
  const headings = [...text.slice(from).matchAll(/^## .*/gm)];
  return new Map(
    headings.map(({ 0: heading, index }, at) => {
      const start = from + index;
      const next = from + (headings[at + 1]?.index ?? text.length);
      return [heading, { start, end: start + text.slice(start, next).trimEnd().length }];
    }),
  );
}

/**
 * A description's structure with its spans in `text`, which another release rendered from the same source.
 * Only headings and the starts of lines are looked for. What the text does not show is left out, or marked as lacking.
 */
export function relocate(spec: Spec, text: string): Spec {
  const sections = sectionsOf(text);
  const whole = { start: 0, end: text.trimEnd().length };
  const access = sections.get(HEADINGS.access) ?? whole;
  const index = sections.get(HEADINGS.index) ?? access;
  const lineIn = ({ start, end }: Span, words: string): Span | undefined => {
    const at = text.slice(start, end).indexOf(words);
    if (at < 0) return undefined;
    const last = text.indexOf("\n", start + at + words.length);
    return { start: text.lastIndexOf("\n", start + at) + 1, end: last < 0 ? end : last };
  };
  const placed = <T extends Span>(parts: T[], section: Span, words: (part: T) => string): T[] =>
    parts.flatMap((part) => {
      const span = lineIn(section, words(part));
      return span ? { ...part, ...span } : [];
    });
  const operationIn = (operation: SpecOperation, section: Span): SpecOperation => {
    const needed = spec.text.slice(operation.start, operation.end).matchAll(/^ *- (`[^`]*`) \([^`)]*\brequired\b/gm);
    const isShown = [...needed].every(([, name = ""]) => lineIn(section, name));
    return {
      ...operation,
      ...section,
      ...(!isShown && { lack: "the stored text leaves out fields that it needs, so fetch the docs again" }),
      parameters: placed(operation.parameters, section, (field) => `- ${code(field.name)} (${field.in}`),
      examples: placed(operation.examples, section, exampleText),
      responses: placed(operation.responses, section, ({ status }) => `- ${status}`),
      listing: lineIn(index, code(`${operation.method} ${operation.path}`)) ?? section,
      schemas: [],
    };
  };
  const operations = spec.operations.flatMap((operation) => {
    const section = sections.get(headingOf(operation));
    return section ? operationIn(operation, section) : [];
  });
  const schemes = placed(spec.schemes, access, ({ id }) => `(spec label ${id})`);
  const servers = spec.servers.map((server) => ({ ...server, ...(lineIn(access, `\`${server.url}`) ?? access) }));
  const end = Math.max(0, access.start - 2);
  return {
    ...spec,
    text,
    description: { start: Math.min(spec.description.start, end), end },
    servers: servers.filter(
      (server, at) =>
        text.slice(server.start, server.end).includes(server.url) || servers[at - 1]?.declared !== server.declared,
    ),
    schemes,
    ways: spec.ways.map((way) => ({ ...way, spans: [access] })),
    errorFields: placed(spec.errorFields, sections.get(HEADINGS.errors) ?? access, ({ name }) => `field ${code(name)}`),
    operations,
    index,
    partial: spec.partial || operations.length < spec.operations.length,
  };
}
