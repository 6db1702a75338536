import { fixed } from "../../util/text.js";
import type { Fix } from "./fix.js";

/** How many fixes a profile opens with. */
export const FIRST_FIXES = 3;

export function describePoints({ points, atMost }: Pick<Fix, "points" | "atMost">): string | undefined {
  return points === null ? undefined : `${atMost ? "up to " : ""}+${fixed(points)} points`;
}
