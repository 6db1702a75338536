import type { ExperimentEffect, Tone } from "doclift";

/** What an effect shows, where a change within ± `margin` points counts as none. The whole interval must agree. */
export function reading({ experiment, control, low, high }: ExperimentEffect, margin: number): [string, Tone] {
  const removed = experiment === "remove";
  if (high < -margin)
    return removed
      ? ["removing the cited passages lowers the score", "good"]
      : ["the score falls under another name", "bad"];
  if (low > margin)
    return [removed ? "the score rises without the cited passages" : "the score rises under another name", "bad"];
  // A model that gets almost nothing right has nothing to lose, so a steady score would show nothing.
  if (control <= margin) return [`the model passes too little for ${experiment} to tell`, "unsure"];
  if (removed && low > -margin) return ["the score does not need the cited passages", "bad"];
  if (low > -margin && high < margin) return ["the score holds under another name", "good"];
  if (high >= 0 && low <= 0) return [`${experiment} is inconclusive`, "unsure"];
  return [`${experiment} ${high < 0 ? "lowers" : "raises"} the score, but perhaps by less than the margin`, "unsure"];
}
