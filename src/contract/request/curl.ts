import { split } from "shlex";
import { addHeader, bodyNames, formNames, isForm, type ParsedRequest } from "./parsed.js";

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
};
const DATA = /^(?:data(?:-raw|-binary|-ascii|-urlencode)?|json|form(?:-string)?)$/;
const TAKES_VALUE =
  /^(?:request|header|user|cookie|upload-file|url|url-query|oauth2-bearer|output|user-agent|referer|max-time|write-out|proxy|cookie-jar|dump-header|connect-timeout|retry|cacert|cert|key)$/;

/** The command that starts `text`: up to a line end, backtick, pipe or `;` that is outside quotes and not continued. */
function commandAt(text: string): string {
  const source = text.replace(/[\\^][ \t]*\r?\n/g, " ").replace(/\r?\n(?=\s*(?:-[a-zA-Z-]|["']?https?:))/g, " ");
  for (const found of source.matchAll(/'[^']*'|"(?:[^"\\]|\\.)*"|\\.|([\n`|;]|&&|\s#)/gs)) {
    if (found[1]) return source.slice(0, found.index);
  }
  return source;
}

/** Options by their long names, and other words under the name `url`. */
function optionsOf(words: string[]): [name: string, value: string][] {
  const options: [string, string][] = [];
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

function wordsOf(command: string): string[] {
  try {
    return split(command).slice(1);
  } catch {
    // A shell would not run a command with an open quote either.
    return [];
  }
}

/** What curl would send for the command that starts `text`: one request for each URL. */
export function parseCurl(text: string): ParsedRequest[] {
  const options = optionsOf(wordsOf(commandAt(text)));
  const all = (name: string): string[] => options.filter(([each]) => each === name).map(([, value]) => value);
  const has = (name: string): boolean => all(name).length > 0;
  const data = options.filter(([name]) => DATA.test(name)).map(([, value]) => value);

  const headers = new Map<string, string>();
  if (has("user")) headers.set("authorization", "Basic credentials");
  if (has("oauth2-bearer")) headers.set("authorization", "Bearer token");
  if (has("cookie")) headers.set("cookie", all("cookie").join("; "));
  if (has("json")) headers.set("content-type", "application/json");
  for (const line of all("header")) addHeader(headers, line);

  const sendsBody = data.length > 0 && !has("get");
  const implied = has("head") ? "HEAD" : has("upload-file") ? "PUT" : sendsBody ? "POST" : "GET";
  const method = (all("request").at(-1) ?? implied).toUpperCase();
  const query = [...all("url-query"), ...(has("get") ? data : [])].flatMap(formNames);
  const body = sendsBody ? data.flatMap(bodyNames) : [];
  return all("url")
    .filter((url) => url.includes("/"))
    .map((url) => ({ method, url, headers, query, body, isForm: data.some(isForm) }));
}
