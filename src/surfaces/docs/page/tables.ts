import type { Element, ElementContent, Root } from "hast";
import { sumBy } from "../../../util/collections.js";
import { attribute, childElements, findOutermost, isHeading, lineOf, make, walk } from "./tree.js";

const BLOCK = /^(p|div|ul|ol|li|dl|dt|dd|br|hr|blockquote|section|details|summary|table|thead|tbody|tr|td|th|h[1-6])$/;
const BY_ROLE: Record<string, string> = { table: "table", row: "tr", cell: "td", columnheader: "th", rowheader: "td" };
const MOST_SPANNED = 50;

const isRow = ({ tagName }: Element): boolean => tagName === "tr";
const text = (value: string): ElementContent => ({ type: "text", value });

/** A cell's content on one line, since a line break would end the row. */
function inline(nodes: ElementContent[]): ElementContent[] {
  return nodes.flatMap((node, at): ElementContent[] => {
    if (node.type !== "element") return [node];
    if (node.tagName === "pre") return [text(" "), make("code", lineOf(node)), text(" ")];
    const children = inline(node.children);
    if (!BLOCK.test(node.tagName)) return [{ ...node, children }];
    const later = node.tagName === "li" && nodes.slice(Math.max(0, at - 2), at).some(({ type }) => type === "element");
    return [text(later ? "; " : " "), ...children, ...(node.tagName === "li" ? [] : [text(" ")])];
  });
}

const span = (cell: Element, name: string): number =>
  Math.max(1, Math.min(MOST_SPANNED, Number(attribute(cell, name)) || 1));

/** Rows of plain cells. A cell that spans rows is repeated, so that each row can be read alone. */
function grid(rows: Element[]): Element[] {
  const carried: ({ cell: Element; left: number } | undefined)[] = [];
  return rows.map((row) => {
    const cells: Element[] = [];
    const fill = (): void => {
      for (let above = carried[cells.length]; above && above.left-- > 0; above = carried[cells.length]) {
        cells.push(structuredClone(above.cell));
      }
    };
    for (const source of childElements(row)) {
      fill();
      const cell = make(source.tagName === "th" ? "th" : "td", ...inline(source.children));
      carried[cells.length] = { cell, left: span(source, "rowSpan") - 1 };
      cells.push(cell, ...Array.from({ length: span(source, "colSpan") - 1 }, () => make("td")));
    }
    fill();
    // Changed in place, so that a long table is never held twice.
    return Object.assign(row, make("tr", ...cells));
  });
}

/** An old-style page may be laid out as one table, whose cells hold whole sections. */
function isLayout(table: Element): boolean {
  const has = (test: (element: Element) => boolean): boolean => findOutermost(table, test).length > 0;
  const headed = findOutermost(table, isRow).some((row) => childElements(row).some(({ tagName }) => tagName === "th"));
  return (
    attribute(table, "role") === "presentation" ||
    (!headed && has((inner) => isHeading(inner) || inner.tagName === "table"))
  );
}

/** Markdown pads every row to the widest, which would blow up a table with one vast row. */
function isRagged(rows: Element[]): boolean {
  const cells = rows.map(childElements);
  const widest = cells.reduce(
    (most, row) =>
      Math.max(
        most,
        sumBy(row, (cell) => span(cell, "colSpan")),
      ),
    0,
  );
  return widest * rows.length > 1000 + 10 * sumBy(cells, (row) => row.length);
}

/** Makes every table one that Markdown can hold. */
export function simplifyTables(tree: Root): void {
  for (const table of findOutermost(tree, (element) => attribute(element, "role") === "table")) {
    walk(make("div", table), (element) => {
      element.tagName = BY_ROLE[attribute(element, "role")] ?? element.tagName;
    });
  }
  walk(tree, (table) => {
    if (table.tagName !== "table") return true;
    const rows = findOutermost(table, isRow);
    if (isLayout(table) || isRagged(rows)) {
      const cells = rows.flatMap(childElements).map((cell) => ({ ...cell, tagName: "div" }));
      Object.assign(table, { tagName: "div", children: cells });
      return true;
    }
    const captions = childElements(table).filter(({ tagName }) => tagName === "caption");
    const simple = { ...make("table"), children: grid(rows) };
    Object.assign(table, make("div", ...captions.map((caption) => make("p", lineOf(caption))), simple));
    return false;
  });
}
