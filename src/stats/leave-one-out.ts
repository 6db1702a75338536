// The jackknife's leave-one-out values (Quenouille, 1956; Tukey, 1958), for Spearman's ρ.
import { centredRanks, correlateRanks, tieGroups } from "./ranks.js";

/** ρ without each pair in turn. */
export function spearmanWithoutEach(x: readonly number[], y: readonly number[]): (number | null)[] {
  const [xGroups, yGroups] = [tieGroups(x), tieGroups(y)];
  const [xRanks, yRanks] = [new Float64Array(x.length), new Float64Array(x.length)];
  const copies = new Int32Array(x.length);
  return x.map((_, left) => {
    copies.fill(1)[left] = 0;
    return correlateRanks(centredRanks(xGroups, copies, xRanks), centredRanks(yGroups, copies, yRanks), copies);
  });
}
