import type { Element, Root } from "hast";
import { sumBy } from "../../../util/collections.js";
import { attribute, findAll, findOutermost, isHeading, lineOf, make, prune } from "./tree.js";

const NEVER_TEXT = /^(head|script|style|noscript|svg|img|picture|video|audio|canvas|iframe|object|embed|input|select)$/;
const CHROME_ROLE = /^(navigation|banner|contentinfo|search|menu|menubar|toolbar|tooltip)$/;
const MENU_NAME =
  /(^|[^a-z])(side-?bar|sphinxsidebar|nav|navbar|navigation|menu|toc|tocify|breadcrumbs?|pager|pagination|related|footer|lang-selector)([^a-z]|$)/i;
const CONSENT_NAME = /cookie[-_]?(banner|bar|consent|notice|popup|modal|dialog)|consent[-_]?(banner|manager|sdk)/i;
const CONTROL_NAME = /(^|\s)(headerlink|header-anchor|hash-link|skip-link|md-skip|VPSkipLink|md-content__button)(\s|$)/;

/** Drops what no reader sees as text. */
export function dropUnreadable(tree: Root): void {
  prune(tree, (element) => NEVER_TEXT.test(element.tagName));
}

function isMostlyLinks(element: Element): boolean {
  const links = findOutermost(element, ({ tagName }) => tagName === "a");
  return links.length > 0 && sumBy(links, (link) => lineOf(link).length) >= 0.6 * lineOf(element).length;
}

function holds(element: Element, test: (inner: Element) => boolean): boolean {
  return findOutermost(element, test).length > 0;
}

const isMain = (element: Element): boolean => element.tagName === "main" || attribute(element, "role") === "main";
const isTitle = ({ tagName }: Element): boolean => tagName === "h1";
const isCode = ({ tagName }: Element): boolean => tagName === "pre";
const isSubstance = (element: Element): boolean => /^(pre|table|article)$/.test(element.tagName) || isMain(element);

/** A button that opens a section carries its title, such as an operation's method and path. */
function isControl(element: Element): boolean {
  if (element.tagName === "a") {
    const text = lineOf(element);
    return attribute(element, "href").startsWith("#") && /^([#¶§🔗\u200B]?|skip to .*)$/iu.test(text);
  }
  if (element.tagName !== "button") return false;
  return (
    !attribute(element, "ariaExpanded") &&
    /^(copy\b.*|copied.*|\P{L}*|try it.*|close|menu|search.*)$/iu.test(lineOf(element))
  );
}

function isChrome(element: Element, insideMain: boolean): boolean {
  const { tagName } = element;
  const classes = attribute(element, "className");
  if (CONTROL_NAME.test(classes)) return !isHeading(element) && lineOf(element).length < 30;
  if (isControl(element)) return true;
  if (isHeading(element) || /^(html|body|code|span|tr|td|th|p)$/.test(tagName)) return false;
  const name = `${classes} ${attribute(element, "id")}`;
  const declared = tagName === "nav" || CHROME_ROLE.test(attribute(element, "role")) || CONSENT_NAME.test(name);
  const frame = (tagName === "footer" || (tagName === "header" && !insideMain)) && !holds(element, isHeading);
  const menu = (/^(aside|header|footer)$/.test(tagName) || MENU_NAME.test(name)) && isMostlyLinks(element);
  return (declared || frame || (menu && !holds(element, isTitle))) && !holds(element, isSubstance);
}

/** The page less its navigation, banners and controls. */
export function contentOf(tree: Root): Root {
  const mains = findOutermost(tree, isMain).filter((main) => lineOf(main) !== "");
  const [title] = mains.some((main) => holds(main, isTitle)) ? [] : findOutermost(tree, isTitle);
  // Some themes keep their samples in a column beside the main element.
  const isWhole =
    mains.length > 0 && !findOutermost(tree, (element) => isMain(element) || isCode(element)).some(isCode);
  const content: Root = isWhole
    ? { type: "root", children: [...(title ? [make("h1", lineOf(title))] : []), ...mains] }
    : tree;
  const sections = findOutermost(content, (element) => isMain(element) || /^(article|section)$/.test(element.tagName));
  const inner = new Set(sections.flatMap((section) => findAll(section, ({ tagName }) => tagName === "header")));
  prune(content, (element) => !isMain(element) && isChrome(element, inner.has(element)));
  return content;
}
