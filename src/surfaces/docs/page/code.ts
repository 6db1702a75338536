import type { Element, ElementContent, Root } from "hast";
import { attribute, childElements, findOutermost, lineOf, make, type Parent, prune, textOf, walk } from "./tree.js";

const GUTTER = /(^|\s)(linenos?|linenodiv|line-?number|line-numbers-(rows|wrapper)|gutter|rouge-gutter|ln|lnt)(\s|$)/i;
const LINE = /(^|[\s_-])line(\s|$)/i;
const LANGUAGE = /(?:^|\s)(?:language|lang|highlight|tab)-([\w+#-]+)|(?:^|\s)highlight ([a-z]+)$/;

function isLine(element: Element): boolean {
  if (/^(div|p|li|tr)$/.test(element.tagName)) return true;
  return LINE.test(attribute(element, "className")) || element.properties.dataLine !== undefined;
}

/** The code as it is shown: a line that is an element ends with one line break, written or not. */
function codeText(block: Element): string {
  const parts: string[] = [];
  let owed = false;
  const atLineStart = (): boolean => parts.at(-1)?.endsWith("\n") ?? true;
  const write = (text: string): void => {
    if (text === "") return;
    if (owed && !text.startsWith("\n")) parts.push("\n");
    owed = false;
    parts.push(text);
  };
  const add = (node: ElementContent, at: number, siblings: ElementContent[]): void => {
    if (node.type === "text") {
      const beside = [siblings[at - 1], siblings[at + 1]];
      const layout =
        /^\s+$/.test(node.value) && beside.some((next) => next?.type === "element" && next.tagName === "div");
      if (!layout) write(node.value);
    } else if (node.type !== "element" || node.tagName === "button") return;
    else if (node.tagName === "br") write("\n");
    else if (!isLine(node)) node.children.forEach(add);
    else {
      if (!atLineStart() || owed) write("\n");
      const before = parts.length;
      node.children.forEach(add);
      owed = parts.length === before || !atLineStart();
    }
  };
  block.children.forEach(add);
  return parts
    .join("")
    .replace(/\u00A0/g, " ")
    .replace(/^\n+/, "")
    .trimEnd();
}

function languageOf(elements: (Parent | undefined)[]): string | undefined {
  for (const element of elements) {
    if (element?.type !== "element") continue;
    const named = LANGUAGE.exec(attribute(element, "className"));
    const language = attribute(element, "dataLanguage") || attribute(element, "dataLang") || named?.[1] || named?.[2];
    if (language && /^[\w+#-]+$/.test(language)) return language;
  }
  return undefined;
}

function isCodeBlock(element: Element): boolean {
  if (element.tagName === "pre") return true;
  const children = childElements(element);
  if (element.tagName === "code") return children.some((child) => isLine(child) || child.tagName === "br");
  const named = /code|highlight|cm-content/i.test(attribute(element, "className"));
  return named && children.length > 0 && children.every((child) => LINE.test(attribute(child, "className")));
}

/** Reduces every block of code to plain lines with a language, less its line numbers. */
export function flattenCode(tree: Root): void {
  const isGutter = (element: Element): boolean =>
    GUTTER.test(attribute(element, "className")) && /^[\d\s]*$/.test(textOf(element));
  prune(tree, isGutter);
  const parents = new Map<Parent, Parent>();
  walk(tree, (element, parent) => {
    parents.set(element, parent);
    if (element.tagName === "table") unwrapNumbered(element);
    if (!isCodeBlock(element)) return true;
    const language = languageOf([childElements(element)[0], element, parent, parents.get(parent)]);
    const code = make("code", codeText(element));
    if (language) code.properties.className = [`language-${language}`];
    Object.assign(element, lineOf(code) === "" ? make("div") : make("pre", code));
    // Some themes print the language as a caption.
    const caption = parent.children.length < 6 ? childElements(parent).find(isLanguageCaption) : undefined;
    if (caption) caption.children = [];
    return false;
  });
}

function isLanguageCaption(element: Element): boolean {
  return element.tagName === "span" && attribute(element, "className") === "lang";
}

/** Highlighters set numbered code in a table of one row. */
function unwrapNumbered(table: Element): void {
  const rows = findOutermost(table, ({ tagName }) => tagName === "tr");
  const cells = rows.length === 1 ? findOutermost(table, ({ tagName }) => tagName === "td") : [];
  const filled = cells.filter((cell) => lineOf(cell) !== "");
  const [cell] = filled;
  if (cell && filled.length === 1 && findOutermost(cell, ({ tagName }) => tagName === "pre").length > 0) {
    Object.assign(table, { tagName: "div", children: cell.children });
  }
}
