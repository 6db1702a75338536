const HOST = /^(?:[a-z]{2,5}:\/\/([^/]*)|((?:[\w-]{1,63}\.){1,6}[a-z]{2,12}|localhost|[\d.]{7,15})(?::\w{1,5})?(?=\/))/;
const VARIABLE = /^(?:\$?\{\{?[^{}/]{1,40}\}\}?|\$\w+|<[^<>/]{1,40}>|\[[^[\]/]{1,40}\]|[A-Z][A-Z_]{2,40}(?=[/<{]))/;
/** Another variable, as in `{order_ref}/notes`, stands for a part of the path. */
const NAMES_BASE = /base|url|uri|host|root|endpoint|server|api|domain|origin|instance|site|addr/i;
const PLACEHOLDER =
  /\$?\{\{?[$*]?([^{}/]{1,60})\}\}?|<(?:\w+:)?([^<>/]{1,60})>|(?<=\/)[[(](\w[\w-]{0,60})[\])]|(?<=[/@])[:$*]([A-Za-z_][\w-]{0,60})/g;
/** A value that an example puts in a parameter's place. */
const VALUE =
  /^(?:\d+|(?=[^/]*\d)[\da-f-]{12,}|[a-z]{2,8}_(?=[^/]*\d)[A-Za-z\d]{3,}|(?=[^/]*\d)(?=[^/]*[A-Z])[A-Za-z\d]{12,}|[^@]+@[^@]+)$/;
const STAND_IN =
  /^(?:foo|bar|baz|foobar|x{3,}|abc\d*|(?:john|jane)(?:[._-]?doe)?|alice|bob|(?:your|example|some)[_-][\w-]+)$/i;
const SHOUTED = /^(?:[A-Z]+(?:[_-][A-Z]+)+|ID|UUID)$/;
const VERSION = /^(?:v\d[\w.]{0,10}|\d\.\d|\d{4}-\d\d(?:-\d\d)?)$/i;
const FILE = /\.(?:html?|mdx?|png|jpe?g|gif|svg|ico|css|js|sh|ps1|zip|t?gz|deb|rpm|exe)$/i;
const MOST_SEGMENTS = 16;

export const segmentsOf = (path: string): string[] => path.split("/").filter((segment) => segment !== "");
export const joinSegments = (segments: string[]): string => segments.map((segment) => `/${segment}`).join("");

/** The path of a server's address, without a final slash. */
export const basePathOf = (url: string): string => url.replace(/^(?:[^/]*\/\/)?[^/]*|\/$/g, "");

export const isParameter = (segment: string): boolean => segment.startsWith("{") && segment.endsWith("}");
export const isVersion = (segment: string): boolean => VERSION.test(segment);

/** A path without its parameters' names or a final slash. */
export const shapeOf = (path: string): string => `/${segmentsOf(path.replace(/\{[^{}]*\}/g, "{}")).join("/")}`;

/** An operation's id, the same in every scan. `path` runs from the host on. */
export const idOf = (method: string, path: string): string => `${method} ${shapeOf(path)}`;

export interface Target {
  host?: string;
  /** The scheme, host and port, where they are written out with no placeholder. */
  origin?: string;
  /** With parameters as `{id}`. */
  path: string;
  query: string;
}

function generalise(segment: string, at: number): string {
  const [, stem = "", format = ""] = /^(.*?)(\.(?:json|xml))?$/.exec(segment) ?? [];
  if (SHOUTED.test(stem)) return `{${stem.toLowerCase()}}${format}`;
  // A number that comes first, or straight after "api", is a version.
  return (at > 0 || stem.length > 8) && (VALUE.test(stem) || STAND_IN.test(stem)) ? `{id}${format}` : segment;
}

/** Reads a URL or a path in any of the ways that docs write one. */
export function parseTarget(text: string): Target | undefined {
  if (text.length > 600) return undefined;
  const variable = VARIABLE.exec(text);
  const origin = variable && NAMES_BASE.test(variable[0]) ? variable : HOST.exec(text);
  const [, location = "", query = ""] =
    /^(.*?)(?:[[({]?\?([^#]*))?(?:#.*)?$/.exec(text.slice(origin?.[0].length).replaceAll("/#{", "/{")) ?? [];
  const named = `/${location.replace(/^\/+/, "")}`.replace(PLACEHOLDER, (_all, ...names: (string | undefined)[]) => {
    const name = names.slice(0, 4).find(Boolean) ?? "";
    return `{${name.trim().replace(/[^\w-]+/g, "_")}}`;
  });
  const parts = named.split("/").slice(1);
  const path = `/${parts.map((part, at) => generalise(part, /^(?:api|rest)$/.test(parts[at - 1] ?? "") ? 0 : at)).join("/")}`;
  const isPath = /^[\w/{}.:@~$=+,;-]+$/.test(path) && !path.includes("..") && !FILE.test(path);
  if (!isPath || parts.length > MOST_SEGMENTS) return undefined;
  const host = (origin?.[1] ?? origin?.[2])?.toLowerCase().replace(/^.*@|:\w*$/g, "");
  return { host, origin: /^https?:\/\/[a-z\d.-]+(?::\d+)?$/.exec(origin?.[0] ?? "")?.[0], path, query };
}

interface Branch<T> {
  children: Map<string, Branch<T>>;
  value?: T;
}

/** Finds the documented path that another one is an instance of, without trying each in turn. */
export class PathIndex<T> {
  readonly #root: Branch<T> = { children: new Map() };

  /** Finds each route by its own method and path. */
  static of<T extends { method: string; path: string }>(routes: readonly T[]): PathIndex<T> {
    const index = new PathIndex<T>();
    for (const route of routes) index.add(route.method, route.path, route);
    return index;
  }

  add(method: string, path: string, value: T): void {
    let at = this.#root;
    for (const step of [method, ...segmentsOf(shapeOf(path))]) {
      const next = at.children.get(step) ?? { children: new Map() };
      at.children.set(step, next);
      at = next;
    }
    at.value ??= value;
  }

  /** Everything that the path fits, those with the most literal start first. */
  fitting(method: string, path: string): T[] {
    let branches = [this.#root.children.get(method)];
    for (const step of segmentsOf(shapeOf(path))) {
      const steps = [...new Set([step, `{}${/\.\w+$/.exec(step)?.[0] ?? ""}`, "{}"])];
      branches = branches.flatMap((branch) => steps.flatMap((each) => branch?.children.get(each) ?? []));
    }
    return branches.flatMap((branch) => (branch?.value === undefined ? [] : [branch.value]));
  }

  /** As `fitting`, where the path may begin with a base URL's own segments. */
  behindPrefix(method: string, path: string): { value: T; prefix: string } | undefined {
    const segments = segmentsOf(path);
    for (let cut = 0; cut <= 4 && (cut === 0 || cut < segments.length); cut++) {
      const [value] = this.fitting(method, segments.slice(cut).join("/"));
      if (value !== undefined) return { value, prefix: joinSegments(segments.slice(0, cut)) };
    }
    return undefined;
  }
}
