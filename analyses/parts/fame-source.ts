import { type Cohort, count, type FameOptions, type Inline, InputError, readFame } from "doclift";

interface FameSource {
  fame?: FameOptions["fame"];
  definition: Inline;
  /** What a reader must know where fame is not the usual one. */
  caveat?: string;
}

export async function fameSource(cohort: Cohort, file: string | undefined, heldOut = false): Promise<FameSource> {
  if (file !== undefined && heldOut) throw new InputError("Fame can have one source. Leave out --fame or heldOut.");
  const who = cohort.options.guard === "own" ? "the reference model" : "some model";
  if (heldOut) {
    const caveat =
      "Fame comes from half of each API's tasks, and the scores from the other half. Of many such splits, this is the one with the median ρ for the published score.";
    return { fame: "held-out", definition: `the share of its held-out tasks that ${who} knew`, caveat };
  }
  if (file === undefined) return { definition: `the share of its tasks that ${who} answered without the docs` };
  const { fame, column, missing, unmatched } = await readFame(
    file,
    cohort.apis.map(({ score }) => score.api),
  );
  const some = (names: string[]): string => names.slice(0, 3).join(", ") + (names.length > 3 ? "…" : "");
  const caveat = [
    `Fame is the column "${column}" of the file given.`,
    missing.length > 0 && `It has no value for ${count(missing.length, "API")}, left out here (${some(missing)}).`,
    unmatched.length > 0 && `${count(unmatched.length, "row")} matched no API (${some(unmatched)}).`,
  ];
  return { fame, definition: `its "${column}"`, caveat: caveat.filter(Boolean).join(" ") };
}
