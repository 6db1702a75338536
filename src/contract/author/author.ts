// An author's reading of the prose, in four rounds: the outline, the general sections, the operations, confirmation.
import type { Account, CitedWay, Operation } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { Citation, Rejection } from "../../records/task.js";
import { sumBy } from "../../util/collections.js";
import { compareText } from "../../util/hash.js";
import { byTicket } from "../../util/ticket.js";
import { PathIndex } from "../paths.js";
import { agreeFacts, agreeServers, agreeWays, joinWays } from "./agree.js";
import { confirmOperation } from "./confirm.js";
import type { Ask } from "./consult.js";
import { cut, Excerpt, SHOWN, sizeOf } from "./excerpt.js";
import { type General, generalText, readGeneral, type Topic } from "./general.js";
import { type Draw, drawn, type Entry, inventoryOf } from "./inventory.js";
import { readOperation } from "./operation.js";
import { Related } from "./related.js";
import { type Section, type Stretch, sectionAt, sectionsOf, whole } from "./sections.js";
import { type Survey, survey } from "./survey.js";

export interface Commission extends Draw {
  author: string;
  ask: Ask;
  /** The most characters of docs in one prompt. */
  budget: number;
  topics: readonly Topic[];
  /** Whether the fetch read every page that it was led to. */
  fetchedWhole: boolean;
}

const SAMPLE_PATHS = 6;

const bySpec = <T extends { source: string }>(parts: readonly T[]): T[] =>
  parts.filter(({ source }) => source === "spec");

function stretchOf(docs: readonly Doc[], { page, start, end }: Citation): Stretch[] {
  const doc = docs.find(({ hash }) => hash === page);
  return doc ? [{ doc, start, end }] : [];
}

/** A way that only the prose gives is one more for the specs' operations that take any. */
function specifiedIn(base: Account, ways: readonly CitedWay[]): Operation[] {
  const declared = bySpec(base.ways).map(({ id }) => id);
  const further = ways.map(({ id }) => id).filter((id) => !declared.includes(id));
  return base.operations
    .filter(({ source, protocol }) => source !== "prose" || protocol === "graphql")
    .map((operation) => {
      const forms = (operation.protocol === "rest" ? bySpec(operation.forms) : operation.forms).map((form) => {
        const own = form.access?.ways.filter((id) => declared.includes(id)) ?? [];
        return form.access
          ? { ...form, access: { ...form.access, ways: own.length > 0 ? [...own, ...further] : [] } }
          : form;
      });
      return { ...operation, forms };
    });
}

/** Short docs are shown whole. Of others, the sections that the author chose, and what a spec says of access. */
function generalPassages(base: Account, sections: Section[], { general }: Survey, budget: number): Excerpt {
  if (sumBy(sections, sizeOf) <= budget) return new Excerpt(sections, budget);
  const cited = bySpec([...base.servers, ...base.ways]).flatMap(({ citations }) => citations.slice(0, 1));
  const declaring = cited.flatMap((citation) => sectionAt(sections, citation) ?? []);
  const most = Math.min(SHOWN.section, Math.ceil(budget / 2));
  return new Excerpt(
    [...general.map(whole), ...declaring, ...sections.slice(0, 1)].map((each) => cut(each, most)),
    budget,
  );
}

/** What the rules saw and the author did not list. A request to such a route is neither right nor wrong. */
function unlisted(base: Account, operations: readonly Operation[]): Account["mentioned"] {
  const index = new PathIndex<true>();
  for (const { method, path } of operations) index.add(method, path, true);
  const routes = [...base.operations, ...base.mentioned].map(({ method, path }) => ({ method, path }));
  return routes.filter(({ method, path }) => !index.behindPrefix(method, path));
}

/**
 * The account that specs, an author and a confirmer give together. `base` is that of specs and rules.
 * Undefined until the outline and the general sections are read; after that, it holds what is read so far.
 */
