/** Providers keep adding ways for a reply to end, so only these count as finished. */
const FINISHED = new Set(["stop", "end_turn", "stop_sequence", "completed"]);

export function isFinished(stop: string | null | undefined): boolean {
  return stop === undefined || stop === null || FINISHED.has(stop);
}

/** The reply less its reasoning. Some servers cut the opening tag, and a truncation cuts the closing one. */
export function withoutThinking(reply: string): string {
  let kept = "";
  let thinking = false;
  for (const [at, part] of reply.split(/<(\/?)(?:think|thinking|reasoning)>/i).entries()) {
    if (at % 2 === 0) kept += thinking ? "" : part;
    else {
      if (part === "/" && !thinking) kept = "";
      thinking = part === "";
    }
  }
  return kept.trim();
}
