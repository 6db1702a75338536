import { AUDITOR_KINDS, type StandingRuling } from "../../records/ruling.js";
import { cohenKappa } from "../../stats/cohen-kappa.js";
import { krippendorffAlpha } from "../../stats/krippendorff-alpha.js";
import { distinct, groupBy } from "../../util/collections.js";
import type { Agreement } from "./conclusion.js";

function comparePairs(rulings: readonly StandingRuling[]): Agreement["pairs"] {
  const byAuditor = groupBy(rulings, ({ auditor }) => auditor);
  const names = distinct(byAuditor.keys());
  return names.flatMap((first, at) => {
    const own = new Map(byAuditor.get(first)?.map(({ cell, ruling }) => [cell, ruling]));
    return names.slice(at + 1).flatMap((second) => {
      const shared = (byAuditor.get(second) ?? []).filter(({ cell }) => own.has(cell));
      const pairs = shared.map(({ cell, ruling }) => [own.get(cell) ?? "", ruling] as const);
      const agreed = pairs.filter(([a, b]) => a === b).length;
      return pairs.length > 0 ? { first, second, cells: pairs.length, agreed, kappa: cohenKappa(pairs) } : [];
    });
  });
}

/** How far the auditors agreed before adjudication. A model is never counted among people. */
export function agreementOf(rulings: readonly StandingRuling[]): Agreement {
  const independent = rulings.filter(({ role }) => role === "auditor");
  const pairs = comparePairs(independent);
  for (const kind of AUDITOR_KINDS) {
    const peers = independent.filter((line) => line.kind === kind);
    const compared = [...groupBy(peers, ({ cell }) => cell).values()].filter((lines) => lines.length > 1);
    if (compared.length === 0) continue;
    const labels = compared.map((lines) => lines.map(({ ruling }) => ruling));
    const [pair, ...others] = comparePairs(peers);
    return {
      kind,
      cells: compared.length,
      disagreements: labels.filter((given) => new Set(given).size > 1).length,
      kappa: others.length === 0 ? (pair?.kappa ?? null) : null,
      alpha: krippendorffAlpha(labels),
      pairs,
    };
  }
  return { kind: null, cells: 0, disagreements: 0, kappa: null, alpha: null, pairs };
}
