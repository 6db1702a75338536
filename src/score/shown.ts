import { DEFAULT_INSTRUMENT } from "../records/instrument.js";
import { fixed } from "../util/text.js";
import { gradeOf } from "./score.js";

/** A score beside its letter. 69.96 is a C, so it must not read as 70.0, which is a B by the usual thresholds. */
export function shownScore(score: number | null): string {
  const rounded = fixed(score);
  const isMisleading =
    score !== null && gradeOf(Number(rounded), DEFAULT_INSTRUMENT) !== gradeOf(score, DEFAULT_INSTRUMENT);
  return isMisleading ? fixed(Number(rounded) - 0.1) : rounded;
}
