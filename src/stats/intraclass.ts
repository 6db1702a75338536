// The intraclass correlation of repeated yes-or-no answers. With one group and equal trials it is ICC(1,1) of
// Shrout and Fleiss (1979, Psychological Bulletin 86, 420–428).

export interface Repeated {
  passes: number;
  trials: number;
}

/**
 * 1 where every item always gives the same answer, and 0 where its answers agree no more than those of different
 * items in its group. Null without repeats, or where each group's answers are all alike.
 */
export function intraclass(groups: readonly (readonly Repeated[])[]): number | null {
  let within = 0;
  let between = 0;
  for (const group of groups) {
    const items = group.filter(({ trials }) => trials > 1);
    if (items.length < 2) continue;
    const total = items.reduce((sum, { passes, trials }) => sum + passes / trials, 0);
    for (const { passes, trials } of items) {
      const rate = passes / trials;
      within += (rate * (1 - rate) * trials) / (trials - 1);
      between += rate * (1 - (total - rate) / (items.length - 1));
    }
  }
  return between < 1e-9 ? null : Math.max(0, 1 - within / between);
}
