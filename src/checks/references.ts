const MOST_ANSWERS = 100;

/** The accepted answers in a cell's `expected`: a JSON list of texts gives several. Any other list is one answer. */
export function acceptedAnswers(expected: string): string[] {
  if (!expected.startsWith("[")) return [expected];
  try {
    const list = JSON.parse(expected) as unknown[];
    const isOfTexts = list.length > 0 && list.every((item) => typeof item === "string");
    return isOfTexts ? list.slice(0, MOST_ANSWERS) : [expected];
  } catch {
    return [expected];
  }
}
