import type { Server } from "../../../records/form.js";
import { listOf, type Node, nodeOf, textOf } from "./document.js";
import { code, either, note } from "./fields.js";

const VARIABLE = /\{([^{}]+)\}/g;
const MOST_ADDRESSES = 40;

type Variable = NonNullable<Server["variables"]>[string];

export interface DescribedServer {
  server: Server;
  description: string;
}

/** A relative address counts from where the description lies, and keeps no host: the docs may be a copy. */
function addressOf(written: string, from: string | undefined): string {
  if (/^(?:\{|[a-z][\w+.-]*:\/\/|\/(?!\/))/i.test(written)) return written;
  if (/^(?:\/\/|localhost\b|[\w{}-]+(?:\.[\w{}-]+)*\.[a-z]{2,}(?:[:/]|$))/i.test(written)) {
    return `https://${written.replace(/^\/\//, "")}`;
  }
  const path = written === "" ? "/" : (URL.parse(written, from ?? "https://host.invalid/")?.pathname ?? "/");
  return path.replaceAll("%7B", "{").replaceAll("%7D", "}");
}

function variableOf(declared: Node, isLeading: boolean): Variable {
  const fallback = declared.default === undefined || declared.default === null ? [] : [textOf(declared.default)];
  const listed = listOf(declared.enum).map(textOf);
  // An open variable stays within its segment, which such a default does not.
  const isClosed = listed.length > 0 || (!isLeading && fallback[0]?.includes("/"));
  return {
    ...(isClosed && { values: [...new Set([...fallback, ...listed])] }),
    ...(fallback.length > 0 && { default: fallback[0] }),
  };
}

const trimmed = (url: string): string => url.replace(/(?<!\/)\/+$/, "") || "/";

export function serversIn(list: unknown, from: string | undefined): DescribedServer[] {
  return listOf(list).flatMap((each) => {
    const { url: written, variables: declared, description } = nodeOf(each);
    if (typeof written !== "string") return [];
    const url = trimmed(addressOf(written.replace(/\s+/g, ""), from));
    const variables = [...url.matchAll(VARIABLE)].map(({ 1: name = "", index }) => [
      name,
      variableOf(nodeOf(nodeOf(declared)[name]), index === 0),
    ]);
    const server = { url, ...(variables.length > 0 && { variables: Object.fromEntries(variables) }) };
    return { server, description: textOf(description) };
  });
}

export function rootServers(root: Node, from: string | undefined): DescribedServer[] {
  if (root.swagger === undefined) return serversIn(root.servers, from);
  const [host, path] = [
    textOf(root.host).replace(/^\w+:\/\/|\/$/g, ""),
    textOf(root.basePath).replace(/^(?=[^/])/, "/"),
  ];
  const listed = ["https", "http"].filter((scheme) => listOf(root.schemes).includes(scheme));
  const urls = host ? (listed.length > 0 ? listed : ["https"]).map((scheme) => `${scheme}://${host}${path}`) : [path];
  return serversIn(
    urls.filter(Boolean).map((url) => ({ url })),
    from,
  );
}

/** A server's URL with each listed value of its variables, the defaults first. An open one stays at its default. */
export function addressesOf({ url, variables = {} }: Server): string[] {
  let urls = [url];
  for (const [name, { values, default: fallback }] of Object.entries(variables)) {
    const isInHost = /^[^/]*\/\/[^/]*$|^$/.test(url.slice(0, url.indexOf(`{${name}}`)));
    const choices = values ?? (fallback === undefined || (fallback === "" && isInHost) ? [`{${name}}`] : [fallback]);
    urls = urls.flatMap((each) => choices.map((value) => each.split(`{${name}}`).join(value))).slice(0, MOST_ADDRESSES);
  }
  return [...new Set(urls.map((each) => trimmed(each.replace(/(?<!:)\/{2,}/g, "/"))))];
}

export function serverText({ server, description }: DescribedServer): string {
  const variables = Object.entries(server.variables ?? {}).map(([name, { values, default: fallback }]) => {
    const shown = (value: string): string => (value === "" ? "empty" : code(value));
    const range = values ? `one of ${values.map(shown).join(" ")}` : "any value";
    return `${code(name)} is ${range}${fallback === undefined ? "" : `, by default ${shown(fallback)}`}`;
  });
  const addresses = addressesOf(server).filter((url) => url !== server.url);
  const filled = addresses.length > 0 ? `, such as ${either(addresses)}` : "";
  return `${code(server.url)}${variables.length > 0 ? ` (${variables.join("; ")})` : ""}${filled}${note(description)}`;
}
