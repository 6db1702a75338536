export type Pair = [name: string, value: string];

/** A body: text as it is sent, the parts of a multipart form, or a file that the answer does not show. */
export type Content = { kind: "text"; text: string } | { kind: "parts"; parts: Pair[] } | { kind: "file" };

/** A request as an answer wrote it. */
export interface ParsedRequest {
  method: string;
  url: string;
  /** By name in lower case. */
  headers: Map<string, string>;
  /** Query parameters given apart from the URL. */
  query: string[];
  /** The body's field names; nested ones also as `parent.child`. */
  body: string[];
  /** Whether the body is written as `a=1&b=2`. */
  isForm?: boolean;
  /** The parameters of `query` with their values, URL-encoded. */
  queryText: string;
  /** Set where the query was given as data, which leaves its style to the client. */
  anyStyle?: boolean;
  content: Content | undefined;
  /** Set where cookies come from a file, which may hold any. */
  cookieJar?: boolean;
}

export const METHODS = "GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS";

/** The names in `a=1&b[c]=2`. `b[c]` also gives `b` and `b.c`. */
export function formNames(form: string): string[] {
  return [...new URLSearchParams(form).keys()].flatMap((key) => {
    const name = key.trim();
    return [name, name.replace(/\[.*/, ""), name.replace(/\[\d*\]/g, "").replace(/\[([^\]]*)\]/g, ".$1")];
  });
}

const JSON_TOKEN = /((?<!\\)"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[\w$]+)(\s*:)?|\/\/.*|[{}]/g;

/** The keys of a JSON object. Models write `...`, comments and bare placeholders, so this scans and does not parse. */
function jsonNames(text: string): string[] {
  const names: string[] = [];
  const path: string[] = [];
  for (const [token, word = "", colon] of text.matchAll(JSON_TOKEN)) {
    if (token === "{") path.push("");
    else if (token === "}") {
      path.pop();
      if (path.length === 0) break;
    } else if (colon && path.length > 0 && path.length < 32) {
      path[path.length - 1] = word.replace(/^["']|["']$/g, "");
      names.push(path.join("."));
    }
  }
  return names;
}

export const isForm = (body: string): boolean => /^\s*[^\s=&{[][^\s=&]*=/.test(body);

export function bodyNames(body: string): string[] {
  const text = body.trim();
  if (/^[[{]/.test(text)) return jsonNames(text);
  const parts = [...text.matchAll(/form-data; name="([^"]+)"/g)].map(([, name = ""]) => name);
  if (parts.length > 0) return parts;
  return isForm(text) ? formNames(text.split(/\n(?!\s*&)/)[0] as string) : [];
}

/** Adds a `Name: value` line. A header without a value is not sent. */
export function addHeader(headers: Map<string, string>, line: string): void {
  const [, name, value] = /^\s*([\w-]+)\s*:\s*(\S.*)$/s.exec(line) ?? [];
  if (name && value) headers.set(name.toLowerCase(), value.trim());
}

export const pairsOf = (form: string): Pair[] =>
  [...new URLSearchParams(form)].map(([name, value]) => [name.trim(), value]);

/** A value as form fields: a list of scalars repeats its name, and all else that nests goes in brackets. */
export function flattened(name: string, value: unknown): Pair[] {
  if (typeof value !== "object" || value === null) return [[name, String(value ?? "")]];
  return Object.entries(value).flatMap(([key, each]) => {
    const repeats = Array.isArray(value) && typeof each !== "object";
    return flattened(repeats ? name : name === "" ? key : `${name}[${key}]`, each);
  });
}
