import { type Relation, resolveLink } from "../page/content.js";
import type { Visit } from "./reader.js";

const LINK_VALUE = /<([^<>]*)>((?:\s*;\s*[\w*-]+(?:\s*=\s*(?:"[^"]*"|[^;,]*))?)*)/g;

/** The entries of a `Link` header (RFC 8288), one for each relation that they name. */
function parseLinkHeader(header: string, base: string): Relation[] {
  return [...header.matchAll(LINK_VALUE)].flatMap(([, target = "", rest = ""]) => {
    const parameters = [...rest.matchAll(/;\s*([\w*-]+)\s*=\s*(?:"([^"]*)"|([^;,\s]*))/g)];
    const value = (name: string): string => {
      const found = parameters.find((parameter) => parameter[1]?.toLowerCase() === name);
      return (found?.[2] ?? found?.[3] ?? "").toLowerCase();
    };
    const url = resolveLink(target, base);
    return url
      ? value("rel")
          .split(/\s+/)
          .map((rel) => ({ url, rel, type: value("type") }))
      : [];
  });
}

/** What a response declares, in its headers and its `<link>` elements. */
export function relationsOf({ answer, content }: Visit): Relation[] {
  const llms = answer.headers["x-llms-txt"] && resolveLink(answer.headers["x-llms-txt"], answer.url);
  return [
    ...parseLinkHeader(answer.headers.link ?? "", answer.url),
    ...(llms ? [{ url: llms, rel: "llms-txt", type: "" }] : []),
    ...(content?.markup?.relations ?? []),
  ];
}

export function declared(visit: Visit, ...rels: string[]): string[] {
  return relationsOf(visit).flatMap(({ rel, url }) => (rels.includes(rel) ? [url] : []));
}
