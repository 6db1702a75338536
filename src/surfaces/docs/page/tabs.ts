import type { Element, Root } from "hast";
import { attribute, childElements, findOutermost, lineOf, make, type Parent, walk } from "./tree.js";

const TAB_NAME = /(^|[^a-z])tab(s|bed|list|bar)?([^a-z]|$)/i;
const isTab = (element: Element): boolean => attribute(element, "role") === "tab";
const isPanel = (element: Element): boolean => attribute(element, "role") === "tabpanel";

const leavesPage = (element: Element): boolean => /^(?!#|javascript:)./.test(attribute(element, "href"));

function moveLabel(tab: Element, panel: Element): void {
  const label = lineOf(tab);
  tab.children = [];
  if (label === "") return;
  // The panel may itself be a `pre`, so it is wrapped rather than added to.
  Object.assign(panel, make("div", make("p", make("strong", label)), { ...panel }));
}

/** The tabs of an element that is a row of tabs. */
function tabsOf(strip: Element): Element[] {
  if (attribute(strip, "role") === "tablist") return findOutermost(strip, isTab);
  const items = childElements(strip);
  if (items.length > 0 && items.every(isTab)) return items;
  const named = [strip, ...items].some((element) => TAB_NAME.test(attribute(element, "className")));
  const isLabel = (item: Element): boolean =>
    /^(label|button|li|a|span)$/.test(item.tagName) &&
    lineOf(item).length < 60 &&
    findOutermost(make("div", item), leavesPage).length === 0;
  return named && items.every(isLabel) ? items : [];
}

function namedPanel(tab: Element, panels: Map<string, Element>): Element | undefined {
  const link = findOutermost(tab, ({ tagName }) => tagName === "a")[0] ?? tab;
  const ids = [attribute(tab, "ariaControls"), attribute(link, "href").slice(1), attribute(tab, "dataTarget").slice(1)];
  const panel = panels.get(`by ${attribute(tab, "id")}`) ?? ids.map((id) => panels.get(id)).find(Boolean);
  return panel && !/^h\d$/.test(panel.tagName) ? panel : undefined;
}

/** Panels that no id names: the `count` elements after the strip, side by side or in one wrapper. */
function panelsAfter(after: Element[], count: number): Element[] {
  const [first] = after;
  if (!first) return [];
  const marked = findOutermost(make("div", ...after), isPanel);
  if (marked.length >= count) return marked.slice(0, count);
  const kindOf = (element: Element): string => `${element.tagName} ${attribute(element, "className").split(/[ -]/)[0]}`;
  if (after.length === count && after.every((element) => kindOf(element) === kindOf(first))) return after;
  return childElements(first).length <= count ? panelsAfter(childElements(first), count) : [];
}

/** Puts each tab's label above its panel, so that a hidden panel reads as well as the shown one. */
export function labelTabs(tree: Root): void {
  const panels = new Map<string, Element>();
  const places = new Map<Parent, { parent: Parent; siblings: Element[]; at: number }>();
  const strips: [Element, Element[]][] = [];
  const place = (parent: Parent): void => {
    const siblings = childElements(parent);
    for (const [at, child] of siblings.entries()) places.set(child, { parent, siblings, at });
  };
  place(tree);
  walk(tree, (element) => {
    if (element.tagName === "pre") return false;
    place(element);
    if (attribute(element, "id")) panels.set(attribute(element, "id"), element);
    if (isPanel(element) && attribute(element, "ariaLabelledBy")) {
      panels.set(`by ${attribute(element, "ariaLabelledBy")}`, element);
    }
    const tabs = tabsOf(element);
    if (tabs.length > 0) strips.push([element, tabs]);
    return tabs.length === 0 || findOutermost(element, isPanel).length > 0;
  });
  const following = (node: Parent, count: number): Element[] => {
    const found = places.get(node);
    if (!found) return [];
    const after = found.siblings.slice(found.at + 1, found.at + 1 + count);
    return after.length > 0 || found.siblings.length > 1 ? after : following(found.parent, count);
  };
  for (const [strip, tabs] of strips) {
    const inOrder = panelsAfter(following(strip, tabs.length), tabs.length);
    for (const [at, tab] of tabs.entries()) {
      const panel = namedPanel(tab, panels) ?? inOrder[at];
      if (panel) moveLabel(tab, panel);
      else tab.children.push({ type: "text", value: " " });
    }
  }
}
