import type { Element, Root } from "hast";
import { attribute, findOutermost, lineOf, make, type Parent, textOf } from "./tree.js";

const MARK = /^[[(]?(\d{1,3}(, ?\d{1,3})*|[a-z]|[*†‡]{1,3})[\])]?$/i;
const ORDINAL = /^(st|nd|rd|th|e|er|re|[oaºª®™])$/i;

const isRaised = ({ tagName }: Element): boolean => tagName === "sup" || tagName === "sub";
/** Editors and style sheets raise text with no element for it. */
const isStyledRaised = (element: Element): boolean =>
  /^(a|span|small)$/.test(element.tagName) &&
  (/vertical-align:\s*super/i.test(attribute(element, "style")) ||
    /(^|[ _-])(sup|super|superscript)( |$)/i.test(attribute(element, "className")));
const pointsWithin = (element: Element): boolean => /#./.test(attribute(element, "href"));
const isNamedNote = (element: Element): boolean =>
  /footnote|noteref|fnref/i.test(`${attribute(element, "className")} ${attribute(element, "role")}`);

/** The text just before each element within its line, which is empty where the element opens it. */
function textsBefore(tree: Root, test: (element: Element) => boolean): Map<Element, string> {
  const found = new Map<Element, string>();
  let before = "";
  const read = (parent: Parent): void => {
    for (const child of parent.children) {
      if (child.type === "text" && (before !== "" || child.value.trim() !== "")) before = child.value;
      if (child.type !== "element") continue;
      const isBlock = /^(p|div|li|td|th|dd|dt|br|pre|aside|section|footer|h[1-6])$/.test(child.tagName);
      if (isBlock) before = "";
      if (test(child)) {
        found.set(child, before);
        before = textOf(child);
      } else read(child);
      if (isBlock) before = "";
    }
  };
  read(tree);
  return found;
}

/** Raised text would join what stands before it. A footnote's mark becomes ` [1]`, and an exponent `^1`. */
export function partMarks(tree: Root): void {
  for (const element of findOutermost(tree, isStyledRaised)) element.tagName = "sup";
  const mayBeMark = (element: Element): boolean =>
    isRaised(element) ||
    (/^(a|span|small)$/.test(element.tagName) &&
      (pointsWithin(element) || isNamedNote(element)) &&
      MARK.test(lineOf(element)));
  const marks = [...textsBefore(tree, mayBeMark)].map(([mark, before]) => ({ mark, before, label: lineOf(mark) }));
  const notes = new Set(marks.filter(({ before }) => before === "").map(({ label }) => label));
  for (const { mark, before, label } of marks) {
    if (!/\S$/.test(before) || label === "") continue;
    const isLinked = findOutermost(make("div", mark), (each) => pointsWithin(each) || isNamedNote(each)).length > 0;
    const isNote = MARK.test(label) && (isLinked || notes.has(label) || /^\D/.test(label));
    if (!isLinked && !notes.has(label) && ORDINAL.test(label)) continue;
    if (isNote) Object.assign(mark, make("span", ` [${label.replace(/[[\]()]/g, "")}]`));
    else if (mark.tagName === "sup" && /^[-−+]?\d+$/.test(label)) Object.assign(mark, make("span", `^${label}`));
    else if (mark.tagName === "sup" || /\d$/.test(before)) mark.children.unshift({ type: "text", value: " " });
  }
}
