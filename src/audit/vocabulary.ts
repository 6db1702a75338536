// The words that auditors type, and which of them go together.
import { didYouMean, InputError } from "../records/errors.js";
import { CAUSES, type Cause, DOC_CAUSES, INSTRUMENT_CAUSES, type Ruling } from "../records/ruling.js";
import { excerpt } from "../records/text.js";

const RULINGS: Ruling[] = ["doc-failure", "instrument-error", "unsure"];

export const CAUSES_OF: Record<Ruling, readonly Cause[]> = {
  "doc-failure": DOC_CAUSES,
  "instrument-error": INSTRUMENT_CAUSES,
  unsure: CAUSES,
  upheld: [],
};

function normalise(word: string): string {
  return word
    .trim()
    .toLowerCase()
    .replace(/[\s_\u2010-\u2015-]+/g, "-");
}

export function parseRuling(word: string): Ruling {
  const ruling = RULINGS.find((each) => each === normalise(word));
  if (ruling) return ruling;
  throw new InputError(
    `"${excerpt(word, 60)}" is not a ruling.${didYouMean(word, RULINGS)} Write one of: ${RULINGS.join(", ")}.`,
  );
}

/** A cause is optional, but must be one of its ruling's. */
export function parseCause(word: string, ruling: Ruling): Cause | null {
  const typed = normalise(word).replace(/-on-clear-docs$/, "");
  if (typed === "") return null;
  const causes = CAUSES_OF[ruling];
  const cause = causes.find((each) => each === typed);
  if (cause) return cause;
  const choices = causes.length > 0 ? `, or write one of: ${causes.join(", ")}` : "";
  throw new InputError(
    `"${excerpt(word, 60)}" is not a cause of ${ruling}.${didYouMean(word, causes)} Leave it empty${choices}.`,
  );
}
