import type { Element, ElementContent, Nodes, Root, RootContent } from "hast";

export type Parent = Root | Element;

export function childElements(parent: Parent): Element[] {
  const children: Nodes[] = parent.children;
  return children.filter((child) => child.type === "element");
}

/** Visits the elements below `parent` in document order. Returning false skips an element's children. */
export function walk(parent: Parent, visit: (element: Element, parent: Parent) => unknown): void {
  for (const child of parent.children) {
    if (child.type === "element" && visit(child, parent) !== false) walk(child, visit);
  }
}

export function findAll(parent: Parent, test: (element: Element) => boolean): Element[] {
  const found: Element[] = [];
  walk(parent, (element) => {
    if (test(element)) found.push(element);
  });
  return found;
}

export function findOutermost(parent: Parent, test: (element: Element) => boolean): Element[] {
  const found: Element[] = [];
  walk(parent, (element) => !(test(element) && found.push(element)));
  return found;
}

/** Removes the children that pass `test`. Most lists stay as they are, since a new one for each doubles a tree's memory. */
export function drop(parent: Parent, test: (child: RootContent) => boolean): void {
  const kept = parent.children.filter((child) => !test(child));
  if (kept.length < parent.children.length) parent.children = kept;
}

/** Removes the elements that pass `test`, with all that they hold. */
export function prune(parent: Parent, test: (element: Element) => boolean): void {
  drop(parent, (child) => child.type === "element" && test(child));
  for (const child of childElements(parent)) prune(child, test);
}

export function textOf(node: Nodes): string {
  if (node.type === "text") return node.value;
  return "children" in node ? node.children.map(textOf).join("") : "";
}

export function lineOf(node: Nodes): string {
  return textOf(node).replace(/\s+/g, " ").trim();
}

/** An attribute by its hast name, such as `className` or `ariaControls`; empty where it is absent. */
export function attribute(element: Element, name: string): string {
  const value = element.properties[name];
  return Array.isArray(value) ? value.join(" ") : String(value ?? "");
}

export function make(tagName: string, ...children: (ElementContent | string)[]): Element {
  return {
    type: "element",
    tagName,
    properties: {},
    children: children.map((child) => (typeof child === "string" ? { type: "text", value: child } : child)),
  };
}

export function isHeading(element: Element): boolean {
  return /^h[1-6]$/.test(element.tagName);
}
