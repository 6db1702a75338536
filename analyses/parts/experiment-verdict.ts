import { count, type ExperimentEffect, fixed, type NotebookCell, type Tone, verdict } from "doclift";
import { range, readerName, signed } from "./wording.js";

export const points = (value: number | null): string => signed(value, 1);

export function sentence(effect: ExperimentEffect): string {
  const { experiment, model, control, treated, tasks, apis, over } = effect;
  const scope = over === "tasks" ? ", for these APIs only" : "";
  return `Under ${experiment}, ${readerName(model)} goes from ${fixed(control)} in the control to ${fixed(treated)}, on ${count(tasks, "task")} of ${count(apis.length, "API")}: ${points(effect.effect)} points (95% interval ${range(effect, points)}${scope}).`;
}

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

/** `effects` decide it. `others` are other models', and are named where they read differently. */
export function experimentVerdict(
  effects: ExperimentEffect[],
  others: ExperimentEffect[],
  margin: number,
): NotebookCell {
  const readings = effects.map((effect) => reading(effect, margin));
  const headline = readings.map(([text]) => text).join("; ");
  const dissent = others.flatMap((effect) => {
    const [text, tone] = reading(effect, margin);
    return readings.some(([own]) => own === text) ? [] : { text: `With ${readerName(effect.model)}, ${text}.`, tone };
  });
  const tones = [...readings.map(([, tone]) => tone), dissent.some(({ tone }) => tone === "bad") && "unsure"];
  const tone = (["bad", "unsure", "good"] as const).find((each) => tones.includes(each));
  const explanation = [
    ...effects.map(sentence),
    `A change within ±${count(margin, "point")} counts as none.`,
    ...dissent.map(({ text }) => text),
  ].join(" ");
  return verdict(headline.charAt(0).toUpperCase() + headline.slice(1), explanation, tone);
}
