import { shuffleInPlace } from "../../../../stats/random.js";
import { nodeOf } from "../../../../surfaces/docs/spec/document.js";
import { editDocs } from "../editing/docs.js";
import { type Edit, isUnchanged } from "../editing/edit.js";
import { orderKeys } from "../editing/spec.js";

export const reorder: Edit = {
  name: "reorder",
  kind: "harmless",
  does: "Shuffles the pages, a spec's paths and a schema's types.",
  apply({ docs, random }) {
    // A draw that leaves the order as it was would test nothing.
    const shuffled = <T>(items: readonly T[]): T[] => {
      const drawn = shuffleInPlace(random, [...items]);
      return drawn.every((item, at) => item === items[at]) ? drawn.reverse() : drawn;
    };
    const edited = editDocs(shuffled(docs), {
      openapi: (root) => orderKeys(nodeOf(root.paths), shuffled(Object.keys(nodeOf(root.paths)))),
      graphql({ definitions }, text) {
        // From the end of the one before, so that a comment stays with its type.
        const ends = [0, ...definitions.map(({ loc }) => loc?.end ?? 0)];
        const parts = ends.map((from, at) => text.slice(from, ends[at + 1]).trim()).filter(Boolean);
        return parts.length > 1 ? `${shuffled(parts).join("\n\n")}\n` : text;
      },
    });
    return isUnchanged(docs, edited) ? "The docs are one page, with no paths or types to reorder." : { docs: edited };
  },
};
