import { isOriginal, keepTasks } from "../score/results.js";
import { scoreApi } from "../score/score.js";
import { type Seed, seededRandom, shuffleInPlace } from "../stats/random.js";
import { type FameView, forFewerTasks } from "./measures.js";

/** Takes each API's fame from a random half of its tasks, and keeps the other half for scoring. A twin goes with its original. */
export function holdOut({ results, options }: FameView, seed: Seed): FameView {
  const fame = new Map<string, number>();
  const kept = results.map((own) => {
    const shuffled = shuffleInPlace(seededRandom(`${seed} half ${own.api}`), own.tasks.filter(isOriginal));
    const held = new Set(shuffled.slice(0, shuffled.length >> 1));
    const measured = scoreApi(
      keepTasks(own, (task) => held.has(task)),
      options,
    ).fame;
    if (measured !== null) fame.set(own.api, measured);
    return keepTasks(own, (task) => !held.has(task));
  });
  return { results: kept, options: forFewerTasks(options), fame };
}
