/** A URL or a path, in parts. Placeholders may stand anywhere, so `URL` cannot parse it. */
export interface Address {
  scheme: string | undefined;
  /** In lower case; undefined where the address is a path, or starts with a variable for the base URL. */
  host: string | undefined;
  segments: string[];
  query: string;
}

const BASE_VARIABLE = /^(?:\$\{?\w+\}?|\{\{?[\w .-]+\}\}?|<[\w .-]+>|[A-Z]+(?:_[A-Z]+)+)(?::[\w${}<>]+)?(?=\/)/;
const PLACEHOLDER = /\{\{[^{}]*\}\}|\$?\{[^{}]*\}|<[^<>]*>|\[[^[\]]*\]|^:[A-Za-z_]\w*|\$[A-Za-z_]\w*/g;

export function parseAddress(text: string): Address {
  const [, location = "", query = ""] = /^([^?#]*)(?:\?([^#]*))?/.exec(text.replace(BASE_VARIABLE, "")) ?? [];
  const [, scheme, rest = ""] = /^(?:([a-z]+):\/\/)?(.*)$/is.exec(location) ?? [];
  const parts = rest.split("/");
  const hasHost =
    scheme !== undefined || /\.[a-z]{2,}(?::\d+)?$|^localhost\b|^[\w-]+:\d+$|^[\d.]+(?::\d+)?$/i.test(parts[0] ?? "");
  const defaultPort = scheme?.toLowerCase() === "http" ? /:80$/ : /:443$/;
  const host = hasHost ? parts.shift()?.toLowerCase().replace(defaultPort, "") : undefined;
  return { scheme: scheme?.toLowerCase(), host, segments: parts.filter((part) => part !== ""), query };
}

/** Whether a host or path segment fits a documented one, whose placeholders take any value. */
export function fits(given: string, documented: string): boolean {
  const literals = documented.split(PLACEHOLDER);
  if (literals.length === 1) return given === documented;
  let at = 0;
  for (const [index, literal] of literals.entries()) {
    if (index === 0) at = given.startsWith(literal) ? literal.length : -1;
    else if (index === literals.length - 1) return given.endsWith(literal) && given.length - literal.length > at;
    else at = given.includes(literal, at + 1) ? given.indexOf(literal, at + 1) + literal.length : -1;
    if (at < 0) return false;
  }
  return false;
}

export function pathFits(given: string[], documented: string[]): boolean {
  return given.length === documented.length && given.every((segment, at) => fits(segment, documented[at] as string));
}
