/** Providers keep adding ways for a reply to end, so only these count as finished. */
const FINISHED = new Set(["stop", "end_turn", "stop_sequence", "completed"]);

export function isFinished(stop: string | null | undefined): boolean {
  return stop === undefined || stop === null || FINISHED.has(stop);
}

const REASONING = "(?:think(?:ing)?|thoughts?|reasoning|reflection|scratchpad|(?:inner_)?monologue)";
/** The tags that model families put around reasoning. A closing one holds a slash or the word "end". */
const TAG = new RegExp(
  String.raw`(</?(?:\w+:)?${REASONING}>|\[/?${REASONING}\]|◁/?${REASONING}▷|<\|(?:(?:begin|start|end)(?:_of)?_)?/?${REASONING}\|>|<\|channel\|>(?:analysis|final)<\|message\|>)`,
  "i",
);
const CLOSES = /\/|\|end|>final/i;

export const isBlank = (text: string): boolean => !/[^\s\p{C}\p{Default_Ignorable_Code_Point}\u2800]/u.test(text);

/** The reply less its reasoning. Some servers cut the opening tag, and a truncation cuts the closing one. */
export function withoutThinking(reply: string): string {
  let kept = "";
  let thinking = false;
  for (const [at, part] of reply.split(TAG).entries()) {
    if (at % 2 === 0) kept += thinking ? "" : part;
    else {
      if (CLOSES.test(part) && !thinking) kept = "";
      thinking = !CLOSES.test(part);
    }
  }
  return isBlank(kept) ? "" : kept.trim();
}
