import { type Node, nodeOf, textOf } from "./document.js";
import { code, note } from "./fields.js";
import type { Resolver } from "./resolver.js";

const declared = (root: Node): Node => nodeOf(root.securityDefinitions ?? nodeOf(root.components).securitySchemes);

/** What to send. A scheme's own key is left out, since a model takes it for a header's name. */
function wayOf({ type, scheme, name, in: place }: Node): string {
  if (type === "apiKey" && /^(?:header|query|cookie)$/.test(textOf(place))) {
    return `API key in ${place === "query" ? "query parameter" : place} ${code(name)}`;
  }
  const header = "in header `Authorization` with scheme";
  if (type === "oauth2" || type === "openIdConnect") return `OAuth 2 token ${header} \`Bearer\``;
  const word = (type === "basic" ? type : textOf(scheme)).toLowerCase().replace(/[^\w-]/g, "");
  if (word) return `HTTP credentials ${header} ${code(word.charAt(0).toUpperCase() + word.slice(1))}`;
  return type === "mutualTLS" ? "mutual TLS" : "other";
}

export function schemeLines(root: Node, resolver: Resolver): string[] {
  return Object.entries(declared(root)).map(([id, value]) => {
    const scheme = resolver.node(value) ?? {};
    return `- Authentication by ${wayOf(scheme)} (spec label ${id.replace(/[^\w.-]/g, "_")})${note(scheme.description, 2000)}`;
  });
}

export function securityLine(root: Node, resolver: Resolver, operation: Node): string[] {
  const security = operation.security ?? root.security;
  if (!Array.isArray(security)) return [];
  const needs = (way: unknown): string[] =>
    Object.keys(nodeOf(way)).map((id) => wayOf(resolver.node(declared(root)[id]) ?? {}));
  const ways = new Set(security.map((way) => needs(way).join(" and ") || "none"));
  return [`Security: ${[...ways].join(" or ") || "none"}`];
}
