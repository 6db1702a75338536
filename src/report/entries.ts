import { slug } from "../records/ids.js";
import type { Cohort } from "../score/cohort.js";
import { scoreInterval } from "../study/score-interval.js";
import { type Entry, entrySchema } from "./formats.js";

/** Enough digits to tell scores apart, and few enough that a rounding error breaks no tie. */
const settled = (value: number): number => Number(value.toPrecision(12));

/** The lines of the index: best score first, then the APIs without one, by name. */
export function entriesOf({ apis, options }: Cohort): Entry[] {
  const keyed = apis.map((api) => ({ api, key: settled(api.score.score ?? -1) })).sort((a, b) => b.key - a.key);
  let rank = 0;
  return keyed.map(({ api, key }, at) => {
    if (key !== keyed[at - 1]?.key) rank = at + 1;
    const interval = scoreInterval(api, options);
    return entrySchema.parse({
      ...api.score,
      rank: api.score.score === null ? null : rank,
      low: interval && settled(interval.low),
      high: interval && settled(interval.high),
      id: slug(api.score.api),
    });
  });
}
