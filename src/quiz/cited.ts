import type { Citation, Question } from "../records/task.js";
import type { Passage } from "../records/trace.js";

/** A quote this long is the cited passage wherever it stands, as on a mirror of its page. */
const DISTINCTIVE_QUOTE = 60;

/** A request's further citations give its base URL and authentication, which do not answer it. */
export const answeringCitations = (asked: Question): Citation[] => [
  asked.citation,
  ...(asked.grader === "request" ? [] : (asked.alsoCited ?? [])),
];

export function isShown({ page, start, end, quote }: Citation, shown: { passages: Passage[]; text: string }): boolean {
  const covered = shown.passages.some((each) => each.page === page && each.start <= start && end <= each.end);
  return covered || (quote.length >= DISTINCTIVE_QUOTE && shown.text.includes(quote));
}
