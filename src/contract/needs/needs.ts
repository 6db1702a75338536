import type { Account, Operation } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { Need, NeedName } from "../../records/needs.js";
import type { Surface } from "../../records/surface.js";
import { DESCRIPTIONS } from "../../records/surface.js";
import { groupBy } from "../../util/collections.js";
import { examplesOf } from "./examples.js";
import { type Clash, type Finding, type GeneralFindings, homeOf, type OperationFindings } from "./finding.js";
import { generalFindings } from "./general.js";
import { Ground } from "./ground.js";
import { operationFindings } from "./operations.js";

/** All that is found of an API's needs, before contradictions are set against it. */
export interface Findings {
  general: GeneralFindings;
  operations: Map<Operation, OperationFindings>;
  clashes: Clash[];
}

/** The same on any surface. A need with no finding is not listed. */
export interface SurfaceFindings {
  general: Partial<Record<NeedName, Finding>>;
  operations: ReadonlyMap<Operation, Partial<Record<NeedName, Finding>>>;
  clashes: Clash[];
}

const idOf = (need: NeedName, operation: string | undefined): string =>
  operation === undefined ? need : `${need}:${operation}`;

/** What structure and rules find. Operations that are only mentioned, or were not read, have no needs. */
export function findingsOf(
  account: Account,
  docs: readonly Doc[],
  unread: readonly string[],
  clashes: readonly Clash[],
): Findings {
  const ground = new Ground(account, docs, unread);
  const examples = examplesOf(ground);
  const counted = account.operations.filter(({ incidental, forms }) => !incidental && forms.length > 0);
  const [stale] = examples.sound.length + examples.unjudged.length === 0 ? examples.stale : [];
  const spoiled: Clash[] = stale ? [{ ...stale, need: "example", operation: undefined }] : [];
  return {
    general: generalFindings(ground, examples),
    operations: new Map(counted.map((operation) => [operation, operationFindings(operation, ground)])),
    clashes: [...clashes, ...examples.stale, ...spoiled],
  };
}

/** The needs of a contract. */
export function needsOf(findings: SurfaceFindings, docs: readonly Doc[], surface: Surface = "docs"): Need[] {
  const { general, operations, clashes } = findings;
  const home = homePage(findings, docs);
  const against = groupBy(clashes, ({ need, operation }) => idOf(need, operation));
  const needOf = (need: NeedName, finding: Finding, operation?: Operation): Need => {
    const id = idOf(need, operation?.id);
    const named = { id, need, operation: operation ? `${operation.method} ${operation.path}` : null };
    const own = against.get(id) ?? [];
    const [first] = own;
    if (!first)
      return { ...named, ...finding, page: finding.citations[0]?.url ?? (operation ? homeOf(operation).url : home) };
    const { source, reason, quotes } = first;
    const contradictions = own.map((each) => ({ kind: each.kind, reason: each.reason, quotes: each.quotes }));
    // How far it would be met once the contradiction is settled, which is all that settling it can gain.
    const share = operation && finding.state === "missing" ? 0 : finding.share;
    const disputed = { source, reason, citations: quotes, page: quotes[0].url, contradictions };
    return { ...named, state: "contradicted", ...disputed, ...(share !== undefined && { share }) };
  };
  const listed = (own: SurfaceFindings["general"], operation?: Operation): Need[] =>
    DESCRIPTIONS[surface][operation ? "operation" : "general"].flatMap((need) => {
      const finding = own[need];
      return finding ? needOf(need, finding, operation) : [];
    });
  return [...listed(general), ...[...operations].flatMap(([operation, own]) => listed(own, operation))];
}

/** The page that says most of the API as a whole, and so is the place for what it lacks. */
function homePage({ general }: SurfaceFindings, docs: readonly Doc[]): string | null {
  const cited = Object.values(general).flatMap(({ citations }) => citations.slice(0, 1));
  const [most] = [...groupBy(cited, ({ url }) => url)].sort(([, a], [, b]) => b.length - a.length);
  return most?.[0] ?? (docs.find(({ role }) => role === "reference") ?? docs[0])?.url ?? null;
}
