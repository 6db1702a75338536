import { endOfBrackets } from "./json-text.js";
import { addHeader, bodyNames, type Content, isForm, type Pair, type ParsedRequest } from "./parsed.js";

const LABEL = /^\s*(?:[-*] )?\**(?:with )?(?:request |json )?(headers?|body|payload|data)\**:\**\s*/i;
const HEADER = /^\s*(?:[-*] )?`?([\w-]+: .*?)`?\s*$/;
const RESPONSE = /^\W*(?:HTTP\/\d|(?:the |example |sample |expected )*(?:response|returns?)\b)/i;

function partsOf(body: string): Pair[] {
  return body.split(/^--\S.*$/m).flatMap((part): Pair[] => {
    const name = /form-data; *name="?([^";\r\n]+)/i.exec(part)?.[1];
    const file = /filename="?([^";\r\n]+)/i.exec(part)?.[1];
    const value = /\n\r?\n(.*)$/s.exec(part.trimStart())?.[1]?.trim() ?? "";
    return name ? [[name, file ? `@${file}` : value]] : [];
  });
}

/** A body less the fence and the prose that follow it. */
function contentOf(rest: string): Content | undefined {
  const text = (rest.split(/^\s*```/m)[0] as string).trim();
  if (text === "") return undefined;
  if (/^--.*\r?\ncontent-/i.test(text)) return { kind: "parts", parts: partsOf(text) };
  if (isForm(text)) {
    const form = text.replace(/\s*\n\s*&|&\s*\n\s*/g, "&").split(/`?\s*\n|`$/)[0] as string;
    return { kind: "text", text: form };
  }
  const end = /^[[{]/.test(text) ? endOfBrackets(text, 0) : text.length;
  return { kind: "text", text: /^(?:`|\s*\n\s*[^\s[\]{},"])/.test(text.slice(end)) ? text.slice(0, end) : text };
}

/** The headers and body that follow a request line, also where they are labelled or fenced. */
export function parseHttp(method: string, url: string, following: string): ParsedRequest {
  const headers = new Map<string, string>();
  const lines = following.split("\n").slice(1);
  let body = "";
  for (const [at, raw] of lines.entries()) {
    if (RESPONSE.test(raw)) break;
    const line = raw.replace(LABEL, "").replace(/^`(?!`)/, "");
    const header = HEADER.exec(line)?.[1];
    if (/^\s*(?:[[{]|[^\s=&:]+=|--\w)/.test(line)) {
      body = [line, ...lines.slice(at + 1)].join("\n");
      break;
    }
    if (header) addHeader(headers, header);
  }
  // Nothing marks the start of a body of another type, such as plain text, but the empty line.
  const isOther = !/json|form|^$/i.test(headers.get("content-type") ?? "");
  const content = contentOf(isOther ? (/\n\r?\n(.*)$/s.exec(following)?.[1] ?? "") : body);
  const names = { query: [], body: bodyNames(body), isForm: isForm(body) };
  return { method: method.toUpperCase(), url, headers, ...names, queryText: "", content };
}
