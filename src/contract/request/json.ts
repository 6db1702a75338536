import { z } from "zod";
import { addHeader, bodyNames, type Content, flattened, formNames, type ParsedRequest } from "./parsed.js";

const fields = z.union([z.record(z.string(), z.unknown()), z.array(z.unknown()), z.string()]).nullish();
const requestSchema = z.object({
  method: z.string(),
  url: z.string().optional(),
  path: z.string().optional(),
  endpoint: z.string().optional(),
  headers: z.union([z.array(z.string()), z.record(z.string(), z.unknown())]).nullish(),
  query: fields,
  params: fields,
  body: fields,
  json: fields,
  data: fields,
});

/** The outermost JSON objects in a text, with where each starts and ends. */
export function jsonObjectsIn(text: string): { value: unknown; start: number; end: number }[] {
  const objects = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\\n]|\\.)*"|[{}]/g)) {
    if (token === "{" && depth++ === 0) start = index;
    if (token !== "}" || depth === 0 || --depth > 0) continue;
    try {
      objects.push({ value: JSON.parse(text.slice(start, index + 1)) as unknown, start, end: index + 1 });
    } catch {
      // Braces in prose or in a path.
    }
  }
  return objects;
}

const encoded = (data: unknown): string =>
  typeof data === "string" ? data : new URLSearchParams(flattened("", data)).toString();

function contentOf(body: unknown, type = ""): Content | undefined {
  if (body === "") return undefined;
  if (typeof body === "string") return { kind: "text", text: body };
  if (/multipart/i.test(type)) return { kind: "parts", parts: flattened("", body) };
  return { kind: "text", text: /urlencoded/i.test(type) ? encoded(body) : JSON.stringify(body) };
}

/** A request written as `{"method": …, "url": …}`. */
export function parseJsonRequest(value: unknown): ParsedRequest | undefined {
  const { data: request } = requestSchema.safeParse(value);
  const url = request?.url ?? request?.path ?? request?.endpoint;
  if (!request || url === undefined) return undefined;
  const headers = new Map<string, string>();
  const lines = Array.isArray(request.headers)
    ? request.headers
    : Object.entries(request.headers ?? {}).map(([name, given]) => `${name}: ${given ?? ""}`);
  for (const line of lines) addHeader(headers, line);
  const query = request.query ?? request.params ?? {};
  const body = request.body ?? request.json ?? request.data ?? "";
  return {
    method: request.method.toUpperCase(),
    url,
    headers,
    query: typeof query === "string" ? formNames(query) : Object.keys(query),
    body: bodyNames(typeof body === "string" ? body : JSON.stringify(body)),
    queryText: encoded(query),
    anyStyle: typeof query !== "string",
    content: contentOf(body, headers.get("content-type")),
  };
}
