import { type Mask, Masker } from "../../../../tasks/masks/apply.js";
import { chooseMasks } from "../../../../tasks/masks/choose.js";
import { namesOf } from "../../../../tasks/masks/names.js";
import { type Edit, isUnchanged } from "../editing/edit.js";
import { rewriteSite } from "../editing/rewrite.js";

/** In a path, a word with a digit in its tag looks like an id. No tag holds a `v`, so tags stay distinct. */
function inLetters([name, mask]: Mask): Mask {
  const tag = mask.slice(name.length);
  const letters = tag.replace(/\d/g, (digit) => `v${"bcdfghjkmn"[Number(digit)]}`);
  return [name, name + (/[A-Z]/.test(tag) ? letters.toUpperCase() : letters)];
}

export const maskNames: Edit = {
  name: "mask-names",
  kind: "harmless",
  does: "Adds a tag to the names of paths, parameters and fields, wherever they stand.",
  apply(original) {
    const masks = chooseMasks(namesOf(original.account, []), original.docs, String(original.random()));
    const site = rewriteSite(original, new Masker(masks.map(inLetters)).mask);
    return isUnchanged(original.docs, site.docs) ? "The docs have no name that can be masked safely." : site;
  },
};
