import { inventBrands, renameText } from "../../rename.js";
import { type Edit, isUnchanged } from "../editing/edit.js";
import { rewriteSite } from "../editing/rewrite.js";

export const renameBrand: Edit = {
  name: "rename-brand",
  kind: "harmless",
  does: "Swaps the brand for an invented word, in the API's name too.",
  apply(original) {
    const { api } = original.corpus;
    const brands = inventBrands(original.docs, [api, ...original.brands], original.random);
    const rename = (text: string): string => renameText(text, brands).text;
    const { corpus, docs } = rewriteSite(original, rename);
    if (isUnchanged(original.docs, docs)) return "Its name is nowhere in its docs. Give the brand with --brand.";
    return { corpus: { ...corpus, api: rename(api) }, docs, planted: `The API is called ${rename(api)}.` };
  },
};
