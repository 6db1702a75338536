import { badge, type Inline, type Tone } from "../notebook/cells.js";
import { excerpt, NONE } from "../records/text.js";
import type { Grade } from "../score/score.js";

const GRADE_TONES: Record<Grade, Tone> = { A: "good", B: "good", C: "unsure", D: "bad", F: "bad" };
const QUOTE_LENGTH = 300;

export function gradeBadge(grade: Grade | null): Inline {
  return grade === null ? NONE : badge(grade, GRADE_TONES[grade]);
}

/** Docs belong to their authors, so the site quotes only a few lines of them. */
export function shortQuote(text: string): string {
  return excerpt(text, QUOTE_LENGTH);
}
