// Servers and ways to authenticate, as an author writes them.

import { z } from "zod";
import type { CitedServer, CitedWay, Provenance } from "../../records/contract.js";
import { type Server, serverSchema, type Way, waySchema } from "../../records/form.js";
import type { Citation } from "../../records/task.js";
import { compareText } from "../../util/hash.js";
import { excerpt } from "../../util/text.js";
import type { Credential } from "../validity/access.js";
import { type Excerpt, holds } from "./excerpt.js";
import { literalsOf } from "./forms.js";

export const quotesSchema = z.array(z.string()).min(1);
export const writtenServerSchema = serverSchema.extend({ quotes: quotesSchema });
export const writtenWaySchema = waySchema.extend({ quotes: quotesSchema });

export const WAY_INSTRUCTIONS = `A WAY is one way to authenticate a request: {"id": a short name, "credentials": [{"in": "header", "query", "cookie" or "body", "name": …, "scheme": the word before the secret in a header, if there is one}, …], "quotes": […]}.
All its credentials are sent together, as the parameters of a signature are. Another scheme, name or place is another way. Basic authentication is the header Authorization with the scheme Basic. A cookie that the docs do not name has no "name". A secret in the path is a path parameter, not a way.`;

export const byAuthor = (citations: Citation[]): Provenance => ({ source: "author", confirmedBy: null, citations });

/** The citation of each quote, or the fault of the first that is not in the passages. */
export function citeAll(passages: Excerpt, quotes: readonly string[]): Citation[] | string {
  const citations = quotes.map((quote) => passages.cite(quote));
  const missing = quotes[citations.indexOf(undefined)];
  if (missing !== undefined) return `the quote "${excerpt(missing, 80)}" is not in the passages.`;
  return citations.filter((citation) => citation !== undefined);
}

export function checkServer(written: z.output<typeof writtenServerSchema>, passages: Excerpt): CitedServer | string {
  const { quotes, variables } = written;
  const url = written.url.trim().replace(/\/$/, "");
  const citations = citeAll(passages, quotes);
  if (typeof citations === "string") return `The server ${url}: ${citations}`;
  const quoted = citations.map(({ quote }) => quote).join("\n");
  const unquoted = literalsOf(url).find((literal) => !quoted.replaceAll("\\", "").includes(literal));
  if (unquoted !== undefined) return `The server ${url}: its quotes do not give "${unquoted}".`;
  // A table of versions may list the 9 of `v9`.
  const values = Object.values(variables ?? {}).flatMap((variable) => variable.values ?? []);
  const invented = values.find((value) => !passages.holds(value) && !passages.holds(value.replace(/^\D+(?=\d)/, "")));
  if (invented !== undefined) return `The server ${url}: the value "${invented}" is not in the passages.`;
  return { url, ...(variables && { variables }), ...byAuthor(citations) };
}

export function checkWay(written: z.output<typeof writtenWaySchema>, passages: Excerpt): CitedWay | string {
  const { id, credentials, quotes } = written;
  const citations = citeAll(passages, quotes);
  if (typeof citations === "string") return `The way "${id}": ${citations}`;
  const quoted = citations.map(({ quote }) => quote).join("\n");
  // Docs may show a scheme without the header's name, and Basic as curl's option.
  const signsOf = ({ in: place, name = place, scheme }: Credential): string[] =>
    scheme === undefined ? [name] : /^basic$/i.test(scheme) ? [scheme, "-u", "--user"] : [scheme];
  const unquoted = credentials.map(signsOf).find((signs) => !signs.some((sign) => holds(quoted, sign)));
  if (unquoted) return `The way "${id}": its quotes do not give "${unquoted[0]}".`;
  const nameless = credentials.find(({ in: place, name }) => name === undefined && place !== "cookie");
  if (nameless) return `The way "${id}": its ${nameless.in} credential has no name.`;
  const invented = credentials.find(({ name = "" }) => !/^authorization$/i.test(name) && !passages.holds(name));
  if (invented) return `The way "${id}": "${invented.name}" is not in the passages.`;
  return { id, credentials, ...byAuthor(citations) };
}

/** Equal for ways that a request cannot tell apart. */
export function signatureOf({ credentials }: Way): string {
  const each = credentials.map(({ in: place, name = "", scheme = "" }) =>
    `${place} ${name} ${scheme}`.trim().toLowerCase(),
  );
  return each.sort(compareText).join();
}

/** Every base URL that a server stands for. A variable without values stays, as `{}`. */
export function urlsOf({ url, variables = {} }: Server): string[] {
  let urls = [""];
  for (const [at, piece] of url.split(/\{([^{}]*)\}/).entries()) {
    const values = at % 2 === 0 ? [piece] : (Object.hasOwn(variables, piece) && variables[piece]?.values) || ["{}"];
    urls = urls.flatMap((start) => values.map((value) => start + value)).slice(0, 100);
  }
  return urls.map((each) => each.replace(/(?<!:)\/{2,}/g, "/").replace(/\/$/, ""));
}

/** What a base URL puts between its host and an operation's path. */
export const prefixOf = (url: string): string => url.replace(/^(?:\w+:\/\/)?[^/]*/, "");
