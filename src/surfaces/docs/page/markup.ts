import type { Element, Root } from "hast";
import { type Link, type Markup, resolveLink } from "./content.js";
import { attribute, findAll, lineOf, type Parent, textOf, walk } from "./tree.js";

const MOUNT_ID = /^(root|app|__next|__nuxt|___gatsby|__docusaurus|swagger-ui|redoc(-container)?|graphiql)$/;
const VIEWER = /^(redoc|rapi-doc(-mini)?|elements-api|openapi-explorer|app-root)$/;
const SPEC_ATTRIBUTES = ["spec-url", "specurl", "apidescriptionurl", "dataSpecUrl"];
const SENTENCE = 40;
const LONGEST_PROMPT = 3000;
const MOST_PROMPTS = 20;

function namedSpecs(element: Element): string[] {
  const names = attribute(element, "id") === "api-reference" ? [...SPEC_ATTRIBUTES, "dataUrl"] : SPEC_ATTRIBUTES;
  return names.map((name) => attribute(element, name)).filter(Boolean);
}

function isUnfilled(element: Element): boolean {
  return /^(loading.{0,40})?$/i.test(lineOf(element));
}

const isButton = (element: Element): boolean =>
  element.tagName === "button" ||
  attribute(element, "role") === "button" ||
  /^(button|submit)$/.test(attribute(element, "type"));

/** Around each button, the nearest element that holds a sentence beside its buttons. */
function promptsIn(tree: Root): string[] {
  const prompts: string[] = [];
  const read = (parent: Parent): { words: number; waits: boolean } => {
    const box = { words: 0, waits: false };
    for (const child of parent.children) {
      if (child.type === "text") box.words += child.value.trim().length;
      if (child.type !== "element" || /^(head|script|style|noscript)$/.test(child.tagName)) continue;
      const inner = isButton(child) ? { words: 0, waits: true } : read(child);
      box.words += inner.words;
      box.waits ||= inner.waits;
    }
    if (!box.waits || box.words < SENTENCE) return box;
    if (box.words < LONGEST_PROMPT && prompts.length < MOST_PROMPTS) prompts.push(lineOf(parent));
    return { ...box, waits: false };
  };
  read(tree);
  return prompts;
}

/** The links of a whole page, and what it declares. */
export function readMarkup(tree: Root, url: string): { links: Link[]; markup: Markup } {
  const [declaredBase] = findAll(tree, (element) => element.tagName === "base" && attribute(element, "href") !== "");
  const base = (declaredBase && resolveLink(attribute(declaredBase, "href"), url)) || url;
  const resolve = (...hrefs: string[]): string[] => hrefs.flatMap((href) => (href && resolveLink(href, base)) || []);
  const links: Link[] = [];
  const markup: Markup = {
    relations: [],
    refresh: null,
    scriptUrls: [],
    scripts: [],
    specUrls: [],
    mount: null,
    asksPassword: false,
    prompts: promptsIn(tree),
    hasSlot: false,
  };
  walk(tree, (element) => {
    const { tagName } = element;
    const get = (name: string): string => attribute(element, name);
    if (tagName === "pre") return false;
    if (/^(a|area|frame|iframe)$/.test(tagName) && !get("href").startsWith("#")) {
      for (const target of resolve(get("href") || get("src"))) links.push({ url: target, text: lineOf(element) });
    } else if (tagName === "link") {
      for (const target of resolve(get("href"))) {
        const type = get("type").toLowerCase();
        markup.relations.push(
          ...get("rel")
            .toLowerCase()
            .split(" ")
            .map((rel) => ({ url: target, rel, type })),
        );
      }
    } else if (tagName === "meta" && get("httpEquiv").toLowerCase() === "refresh") {
      markup.refresh = resolve(/url\s*=\s*['"]?([^'"]+)/i.exec(get("content"))?.[1] ?? "")[0] ?? null;
    } else if (tagName === "script") {
      if (get("src")) markup.scriptUrls.push(...resolve(get("src")));
      else markup.scripts.push(textOf(element));
    } else if (tagName === "input" && get("type") === "password") markup.asksPassword = true;
    markup.specUrls.push(...resolve(...namedSpecs(element)));
    if (MOUNT_ID.test(get("id")) && isUnfilled(element)) markup.mount ??= `#${get("id")}`;
    if (tagName === "div" && get("id") && element.children.length < 2) markup.hasSlot ||= isUnfilled(element);
    if (VIEWER.test(tagName)) markup.mount ??= `<${tagName}>`;
    return true;
  });
  return { links, markup };
}
