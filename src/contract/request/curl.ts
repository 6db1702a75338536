import { addHeader, bodyNames, type Content, formNames, isForm, type Pair, type ParsedRequest } from "./parsed.js";
import { isPlaceholder, UNSEEN } from "./placeholder.js";
import { type Command, readCommand, type Scope } from "./shell.js";

const SHORT: Record<string, string> = {
  X: "request",
  H: "header",
  d: "data",
  F: "form",
  u: "user",
  b: "cookie",
  T: "upload-file",
  G: "get",
  I: "head",
  o: "output",
  A: "user-agent",
  e: "referer",
  m: "max-time",
  w: "write-out",
  x: "proxy",
  c: "cookie-jar",
  D: "dump-header",
  E: "cert",
  K: "config",
  r: "range",
  n: "netrc",
};
const DATA = /^(?:data(?:-raw|-binary|-ascii|-urlencode)?|json|form(?:-string)?)$/;
const TAKES_VALUE =
  /^(?:request|header|user|cookie|upload-file|url|url-query|oauth2-bearer|output|user-agent|referer|max-time|write-out|proxy|cookie-jar|dump-header|connect-timeout|retry|cacert|capath|cert|key|config|range|aws-sigv4|resolve|unix-socket|output-dir|netrc-file)$/;
/** The scheme that `-u` has beside each of these options. */
const SCHEMES = { digest: "Digest", ntlm: "NTLM", negotiate: "Negotiate", "aws-sigv4": "AWS4-HMAC-SHA256" };

/** Options by their long names, and other words under the name `url`. */
function optionsOf(words: string[]): Pair[] {
  const options: Pair[] = [];
  const takesValue = (name: string): boolean => TAKES_VALUE.test(name) || DATA.test(name);
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    const long = /^--([\w.-]+)(?:=(.*))?$/s.exec(word);
    if (long)
      options.push([long[1] as string, long[2] ?? (takesValue(long[1] as string) ? (words.shift() ?? "") : "")]);
    else if (!word.startsWith("-")) options.push(["url", word]);
    else {
      for (let at = 1; at < word.length; at++) {
        const name = SHORT[word.charAt(at)] ?? "";
        options.push([name, takesValue(name) ? word.slice(at + 1) || (words.shift() ?? "") : ""]);
        if (takesValue(name)) break;
      }
    }
  }
  return options;
}

/** An option's data as it is sent. Undefined where it comes from a file that the answer does not show. */
function dataOf([option, value]: Pair, files: Scope): string | undefined {
  if (option === "data-raw") return value;
  if (option !== "data-urlencode" && option !== "url-query") return value.startsWith("@") ? files.get(value) : value;
  const [, name = "", sign, rest = value] = /^([^=]*)(=)(.*)$/s.exec(value) ?? /^([^@]*)(@)(.*)$/s.exec(value) ?? [];
  const text = sign === "@" ? (files.get(`@${rest}`) ?? UNSEEN) : rest;
  return `${name}${name && "="}${encodeURIComponent(text.toWellFormed())}`;
}

/** A file's part keeps its `@name`. */
function partOf([option, field]: Pair): Pair {
  const [, name = field, value = ""] = /^([^=]*)=(.*)$/s.exec(field) ?? [];
  if (option === "form-string") return [name, value];
  const bare = value.replace(/;\s*(?:type|filename|headers|encoder)=.*$/s, "");
  const quoted = /^(@?)"(.*)"$/s.exec(bare);
  if (quoted) return [name, `${quoted[1]}${quoted[2]?.replace(/\\(["\\])/g, "$1")}`];
  return [name, /^<[^<>]+$/.test(bare) ? UNSEEN : bare];
}

function contentOf(data: Pair[], files: Scope): Content | undefined {
  const parts = data.filter(([option]) => option.startsWith("form"));
  if (parts.length > 0) return { kind: "parts", parts: parts.map(partOf) };
  const texts = data.map((each) => dataOf(each, files));
  if (texts.includes(undefined)) return { kind: "file" };
  return data[0] && { kind: "text", text: texts.join(data[0][0] === "json" ? "" : "&") };
}

/** What curl would send: one request for each URL. */
export function curlRequests({ words, input }: Command, scope: Scope = new Map()): ParsedRequest[] {
  const options = optionsOf(words.slice(1));
  const files = input === undefined ? scope : new Map([...scope, ["@-", input]]);
  const all = (name: string): string[] => options.filter(([each]) => each === name).map(([, value]) => value);
  const has = (name: string): boolean => all(name).length > 0;
  const data = options.filter(([name]) => DATA.test(name));

  const headers = new Map<string, string>();
  const scheme = Object.entries(SCHEMES).find(([option]) => has(option))?.[1] ?? "Basic";
  if (has("user") || has("netrc") || has("netrc-file")) headers.set("authorization", `${scheme} credentials`);
  if (has("oauth2-bearer")) headers.set("authorization", "Bearer token");
  if (has("cookie")) headers.set("cookie", all("cookie").join("; "));
  if (has("json")) headers.set("content-type", "application/json");
  for (const agent of all("user-agent")) headers.set("user-agent", agent);
  for (const referer of all("referer")) headers.set("referer", referer);
  for (const line of all("header")) addHeader(headers, line);

  const inBody = has("get") ? [] : data;
  const inQuery = [...options.filter(([name]) => name === "url-query"), ...(has("get") ? data : [])];
  const implied = has("head") ? "HEAD" : has("upload-file") ? "PUT" : inBody.length > 0 ? "POST" : "GET";
  const request: Omit<ParsedRequest, "url"> = {
    method: (all("request").at(-1) ?? implied).toUpperCase(),
    headers,
    query: inQuery.flatMap(([, value]) => formNames(value)),
    body: inBody.flatMap(([, value]) => bodyNames(value)),
    isForm: data.some(([, value]) => isForm(value)),
    queryText: inQuery.flatMap((each) => dataOf(each, files) ?? []).join("&"),
    content: has("upload-file") ? { kind: "file" } : contentOf(inBody, files),
    cookieJar: all("cookie").some((cookie) => !cookie.includes("=")),
  };
  const urls = all("url").filter((url) => url.includes("/"));
  const pathless = all("url").filter((url) => isPlaceholder(url) || /^[\w-]+\.\w/.test(url));
  return (urls.length > 0 ? urls : pathless.slice(0, 1)).map((url) => ({ ...request, url }));
}

/** What curl would send to each path in the command that starts `text`. */
export const parseCurl = (text: string): ParsedRequest[] =>
  curlRequests(readCommand(text)).filter(({ url }) => url.includes("/"));
