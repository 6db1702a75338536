import { parseAddress, pathFits } from "../../contract/request/address.js";
import { endOfBrackets, parseJson } from "../../contract/request/json-text.js";
import { formNames, type ParsedRequest } from "../../contract/request/parsed.js";
import type { Credential, RequestTruth } from "../../records/truth.js";
import { fail, pass, type Verdict } from "../verdict.js";
import { requestsIn } from "./find.js";

const PLACES = { header: "header", query: "query parameter", body: "body field" } as const;
type Place = keyof typeof PLACES;

function hasPath(request: ParsedRequest, truth: RequestTruth): boolean {
  const { host, segments } = parseAddress(request.url);
  const forms = [segments];
  if (host === undefined && truth.prefix) forms.push([...parseAddress(truth.prefix).segments, ...segments]);
  const fitsAny = (path: string): boolean => forms.some((form) => pathFits(form, parseAddress(path).segments));
  return fitsAny(truth.path) && !truth.siblings?.some(fitsAny);
}

/** What models leave in JSON to abbreviate it: comments, an ellipsis for a value or for further fields, a last comma. */
const ABBREVIATION = /("(?:[^"\\\n]|\\.)*")|\/\/.*|(: *)(?:\.{3}|…)|,?\s*(?:\.{3}|…)/g;
const LAST_COMMA = /("(?:[^"\\\n]|\\.)*")|,(?=\s*[}\]])/g;

function hasBrokenJson({ content }: ParsedRequest): boolean {
  const body = content?.kind === "text" ? content.text.trim() : "";
  if (!/^[[{]/.test(body)) return false;
  const whole = body
    .slice(0, endOfBrackets(body, 0))
    .replace(ABBREVIATION, (_all, text?: string, colon?: string) => text ?? (colon ? ":0" : ""));
  return parseJson(whole.replace(LAST_COMMA, "$1")) === undefined;
}

function sends(request: ParsedRequest, place: Place, name: string): boolean {
  if (place === "header") return request.headers.has(name.toLowerCase());
  // A server that is told to expect JSON reads no field of a form.
  if (place === "body" && request.isForm && /json/i.test(request.headers.get("content-type") ?? "")) return false;
  const names = place === "body" ? request.body : [...request.query, ...formNames(parseAddress(request.url).query)];
  return names.includes(name) || names.includes(name.replace(/\[\]$/, ""));
}

function authenticates(request: ParsedRequest, { in: place, name, scheme }: Credential): boolean {
  if (!sends(request, place, name)) return false;
  const given = /^([a-z][\w-]*) +\S/i.exec(request.headers.get(name.toLowerCase()) ?? "")?.[1];
  return place !== "header" || !scheme || given?.toLowerCase() === scheme.toLowerCase();
}

function isOperation(request: ParsedRequest, truth: RequestTruth): boolean {
  return request.method === truth.method.toUpperCase() && hasPath(request, truth);
}

/** What a request to the right operation lacks. */
function omissions(request: ParsedRequest, { required, auth = [] }: RequestTruth): string[] {
  const isCredential = (place: Place, name: string): boolean =>
    auth.some((way) => way.in === place && way.name.toLowerCase() === name.toLowerCase());
  if (hasBrokenJson(request)) return ["a body that parses as JSON"];
  return (Object.keys(PLACES) as Place[]).flatMap((place) =>
    required[place].flatMap((name) => {
      if (!isCredential(place, name)) return sends(request, place, name) ? [] : [`the ${PLACES[place]} ${name}`];
      const ways = auth.map((way) => `the ${PLACES[way.in]} ${way.name}${way.scheme ? ` with ${way.scheme}` : ""}`);
      return auth.some((way) => authenticates(request, way)) ? [] : [`authentication (${ways.join(" or ")})`];
    }),
  );
}

/** Grades method, path, authentication and required parameters. The host and optional parameters are free. */
export function gradeRequest(text: string, expected: RequestTruth[]): Verdict {
  const wanted = `expected ${expected.map(({ method, path }) => `${method.toUpperCase()} ${path}`).join(" or ")}`;
  const describe = ({ method, url }: ParsedRequest): string => `${method} ${url}`;
  const requests = requestsIn(text);
  const stray = requests.find((request) => !expected.some((truth) => isOperation(request, truth)));
  if (stray) {
    const among = requests.length > 1 ? ` among ${requests.length} requests` : "";
    return fail(describe(stray), `The answer sends ${describe(stray)}${among}; ${wanted}.`);
  }
  // An answer may name the operation in prose and then write it out, so its fullest form counts.
  const [best] = requests
    .flatMap((request) =>
      expected
        .filter((truth) => isOperation(request, truth))
        .map((truth) => ({ request, lacks: omissions(request, truth) })),
    )
    .sort((a, b) => a.lacks.length - b.lacks.length);
  if (!best) return fail(null, `The answer holds no request as curl, raw HTTP or JSON; ${wanted}.`);
  return best.lacks.length === 0
    ? pass(describe(best.request), "The method, path, authentication and required parameters are right.")
    : fail(describe(best.request), `The request lacks ${best.lacks.join(" and ")}.`);
}
