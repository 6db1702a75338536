/** What a robots.txt says to one crawler (RFC 9309). */
export interface Robots {
  allows(url: URL): boolean;
  delaySeconds: number;
  sitemaps: string[];
}

interface Rule {
  allow: boolean;
  pattern: string;
}

interface Group {
  agents: Set<string>;
  rules: Rule[];
}

const percent = (byte: number): string => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`;

/** One spelling for each path: unreserved characters plain, and all but the reserved ones encoded. */
function normalise(path: string): string {
  return path.replace(/%([\da-f]{2})|[^\w.~:/?@!$&()*+,;=-]/giu, (found, hex?: string) => {
    if (!hex) return [...Buffer.from(found)].map(percent).join("");
    const character = String.fromCharCode(Number.parseInt(hex, 16));
    return /[\w.~-]/.test(character) ? character : found.toUpperCase();
  });
}

/** A literal `*` or `$` is written encoded in a rule. */
const literal = (text: string): string => text.replaceAll("*", "%2A").replaceAll("$", "%24");

/** Without a regular expression, which a rule of many stars would stall. */
function matches(pattern: string, path: string): boolean {
  const isAnchored = pattern.endsWith("$");
  const [first = "", ...rest] = (isAnchored ? pattern.slice(0, -1) : `${pattern}*`).split("*").map(literal);
  const last = rest.pop();
  if (last === undefined) return path === first;
  if (!path.startsWith(first)) return false;
  let at = first.length;
  for (const part of rest) {
    const start = path.indexOf(part, at);
    if (start < 0) return false;
    at = start + part.length;
  }
  return path.length - last.length >= at && path.endsWith(last);
}

export function parseRobots(text: string, agent: string): Robots {
  const groups: Group[] = [];
  const sitemaps: string[] = [];
  const delays = new Map<string, number>();
  for (const line of text.split(/[\r\n]+/)) {
    const [name = "", ...rest] = (line.split("#")[0] ?? "").split(":");
    const [key, value] = [name.trim().toLowerCase(), rest.join(":").trim()];
    // Only a rule ends a group's list of agents: other records, such as a delay, do not.
    if (key === "user-agent" && groups.at(-1)?.rules.length !== 0) groups.push({ agents: new Set(), rules: [] });
    const group = groups.at(-1);
    if (key === "user-agent") group?.agents.add(/^(\*|[a-z_-]*)/.exec(value.toLowerCase())?.[0] ?? "");
    else if (key === "allow" || key === "disallow")
      group?.rules.push({ allow: key === "allow", pattern: normalise(value) });
    else if (key === "sitemap" && value) sitemaps.push(value);
    else if (key === "crawl-delay" && Number(value) >= 0) {
      // A delay is for the agents named above it.
      for (const each of [agent, "*"])
        if (group?.agents.has(each) && !delays.has(each)) delays.set(each, Number(value));
    }
  }
  const ours = groups.some(({ agents }) => agents.has(agent)) ? agent : "*";
  const rules = groups
    .flatMap(({ agents, rules }) => (agents.has(ours) ? rules : []))
    .filter(({ pattern }) => pattern !== "")
    .sort((a, b) => b.pattern.length - a.pattern.length || Number(b.allow) - Number(a.allow));
  const allows = ({ pathname, search }: URL): boolean => {
    const path = literal(normalise(pathname + search));
    return path === "/robots.txt" || (rules.find(({ pattern }) => matches(pattern, path))?.allow ?? true);
  };
  return { allows, delaySeconds: delays.get(ours) ?? 0, sitemaps };
}
