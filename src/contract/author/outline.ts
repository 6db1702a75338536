import { excerpt } from "../../util/text.js";
import { plain } from "../pages/blocks.js";
import { pathOf, type Section, textOf } from "./sections.js";

// Wide on purpose: these only choose lines to show, and the author says what they mean.
const METHOD = /\b(?:GET|POST|PUT|PATCH|DELETE)\b|\bcurl\b|\.(?:get|post|put|patch|delete)\(["'`]http/;
const PATH = /(?:^|[\s>"'(:：}])\/[\w{<:[]/;
const REQUEST_LINE = /^\s*((?:GET|POST|PUT|PATCH|DELETE) +[^\s?]+)/;
const LONGEST_LINE = 130;
const MOST_IN_CODE = 2;
/** Deeper headings are listed only where something under them looks like a route. */
const DEEPEST = 2;

function routeLines(section: Section): string[] {
  let [inCode, shown] = [false, 0];
  const routes = new Set<string>();
  return textOf(section)
    .split("\n")
    .flatMap((raw) => {
      if (/^[\s>]*(?:```|~~~)/.test(raw)) inCode = !inCode;
      if (!inCode && raw.startsWith("#")) return [];
      const line = inCode ? raw.slice(0, 2000) : plain(raw.slice(0, 2000));
      const at = Math.max(line.search(METHOD), inCode ? -1 : line.search(PATH));
      // One heading may stand over many operations, so only further examples are cut, and no new route.
      const route = REQUEST_LINE.exec(line)?.[1]?.replace(/[^/]*\d[^/]*/g, "0");
      const isNew = route !== undefined && routes.size < routes.add(route).size;
      if (at < 0 || (inCode && ++shown > MOST_IN_CODE && !isNew)) return [];
      return excerpt(line.length > LONGEST_LINE ? line.slice(Math.max(0, at - 40)) : line, LONGEST_LINE);
    });
}

/** A table of contents with the lines that may name routes, in parts of about `budget` characters. */
export function outlineOf(sections: readonly Section[], budget: number): string[] {
  const parts: string[] = [];
  let page: Section["doc"] | undefined;
  for (const section of sections) {
    const lines = routeLines(section);
    if (section.depth > DEEPEST && lines.length === 0 && !section.title.includes("/")) continue;
    const heading = `${"#".repeat(section.depth + 1)} [${section.number}] ${excerpt(section.title, LONGEST_LINE)}`;
    const entry = `${[heading, ...lines].join("\n  ").slice(0, budget)}\n`;
    const isNew = (parts.at(-1)?.length ?? Infinity) + entry.length > budget;
    const text = (isNew || section.doc !== page ? `\n[page ${pathOf(section.doc)}]\n` : "") + entry;
    if (isNew) parts.push(text);
    else parts[parts.length - 1] += text;
    page = section.doc;
  }
  return parts;
}
