import { compareText } from "../../../../util/hash.js";
import { editDescriptions, editDocs } from "../editing/docs.js";
import { type Edit, isUnchanged } from "../editing/edit.js";
import type { Cut, EditablePage } from "../editing/page.js";
import { editSpec, orderKeys, walk } from "../editing/spec.js";

/** Lines of running text. Markup, hard breaks, aligned columns and front matter depend on their line ends. */
const isRunning = (text: string): boolean => !/^\s*(?:[<>:|{[]|[\w-]+:)|\\$| {2}$|\S {3,}\S/m.test(text);

/** The same Markdown, as another formatter would write it. */
function restyled(page: EditablePage): Cut[] {
  return page.pieces.flatMap((piece) =>
    piece.blocks.flatMap((block): Cut | Cut[] => {
      const { start, end, text } = block;
      if (block.kind === "item") {
        return /^[-*+]/.test(text) && !/^(?:[-*] *){3,}$/.test(text)
          ? { start, end: start + 1, text: text.startsWith("-") ? "*" : "-" }
          : [];
      }
      if (block.kind === "row") return { start, end, text: `|  ${block.cells.join("  |  ")}  |` };
      if (block.kind === "heading") return { start: piece.end, end: piece.end, text: text.startsWith("#") ? "\n" : "" };
      if (block.kind === "paragraph")
        return isRunning(text) ? { start, end, text: text.replace(/\s*\n\s*/g, " ") } : [];
      const fenced = text.includes("~~~")
        ? piece.text
        : piece.text.replace(/^([ \t]*)```([\w+#-]*\n[\s\S]*\n[ \t]*)```(\s*)$/, "$1~~~$2~~~$3");
      return { start: piece.start, end: piece.end, text: fenced };
    }),
  );
}

export const reformat: Edit = {
  name: "reformat",
  kind: "harmless",
  does: "Changes bullets, fences, padding and line breaks; a spec is written as YAML, with its keywords sorted.",
  apply({ docs }) {
    const edited = editDocs(docs, {
      prose: restyled,
      graphql: (_, text) => text.replace(/^(?: {2})+/gm, (spaces) => "\t".repeat(spaces.length / 2)),
    });
    const specs = edited.map((doc) => {
      if (doc.kind !== "openapi") return doc;
      return editSpec(
        doc,
        (root) => {
          editDescriptions(root, restyled);
          walk(root, (node) => orderKeys(node, Object.keys(node).sort(compareText)));
        },
        true,
      );
    });
    const hasSpec = docs.some(({ kind }) => kind === "openapi");
    return hasSpec || !isUnchanged(docs, specs) ? { docs: specs } : "The docs have no formatting to change.";
  },
};
