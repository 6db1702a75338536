const MOST_ANSWERS = 100;

/** The accepted answers in a cell's `expected`, which is one answer or a JSON list of them. */
export function acceptedAnswers(expected: string): string[] {
  if (!expected.startsWith("[")) return [expected];
  try {
    const list = (JSON.parse(expected) as unknown[]).slice(0, MOST_ANSWERS);
    return list.map((item) => (typeof item === "string" ? item : JSON.stringify(item)));
  } catch {
    return [expected];
  }
}
