import { groupBy } from "../util/collections.js";

/** With fewer APIs than this, their spread is too poorly known to speak for other APIs. */
const LEAST_APIS = 10;

/** The units that an interval treats as independent: the APIs where there are enough, else their tasks. */
export function resamplingUnits<T extends { api: string }>(
  items: readonly T[],
  taskOf: (item: T) => string,
): { over: "apis" | "tasks"; groups: T[][] } {
  const byApi = [...groupBy(items, ({ api }) => api).values()];
  if (byApi.length >= LEAST_APIS) return { over: "apis", groups: byApi };
  return { over: "tasks", groups: byApi.flatMap((own) => [...groupBy(own, taskOf).values()]) };
}
