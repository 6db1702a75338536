import type { Form, Server } from "../../../records/form.js";
import type { Pair } from "../../request/parsed.js";
import { overlapOf, routeQuery, routeSegments } from "../route.js";
import { own } from "../schema.js";
import type { Inputs } from "./inputs.js";
import { encoded, variable } from "./quote.js";

/** The server at its defaults, less any part that the route repeats. */
function baseUrl(server: Server | undefined, route: string[]): string {
  const url = (server?.url ?? "").replace(/\{([^{}]*)\}(:\/\/)?/g, (_all, name: string, scheme = "", at: number) => {
    const { values, default: usual } = own(server?.variables, name) ?? {};
    const isBase = at === 0 && !values?.length && !/^https?:/.test(usual ?? "");
    if (scheme) return `${usual ?? values?.[0] ?? "https"}${scheme}`;
    return isBase ? "" : (usual ?? values?.[0] ?? variable(name));
  });
  const [, origin, path = ""] =
    /^((?:\w+:)?\/\/[^/]+|[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?::\d+)?(?=\/|$))?(?::[^/]*)?(.*)$/s.exec(url) ?? [];
  const segments = path.split("/").filter((segment) => segment !== "" && segment !== ".");
  const kept = segments.slice(0, segments.length - overlapOf(segments, route));
  return [origin?.replace(/^\/\//, "https://") ?? variable("BASE_URL"), ...kept].join("/");
}

export const queryOf = (pairs: Pair[]): string =>
  pairs.map(([name, value]) => `${encoded(name).replace(/%5B|%5D/g, decodeURIComponent)}=${encoded(value)}`).join("&");

function filled(segment: string, form: Form, inputs: Inputs): string {
  return segment.replace(/\{([^{}]*)\}/g, (_all, name: string) => {
    const value = inputs.path.find(([each]) => each === name)?.[1];
    if (value === undefined) return variable(name);
    const { slashes, style } = form.parameters.find((each) => each.in === "path" && each.name === name) ?? {};
    const mark = style === "matrix" ? `;${name}=` : style === "label" ? "." : "";
    return mark + (slashes ? value.split("/") : [value]).map(encoded).join("/");
  });
}

export function urlOf(form: Form, server: Server | undefined, inputs: Inputs): string {
  const route = routeSegments(form);
  const ending = route.length > 0 && /\/(?:[?#]|$)/.test(form.path) ? "/" : "";
  const path = route.map((segment) => filled(segment, form, inputs)).join("/");
  const isGiven = (name: string): boolean => inputs.query.some(([each]) => each === name);
  const fixed = routeQuery(form).filter(([name, value]) => !value.includes("{") && !isGiven(name));
  const parts = [...inputs.querystring.map(([, text]) => encoded(text)), queryOf([...fixed, ...inputs.query])];
  const query = parts.filter(Boolean).join("&");
  return `${baseUrl(server, route)}/${path}${ending}${query && `?${query}`}`;
}
