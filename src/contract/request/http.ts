import { addHeader, bodyNames, isForm, type ParsedRequest } from "./parsed.js";

const LABEL = /^\s*(?:[-*] )?\**(?:with )?(?:request |json )?(headers?|body|payload|data)\**:\**\s*/i;
const HEADER = /^\s*(?:[-*] )?`?([\w-]+: .*?)`?\s*$/;
const RESPONSE = /^\W*(?:HTTP\/\d|(?:the |example |sample |expected )*(?:response|returns?)\b)/i;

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
  return { method: method.toUpperCase(), url, headers, query: [], body: bodyNames(body), isForm: isForm(body) };
}
