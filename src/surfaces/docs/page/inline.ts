import type { Element, ElementContent } from "hast";
import { childElements, drop, isHeading, type Parent, textOf } from "./tree.js";

const PLAIN = /^(a|u|mark|button|label|textarea)$/;
const INLINE = /^(span|code|b|strong|i|em|small)$/;

/** Whether two neighbours are parts of one path or name, as `/v1/` and `{id}` are, and `GET` and `/v1` are not. */
function continues(before: Element, after: Element): boolean {
  const [left, right] = [textOf(before), textOf(after)];
  return (
    /[/_{(-]/.test(left.slice(-1)) ||
    /^[_.,:;)}]/.test(right) ||
    (right.startsWith("/") && !/^(get|post|put|patch|del|delete)$/i.test(left.trim()))
  );
}

/** Labels that only a style sheet parts, such as a parameter's name and its type, get a space between them. */
function spaced(labels: Element[]): ElementContent[] {
  return labels.flatMap((label, at) => {
    const before = labels[at - 1];
    const parts = before && INLINE.test(before.tagName) && INLINE.test(label.tagName) && !continues(before, label);
    return parts ? [{ type: "text", value: " " } as const, label] : [label];
  });
}

function isBlank(node: Parent["children"][number]): boolean {
  if (node.type !== "element") return node.type === "comment";
  const isWrapper = /^(i|em|b|strong|span|p|li|ul|ol|h[1-6])$/.test(node.tagName);
  return isWrapper && node.children.length === 0;
}

/** Links become their text, which is all that a reader without a browser can use. Icons and comments go. */
export function simplifyInline(parent: Parent): void {
  for (const child of childElements(parent)) {
    if (PLAIN.test(child.tagName)) child.tagName = "span";
    if (!/^(code|ol)$/.test(child.tagName) && Object.keys(child.properties).length > 0) child.properties = {};
    simplifyInline(child);
  }
  drop(parent, isBlank);
  const labels = childElements(parent);
  const isRow =
    parent.type === "element" && (isHeading(parent) || /^(div|li|td|summary|dt|p|span)$/.test(parent.tagName));
  if (isRow && labels.length === parent.children.length) parent.children = spaced(labels);
}
