import {
  type Card,
  type CardFinding,
  type Cluster,
  SEVERITIES,
  scoreIn,
  TOP_SCORE,
  type Totals,
  totalsFrom,
  totalsOf,
} from "../../import/scorecard/card.js";
import { dimensionRank } from "../../import/scorecard/dimensions.js";
import { keyword } from "../../tables/values.js";
import { distinct, sumBy } from "../../util/collections.js";

export interface ClusterDelta {
  name: string;
  status: "resolved" | "open" | "new";
  /** Raw points gained towards its targets. A point that several clusters aimed at is shared between them. */
  points: number;
  /** The dimensions that are still short of their targets. */
  remaining: string[];
}

export interface NextStep {
  dimension: string;
  from: number;
  to: number;
  severity: (typeof SEVERITIES)[number] | null;
  /** What the cards' findings say to do. */
  fixes: string[];
  clusters: string[];
  /** The totals after this step and all before it. */
  reaches: Totals;
}

type Merged = Cluster & { earlier: CardFinding[] | undefined };

/** The clusters of both cards by name, each with the findings of both. Those with no target cannot be judged. */
function mergeClusters(before: Card, after: Card): Merged[] {
  const merged = new Map<string, Merged>();
  for (const card of [before, after]) {
    for (const { name, dependencies, findings: all } of card.clusters) {
      const known = merged.get(keyword(name));
      const findings = [...(known?.findings ?? []), ...all.filter(({ target }) => target !== null)];
      merged.set(keyword(name), { name, dependencies, findings, earlier: card === before ? findings : known?.earlier });
    }
  }
  return [...merged.values()];
}

function isMet({ dimension, target }: CardFinding, card: Card): boolean {
  return (scoreIn(card, dimension) ?? -1) >= (target ?? TOP_SCORE);
}

export function unjudgedClusters(before: Card, after: Card): string[] {
  return mergeClusters(before, after).flatMap(({ name, findings }) => (findings.length === 0 ? name : []));
}

export function clusterDeltas(before: Card, after: Card): ClusterDelta[] {
  const clusters = mergeClusters(before, after).filter(({ findings }) => findings.length > 0);
  // For each point that was gained, the clusters that had aimed at it.
  const claims = after.dimensions.flatMap(({ name, score }) => {
    const levels = [1, 2, 3].filter((level) => level > (scoreIn(before, name) ?? TOP_SCORE) && level <= (score ?? 0));
    const aims = (level: number, { dimension, target }: CardFinding): boolean =>
      dimension === name && (target ?? 0) >= level;
    return levels.map((level) => clusters.filter(({ earlier }) => earlier?.some((finding) => aims(level, finding))));
  });
  return clusters.map((cluster) => {
    const remaining = distinct(
      cluster.findings.filter((each) => !isMet(each, after)).map(({ dimension }) => dimension),
    );
    const status = remaining.length === 0 ? "resolved" : cluster.earlier ? "open" : "new";
    const points = sumBy(claims, (claimants) => (claimants.includes(cluster) ? 1 / claimants.length : 0));
    return { name: cluster.name, status, points, remaining };
  });
}

/** How many rounds of unfinished clusters each must wait for. A cycle of dependencies stops at the number of clusters. */
function waits(clusters: readonly Merged[], after: Card): Map<string, number> {
  const open = clusters.filter(({ findings }) => findings.some((finding) => !isMet(finding, after)));
  const depths = new Map(open.map(({ name }) => [keyword(name), 0]));
  for (const _round of open) {
    for (const { name, dependencies } of open) {
      const depth = Math.max(0, ...dependencies.map((other) => 1 + (depths.get(keyword(other)) ?? -1)));
      depths.set(keyword(name), Math.min(depth, open.length));
    }
  }
  return depths;
}

/**
 * A step for each dimension below the top: to its findings' target, else one point up. Steps that a finding asks for
 * come first, after what they depend on; then the most severe, the largest and the lowest.
 */
export function nextSteps(before: Card, after: Card): NextStep[] {
  const clusters = mergeClusters(before, after);
  const depths = waits(clusters, after);
  const findings = [
    ...clusters.flatMap(({ name, findings: own }) => own.map((finding) => ({ ...finding, cluster: [name] }))),
    ...after.findings.map((finding) => ({ ...finding, cluster: [] })),
  ].filter((finding) => !isMet(finding, after));
  const steps = after.dimensions.flatMap(({ name, score }) => {
    if (score === null || score === TOP_SCORE) return [];
    const own = findings.filter(({ dimension }) => dimension === name);
    const severity = SEVERITIES.find((level) => own.some((finding) => finding.severity === level)) ?? null;
    const to = Math.max(score + 1, ...own.map(({ target }) => target ?? 0));
    const names = distinct(own.flatMap(({ cluster }) => cluster));
    const wait = Math.max(0, ...names.map((cluster) => depths.get(keyword(cluster)) ?? 0));
    const urgency = severity ? SEVERITIES.indexOf(severity) : SEVERITIES.length;
    const fixes = [...new Set(own.flatMap(({ fix }) => fix ?? []))];
    const rank = [Number(own.length === 0), wait, urgency, score - to, score, dimensionRank(name)];
    return { rank, step: { dimension: name, from: score, to, severity, fixes, clusters: names } };
  });
  steps.sort((a, b) => a.rank.map((value, at) => value - (b.rank[at] as number)).find(Boolean) ?? 0);
  let { raw, max } = totalsOf(after.dimensions);
  return steps.map(({ step }) => {
    raw += step.to - step.from;
    return { ...step, reaches: totalsFrom(raw, max) };
  });
}
