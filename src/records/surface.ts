// The surfaces on which an API can be measured. Each has its own corpora, scans and score.
import { slug } from "./ids.js";

export const SURFACES = ["docs", "mcp", "cli"] as const;
export type Surface = (typeof SURFACES)[number];

/** Docs are stamped with how they were fetched. Imports and simulations count as docs. */
export function surfaceOf({ stamp }: { stamp: { surface: string } }): Surface {
  return SURFACES.find((surface) => surface === stamp.surface) ?? "docs";
}

/** A file name for what is kept of one API on one surface. No slug holds a dot, so no two are alike. */
export const surfaceSlug = (api: string, surface: Surface): string =>
  surface === "docs" ? slug(api) : `${slug(api)}.${surface}`;
