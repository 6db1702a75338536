import type { Element, Root } from "hast";
import { childElements, findOutermost, make } from "./tree.js";

const ROWS_AT_ONCE = 50;

/**
 * Writes a tree whose tables are simplified, and the rows of a long one a few at a time: the converter keeps several
 * copies of all that it is given. A marked row holds their place, with a character that parsed HTML cannot hold.
 */
export function writeInSlices(tree: Root, write: (tree: Root) => string): string {
  const tails: string[][] = [];
  for (const table of findOutermost(tree, ({ tagName }) => tagName === "table")) {
    if (table.children.length <= ROWS_AT_ONCE) continue;
    const width = childElements(table).reduce((most, row) => Math.max(most, row.children.length), 0);
    const row = (text: string): Element => make("tr", ...Array.from({ length: width }, () => make("th", text)));
    const lines: string[] = [];
    while (table.children.length > ROWS_AT_ONCE) {
      const slice = make("table", row(""), ...table.children.splice(ROWS_AT_ONCE, ROWS_AT_ONCE));
      lines.push(
        ...write({ type: "root", children: [slice] })
          .trimEnd()
          .split("\n")
          .slice(2),
      );
    }
    table.children.push(row(`\0${tails.push(lines) - 1}`));
  }
  const text = write(tree);
  if (tails.length === 0) return text;
  const expand = (line: string): string[] => {
    const [lead = "", mark] = line.split("| \0");
    return mark === undefined ? [line] : (tails[Number.parseInt(mark, 10)] ?? []).map((row) => lead + row);
  };
  return text.split("\n").flatMap(expand).join("\n");
}
