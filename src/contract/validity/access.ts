import type { Form, Way } from "../../records/form.js";
import type { Sent } from "./sent.js";

export type Credential = Way["credentials"][number];

export const PLACE_WORDS = {
  path: "path parameter",
  query: "query parameter",
  querystring: "query",
  header: "header",
  cookie: "cookie",
  body: "body field",
} as const;

export const isNamed = (credential: Credential, place: string, name: string): boolean =>
  credential.in === place &&
  (place === "header" ? credential.name?.toLowerCase() === name.toLowerCase() : credential.name === name);

function hasScheme(value: string, scheme: string): boolean {
  const rest = value.slice(scheme.length);
  // An API's own word may be joined to its secret, as in `key=…`. HTTP's schemes take a space.
  const joint = /^(?:bearer|basic|digest)$/i.test(scheme) ? /^\s/ : /^[\s=:]/;
  const isWhole = /\W$/.test(scheme) || joint.test(rest);
  return value.toLowerCase().startsWith(scheme.toLowerCase()) && isWhole && rest.trim() !== "";
}

function sends(credential: Credential, sent: Sent, fields: Record<string, unknown>): boolean {
  const { in: place, name, scheme } = credential;
  if (place === "cookie" && (sent.cookieJar || (name === undefined && sent.cookie.length > 0))) return true;
  const given = place === "body" ? Object.entries(fields) : sent[place];
  return given.some(([key, value]) => {
    if (!isNamed(credential, place, key) || value === "" || value === null) return false;
    return place !== "header" || !scheme || hasScheme(String(value), scheme);
  });
}

/** The credentials of a way that a request lacks. `fields` are those of its body. */
export const lacking = (way: Way, sent: Sent, fields: Record<string, unknown>): Credential[] =>
  way.credentials.filter((credential) => !sends(credential, sent, fields));

export const waysOf = <W extends Way>({ access }: Form, ways: W[]): W[] =>
  (access?.ways ?? []).flatMap((id) => ways.find((way) => way.id === id) ?? []);

const inWords = ({ in: place, name, scheme }: Credential): string =>
  name ? `the ${PLACE_WORDS[place]} ${name}${scheme ? ` with ${scheme}` : ""}` : "a cookie";

/** Why a request may not call a form, if so. */
export function accessFault(form: Form, ways: Way[], sent: Sent, fields: Record<string, unknown>): string | undefined {
  const taken = waysOf(form, ways).map((way) => ({ way, lacks: lacking(way, sent, fields) }));
  if (taken.length === 0 || taken.some(({ lacks }) => lacks.length === 0)) return undefined;
  // A credential under the wrong scheme is refused even where none is needed.
  const isMiswritten = (each: Credential): boolean => sent.header.some(([name]) => isNamed(each, "header", name));
  if (form.access?.optional && !taken.some(({ lacks }) => lacks.some(isMiswritten))) return undefined;
  const begun = taken.filter(({ way, lacks }) => lacks.length < way.credentials.length);
  const wanted = (begun.length > 0 ? begun : taken).map(({ lacks }) => [...new Set(lacks.map(inWords))].join(" and "));
  return `The request lacks ${[...new Set(wanted)].join(", or ")}.`;
}
