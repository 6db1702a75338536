import type { Condition, Outcome } from "../../records/cell.js";
import type { ApiResults, Run, TaskInfo } from "../../score/results.js";
import { logistic } from "../../stats/logistic.js";
import { type Random, randomNormal, type Seed, seededRandom } from "../../stats/random.js";

/**
 * With fame f and quality q per API and difficulty d per template, a closed-book answer passes with chance
 * k = σ(sharpness · (f − d)), and an open-book one with retention · k + (1 − k) · σ(q − easiness · d).
 */
export interface World {
  /** High where a model either knows a task or does not. */
  sharpness: number;
  /** Above 0 where the tasks that are easy to know are also easy to look up. */
  easiness: number;
  /** How often a known answer survives the docs. */
  retention: number;
}

export const WORLDS = {
  crisp: { sharpness: 20, easiness: 0, retention: 1 },
  fuzzy: { sharpness: 1.5, easiness: 0, retention: 1 },
  easy: { sharpness: 20, easiness: 0.7, retention: 1 },
  harm: { sharpness: 20, easiness: 0, retention: 0.75 },
  combined: { sharpness: 1.5, easiness: 0.7, retention: 0.75 },
} as const satisfies Record<string, World>;
export type WorldName = keyof typeof WORLDS;

export interface SimulationOptions {
  seed: Seed;
  world: World;
  apis?: number;
  tasks?: number;
  replicates?: number;
  /** Pearson's correlation of true quality with true fame; 0 by default. */
  dependence?: number;
  meanFame?: number;
  meanQuality?: number;
}

export interface SimulatedApi {
  results: ApiResults;
  /** The true f and q, on the logistic scale. */
  fame: number;
  quality: number;
}

export const SIMULATED_MODEL = "simulated-model";

const COLOURS = "amber azure coral ebony hazel indigo ivory jade lilac ochre olive ruby slate teal".split(" ");
const TRADES = "billing calendar chat files forms ledger mail maps orders photos search shipping tickets weather".split(
  " ",
);

function fictionalName(index: number): string {
  const round = Math.floor(index / (COLOURS.length * TRADES.length));
  const trade = TRADES[(index + Math.floor(index / COLOURS.length)) % TRADES.length];
  return `sim-${COLOURS[index % COLOURS.length]}-${trade}${round > 0 ? `-${round + 1}` : ""}`;
}

/** Three facts, a request and a trap in turn, each with a template of its own. */
function simulatedTasks(count: number): TaskInfo[] {
  return Array.from({ length: count }, (_, at) => {
    const kind = ["fact", "fact", "request", "fact", "trap"][at % 5] as string;
    const id = `t${String(at + 1).padStart(Math.max(2, String(count).length), "0")}-${kind}`;
    return { id, kind, template: id };
  });
}

function drawRuns(condition: Condition, chances: number[], replicates: number, random: Random): Run[] {
  return Array.from({ length: replicates }, (_, at) => ({
    model: SIMULATED_MODEL,
    condition,
    replicate: at + 1,
    outcomes: chances.map((chance): Outcome => (random() < chance ? "pass" : "fail")),
  }));
}

/** A cohort whose truth is known, in the shape that `scoreApi` takes. */
export function simulateCohort(options: SimulationOptions): SimulatedApi[] {
  const { world, apis = 196, replicates = 3, dependence = 0, meanFame = -0.5, meanQuality = 0.5 } = options;
  const random = seededRandom(options.seed);
  const tasks = simulatedTasks(options.tasks ?? 24);
  const difficulties = tasks.map(() => randomNormal(random));
  return Array.from({ length: apis }, (_, index) => {
    const standing = randomNormal(random);
    const fame = meanFame + standing;
    const quality = meanQuality + dependence * standing + Math.sqrt(1 - dependence ** 2) * randomNormal(random);
    const closed = difficulties.map((difficulty) => logistic(world.sharpness * (fame - difficulty)));
    const open = closed.map((known, at) => {
      const lookedUp = logistic(quality - world.easiness * (difficulties[at] as number));
      return world.retention * known + (1 - known) * lookedUp;
    });
    const runs = [...drawRuns("closed", closed, replicates, random), ...drawRuns("open", open, replicates, random)];
    return { results: { api: fictionalName(index), scan: "simulation", tasks, runs }, fame, quality };
  });
}