export async function authorAccount(base: Account, docs: Doc[], commission: Commission): Promise<Account | undefined> {
  const { ask, author, topics } = commission;
  const { api } = base;
  const budget = (kind: keyof typeof SHOWN): number => Math.min(SHOWN[kind], commission.budget);
  const sections = sectionsOf(docs);
  const parsed = new Set(
    base.operations
      .flatMap(({ forms }) => bySpec(forms))
      .map(({ citations: [first] }) => `${first?.page} ${first?.start}`),
  );
  const outlined = sections.filter(({ doc, start }) => !parsed.has(`${doc.hash} ${start}`));
  const surveyed = await survey(ask, api, sections, outlined, budget("outline"));
  if (!surveyed) return undefined;

  const passages = generalPassages(base, sections, surveyed, budget("general"));
  if (passages.isEmpty) return base;
  const routes = [
    ...surveyed.listed,
    ...base.operations.filter(({ source, protocol }) => source !== "prose" && protocol === "rest"),
  ];
  const paths = byTicket([...new Set(routes.map(({ path }) => path))], (path) => path).slice(0, SAMPLE_PATHS);
  const brief = { api, passages, paths, topics };
  const [first, second] = await Promise.all([readGeneral(ask, "author", brief), readGeneral(ask, "confirmer", brief)]);
  if (!first) return undefined;
  const rejected: Rejection[] = [...surveyed.rejected, ...first.rejected, ...(second?.rejected ?? [])];
  if (!first.value || (routes.length === 0 && surveyed.rejected.length > 0)) {
    return { ...base, rejected: [...base.rejected, ...rejected] };
  }

  const withSpecs = ({ servers, ways, conventions }: General): Omit<General, "facts"> => ({
    servers: [
      ...bySpec(base.servers),
      ...servers.filter(({ url }) => !bySpec(base.servers).some((own) => own.url === url)),
    ],
    ways: joinWays(bySpec(base.ways), ways),
    conventions,
  });
  const [own, other] = [withSpecs(first.value), second?.value && withSpecs(second.value)];
  const entries = inventoryOf(specifiedIn(base, own.ways), surveyed.listed, own.servers);
  const draft = {
    ...base,
    author,
    servers: own.servers,
    ways: own.ways,
    operations: entries.map(({ operation }) => operation),
  };
  const agreed = {
    ...draft,
    servers: agreeServers(own.servers, other?.servers ?? []),
    ways: agreeWays(own.ways, other?.ways ?? []),
  };
  const chosen = drawn(api, entries, commission);
  const related = new Related(sections);

  async function read({
    operation,
    sections: described,
  }: Entry): Promise<{ operation: Operation; rejected: Rejection[] }> {
    if (operation.protocol !== "rest") return { operation, rejected: [] };
    const specified = operation.forms.flatMap(({ citations }) =>
      citations.slice(0, 1).flatMap((each) => stretchOf(docs, each)),
    );
    const stretches = [...described.map(whole), ...specified].map((each) => cut(each, budget("section")));
    const shown = new Excerpt(
      [...stretches, ...described.flatMap((section) => related.to(section))],
      budget("operation"),
    );
    const general = { passages, text: generalText(own) };
    const reading = await readOperation(
      ask,
      { account: draft, operation, passages: shown, general },
      !chosen.has(operation.id),
    );
    if (!reading?.value || reading.value.forms.length === 0 || !other) {
      return { operation: reading?.value ?? operation, rejected: reading?.rejected ?? [] };
    }
    const check = {
      account: agreed,
      operation: reading.value,
      passages: shown,
      general: { passages, text: generalText(other) },
    };
    const confirmed = await confirmOperation(ask, check);
    return {
      operation: confirmed?.value ?? reading.value,
      rejected: [...reading.rejected, ...(confirmed?.rejected ?? [])],
    };
  }

  const readings = await Promise.all(entries.map(read));
  const operations = readings.map(({ operation }) => operation).sort((a, b) => compareText(a.id, b.id));
  const facts = agreeFacts(
    base.facts.filter(({ confirmedBy }) => confirmedBy === "spec"),
    first.value,
    second?.value,
  );
  return {
    ...agreed,
    operations,
    mentioned: unlisted(base, operations),
    complete:
      surveyed.rejected.length === 0 && (base.complete || (commission.fetchedWhole && surveyed.listed.length > 0)),
    facts,
    gaps: base.gaps.filter(({ template }) => !facts.some((fact) => fact.template === template)),
    rejected: [...rejected, ...readings.flatMap((each) => each.rejected)],
  };
}
