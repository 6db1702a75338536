import { type Address, parseAddress } from "../request/address.js";
import { type Content, type Pair, type ParsedRequest, pairsOf } from "../request/parsed.js";
import { isPlaceholder, isSurePlaceholder } from "../request/placeholder.js";
import { decoded } from "./schema.js";
import { isAnyHost } from "./servers.js";

/** A request as a server would receive it. */
export interface Sent {
  method: string;
  address: Address;
  /** Decoded, with no empty segment and no final slash. */
  path: string;
  queryText: string;
  query: Pair[];
  /** With names in lower case. */
  header: Pair[];
  cookie: Pair[];
  /** Whether it may hold any cookie. */
  cookieJar: boolean;
  anyStyle: boolean;
  /** The Content-Type that the answer gives. */
  declared: string | undefined;
  content: Content | undefined;
}

/** Holds the place of a slash that was encoded, and so parts no segments. */
export const ENCODED_SLASH = "\uE000";

export const pathOf = (segments: string[]): string =>
  segments.map((segment) => `/${decoded(segment).replaceAll("/", ENCODED_SLASH)}`).join("");

export const essenceOf = (mediaType: string): string => (mediaType.split(";")[0] as string).trim().toLowerCase();

export function sentOf(request: ParsedRequest): Sent {
  const address = parseAddress(request.url.trim().replace(/^[^/?]+/, (start) => (isPlaceholder(start) ? "" : start)));
  const headers = new Map(request.headers);
  if (address.host?.includes("@") && !headers.has("authorization")) headers.set("authorization", "Basic credentials");
  const host = address.host?.replace(/^.*@/, "");
  const isBase = host !== undefined && isAnyHost(host) && /base|url|endpoint|root/.test(host);
  const queryText = [address.query, request.queryText].filter(Boolean).join("&");
  const cookies = headers.get("cookie")?.split(/;\s*/) ?? [];
  const declared = headers.get("content-type");
  return {
    method: request.method,
    address: { ...address, host: isBase ? undefined : host },
    path: pathOf(address.segments),
    queryText,
    query: pairsOf(queryText),
    header: [...headers],
    cookie: cookies.map((each): Pair => [each.replace(/=.*/s, ""), decoded(each.replace(/^[^=]*=?/, ""))]),
    cookieJar: request.cookieJar === true || cookies.some(isSurePlaceholder),
    anyStyle: request.anyStyle === true,
    declared: declared && essenceOf(declared),
    content: request.content,
  };
}
