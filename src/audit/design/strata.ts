import { FORMAT } from "../../records/format.js";
import { sumBy } from "../../util/collections.js";
import { InputError } from "../../util/errors.js";
import { compareText } from "../../util/hash.js";
import { count } from "../../util/text.js";
import type { Stratum, Unit } from "../records.js";
import { firstShare } from "./draw.js";

/** A unit with the name of its stratum before any merging. */
export type Candidate = Omit<Unit, "format">;

const MOST_STRATA = 10_000;

export function stratumName(values: readonly (string | null | undefined)[]): string {
  return values.map((value) => value || "(none)").join(" / ") || "all";
}

/** The strata in order of name, which makes grade bands and levels of suspicion neighbours. */
export function countStrata(candidates: Iterable<Candidate>): Stratum[] {
  const strata = new Map<string, Stratum>();
  for (const { stratum: name, cells } of candidates) {
    const stratum = strata.get(name) ?? { name, units: 0, cells: 0 };
    stratum.units++;
    stratum.cells += cells?.length ?? 1;
    strata.set(name, stratum);
  }
  if (strata.size > MOST_STRATA) {
    throw new InputError(
      `These fields make ${count(strata.size, "stratum", "strata")}. Give --strata fields with fewer values.`,
    );
  }
  return [...strata.values()].sort((a, b) => compareText(a.name, b.name));
}

export function fits(strata: readonly Stratum[], size: number): boolean {
  return sumBy(strata, firstShare) <= size;
}

function join(a: Stratum, b: Stratum): Stratum {
  const merged = [...(a.merged ?? [a.name]), ...(b.merged ?? [b.name])];
  const name = merged.length > 3 ? `${merged[0]} … ${merged.at(-1)}` : merged.join(" + ");
  return { name, units: a.units + b.units, cells: a.cells + b.cells, merged };
}

/** Merges the smallest stratum into its smaller neighbour until each can have two units. Ties go to the earlier. */
export function mergeStrata(counted: readonly Stratum[], size: number): Stratum[] {
  const strata = [...counted];
  const unitsAt = (at: number): number => strata[at]?.units ?? Number.POSITIVE_INFINITY;
  while (strata.length > 1 && !fits(strata, size)) {
    const smallest = strata.reduce((best, { units }, at) => (units < unitsAt(best) ? at : best), 0);
    const first = unitsAt(smallest - 1) <= unitsAt(smallest + 1) ? smallest - 1 : smallest;
    strata.splice(first, 2, strata.slice(first, first + 2).reduce(join));
  }
  // A joined name could be one that the data uses too.
  const taken = new Set(strata.filter(({ merged }) => !merged).map(({ name }) => name));
  for (const stratum of strata.filter(({ merged }) => merged)) {
    while (taken.has(stratum.name)) stratum.name += " (merged)";
    taken.add(stratum.name);
  }
  return strata;
}

/** The frame's lines: each candidate under the name of its final stratum. */
export function* placeUnits(candidates: readonly Candidate[], strata: readonly Stratum[]): Generator<Unit> {
  const homes = new Map(strata.flatMap(({ name, merged }) => (merged ?? [name]).map((part) => [part, name] as const)));
  for (const unit of candidates) yield { format: FORMAT, ...unit, stratum: homes.get(unit.stratum) ?? unit.stratum };
}
