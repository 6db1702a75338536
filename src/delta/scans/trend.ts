import { scoreMeasurements } from "../../score/cohort.js";
import type { Measurement } from "../../score/load.js";
import type { Snapshot } from "../../snapshot/snapshot.js";

export interface TrendPoint {
  label: string;
  date: string | null;
  score: number | null;
}

/** The score of each measurement under one reference model; null where that model has none. */
export async function scanTrend(
  snapshot: Snapshot,
  history: Measurement[],
  model: string | undefined,
): Promise<TrendPoint[]> {
  const { apis } = await scoreMeasurements(snapshot, history, model);
  return apis.map(({ scan, score }) => ({ label: scan.id, date: scan.createdAt, score: score.score }));
}
