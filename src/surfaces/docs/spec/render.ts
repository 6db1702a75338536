import { InputError } from "../../../util/errors.js";
import { count, excerpt } from "../../../util/text.js";
import { isNode, listOf, type Node, nodeOf, textOf } from "./document.js";
import { code, fieldLine, note } from "./fields.js";
import { SPEC_LIMITS } from "./limits.js";
import { renderOperation, type Source, serverUrl } from "./render-operation.js";
import { ELSEWHERE, HEADINGS } from "./rendering.js";
import { Resolver } from "./resolver.js";
import { schemeLines } from "./security.js";

const METHOD = /^(?:get|put|post|delete|options|head|patch|trace|query)$/;

function serverLines(root: Node): string[] {
  if (root.swagger === undefined) {
    return listOf(root.servers).map(
      (server) => `- Server ${code(serverUrl(server))}${note(nodeOf(server).description)}`,
    );
  }
  const schemes = listOf(root.schemes).map(textOf);
  const scheme = schemes.includes("https") ? "https" : (schemes[0] ?? "https");
  const url = (root.host ? `${scheme}://${textOf(root.host)}` : "") + textOf(root.basePath);
  return url ? [`- Server ${code(url)}`] : [];
}

/** Tags often hold whole guides. */
function tagSections(root: Node): string[] {
  return listOf(root.tags).flatMap((tag) => {
    const { name, description } = nodeOf(tag);
    return textOf(description).trim() ? `### ${excerpt(textOf(name), 200)}\n\n${textOf(description).trim()}` : [];
  });
}

function indexLine({ method, path, operation }: Source): string {
  return `- ${code(`${method.toUpperCase()} ${path}`)}${note(operation.summary, 80)}`;
}

function operationSections(root: Node, resolver: Resolver): string[] {
  const paths = Object.entries(nodeOf(root.paths)).filter(([path]) => path.startsWith("/"));
  const sources = paths.flatMap(([path, value]): Source[] => {
    const item = resolver.node(value) ?? {};
    return Object.entries(item).flatMap(([method, operation]) =>
      METHOD.test(method) && isNode(operation)
        ? { root, resolver, method, path, item, operation: resolver.node(operation) ?? { requestBody: operation } }
        : [],
    );
  });
  const errors = new Set<string>();
  let length = 0;
  const sections = sources.map((source) => {
    const rendered = renderOperation(source);
    for (const field of rendered.errors) errors.add(fieldLine(field));
    length += rendered.text.length;
    if (length > SPEC_LIMITS.renderedCharacters) {
      throw new InputError(
        `The OpenAPI description expands past the limit of ${count(SPEC_LIMITS.renderedCharacters, "character")}.`,
      );
    }
    return rendered.text;
  });
  return [
    ...(paths.some(([, value]) => !resolver.node(value)) || nodeOf(root.paths).$ref ? [ELSEWHERE.paths] : []),
    ...(errors.size > 0 ? [HEADINGS.errors, [...errors].join("\n")] : []),
    ...(sources.length > 0 ? [HEADINGS.index, sources.map(indexLine).join("\n")] : []),
    ...sections,
  ];
}

/** The description as Markdown, in the form that `specOf` reads. */
export function renderSpec(root: Node): string {
  const resolver = new Resolver(root);
  const info = nodeOf(root.info);
  const webhooks = Object.keys(nodeOf(root.webhooks ?? root["x-webhooks"]));
  const parts = [
    `# ${excerpt(textOf(info.title), 200) || "OpenAPI description"}`,
    textOf(info.description).trim(),
    ...tagSections(root),
    HEADINGS.access,
    [
      `- OpenAPI version ${code(root.openapi ?? root.swagger)}`,
      ...serverLines(root),
      ...schemeLines(root, resolver),
      ...(webhooks.length > 0 ? [`- Webhooks ${webhooks.map(code).join(" ")}`] : []),
    ].join("\n"),
    ...operationSections(root, resolver),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`.toWellFormed();
}
