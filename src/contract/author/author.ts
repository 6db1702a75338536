// An author's reading of the prose, in four rounds: the outline, the general sections, operations and needs, confirmation.
import type { Account } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { Rejection } from "../../records/task.js";
import { compareText } from "../../util/hash.js";
import { byTicket } from "../../util/ticket.js";
import type { OperationFindings } from "../needs/finding.js";
import { type Findings, needsOf } from "../needs/needs.js";
import { agreeFacts, agreeServers, agreeWays, bestOfEach } from "./agree.js";
import { confirmOperation } from "./confirm.js";
import type { Ask } from "./consult.js";
import type { Excerpt } from "./excerpt.js";
import { type General, generalText, readGeneral, type Topic } from "./general.js";
import { searchNeeds, termsOf } from "./general-needs.js";
import { type Draw, drawn, type InventoryEntry, inventoryOf } from "./inventory.js";
import { joinNeeds } from "./needs.js";
import { type OperationBrief, type Read, readOperation } from "./operation.js";
import { agreeNeeds } from "./operation-needs.js";
import { Passages } from "./passages.js";
import { specifiedIn, unlisted, unparsed, withSpecs } from "./specs.js";
import { type Survey, survey } from "./survey.js";

export interface Commission extends Draw {
  author: string;
  ask: Ask;
  /** The most characters of docs in one prompt. */
  budget: number;
  topics: readonly Topic[];
  /** Whether the fetch read every page that it was led to. */
  fetchedWhole: boolean;
  /** The pages that are linked and were not read. */
  unread: readonly string[];
  /** What structure and rules find of an account's needs. */
  findingsOf(account: Account): Findings;
}

/** The first two rounds. There is no `second` while the confirmer's reply is awaited. */
interface Groundwork {
  surveyed: Survey;
  shown: Excerpt;
  first: General;
  second: General | undefined;
}

type Reader = Pick<OperationBrief, "account" | "general">;

/** An operation after both readings. */
interface Settled extends Omit<Read, "needs"> {
  findings?: OperationFindings | undefined;
  rejected: Rejection[];
}

const SAMPLE_PATHS = 6;

async function readAndConfirm(
  ask: Ask,
  subject: Omit<OperationBrief, keyof Reader>,
  [author, confirmer]: [Reader, Reader | undefined],
  isDrawn: boolean,
): Promise<Settled> {
  const first = await readOperation(ask, { ...subject, ...author }, !isDrawn);
  const { operation, ways } = first?.value ?? { operation: subject.operation, ways: [] };
  const rejected = first?.rejected ?? [];
  if (!first?.value || operation.forms.length === 0 || !confirmer) return { operation, ways, rejected };
  const account = { ...confirmer.account, ways: [...confirmer.account.ways, ...ways] };
  const second = await confirmOperation(ask, { ...subject, ...confirmer, account, operation });
  const { needs, clashes = [] } = first.value;
  return {
    operation: second?.value?.operation ?? operation,
    findings: needs && agreeNeeds(operation, account, needs, second?.value?.needs),
    clashes,
    ways: [...ways, ...(second?.value?.ways ?? [])],
    rejected: [...rejected, ...(second?.rejected ?? [])],
  };
}

async function readOperations(
  base: Account,
  passages: Passages,
  ground: Groundwork,
  commission: Commission,
): Promise<Account> {
  const { surveyed, shown } = ground;
  const [own, other] = [withSpecs(base, ground.first), ground.second && withSpecs(base, ground.second)];
  const entries = inventoryOf(specifiedIn(base, own.ways), surveyed.listed, own.servers);
  const listed = entries.map(({ operation }) => operation);
  const draft = { ...base, author: commission.author, servers: own.servers, ways: own.ways, operations: listed };
  const agreed = {
    ...draft,
    servers: agreeServers(own.servers, other?.servers ?? []),
    ways: agreeWays(own.ways, other?.ways ?? []),
  };
  const reader = (account: Account, general: General): Reader => ({
    account,
    general: { passages: shown, text: generalText(general) },
  });
  const readers: [Reader, Reader | undefined] = [reader(draft, own), other && reader(agreed, other)];
  const chosen = drawn(base.api, entries, commission);
  const described = new Set(entries.flatMap(({ sections }) => sections));
  const reading = async (entry: InventoryEntry): Promise<Settled> => {
    const { operation } = entry;
    if (operation.protocol !== "rest") return { operation, ways: [], rejected: [] };
    const subject = {
      operation,
      titles: [...new Set(entry.sections.map(({ title }) => title))],
      passages: passages.of(entry, described),
    };
    return readAndConfirm(commission.ask, subject, readers, chosen.has(operation.id));
  };
  const searched = passages.needs(shown, termsOf(ground.first), listed);
  const [search, ...readings] = await Promise.all([
    searchNeeds(commission.ask, { api: base.api, passages: searched, unread: commission.unread }),
    ...entries.map(reading),
  ]);
  const operations = readings.map(({ operation }) => operation).sort((a, b) => compareText(a.id, b.id));
  const facts = agreeFacts(
    base.facts.filter(({ confirmedBy }) => confirmedBy === "spec"),
    own,
    other,
  );
  const isListed = base.complete || (commission.fetchedWhole && surveyed.listed.length > 0);
  const account: Account = {
    ...agreed,
    ways: bestOfEach([...agreed.ways, ...readings.flatMap(({ ways }) => ways)]),
    operations,
    mentioned: unlisted(base, operations),
    complete: isListed && surveyed.rejected.length === 0,
    facts,
    gaps: base.gaps.filter(({ template }) => !facts.some((fact) => fact.template === template)),
    rejected: readings.flatMap((each) => each.rejected),
  };
  const joined = await joinNeeds(commission.ask, account, passages, commission.findingsOf(account), {
    general: search,
    shown: searched,
    operations: new Map(readings.flatMap(({ operation, findings }) => (findings ? [[operation.id, findings]] : []))),
    clashes: readings.flatMap(({ clashes = [] }) => clashes),
  });
  return {
    ...account,
    needs: needsOf(joined.findings, passages.docs),
    rejected: [...account.rejected, ...joined.rejected],
  };
}

/**
 * The account that specs, an author and a confirmer give together. `base`, that of specs and rules, stands in where
 * the first two rounds fail. Undefined until they are answered; after that, it holds what is read so far.
 */
export async function authorAccount(base: Account, docs: Doc[], commission: Commission): Promise<Account | undefined> {
  const { ask, topics } = commission;
  const passages = new Passages(docs, commission.budget);
  const { sections } = passages;
  if (sections.length === 0) return base;
  const surveyed = await survey(ask, base.api, sections, unparsed(base, sections), passages.most("outline"));
  if (!surveyed) return undefined;
  const specified = base.operations.filter(({ source, protocol }) => source !== "prose" && protocol === "rest");
  const paths = [...new Set([...surveyed.listed, ...specified].map(({ path }) => path))];
  if (paths.length === 0 && surveyed.rejected.length > 0) return { ...base, rejected: surveyed.rejected };

  const shown = passages.general(base, surveyed.general);
  const brief = {
    api: base.api,
    passages: shown,
    paths: byTicket(paths, (path) => path).slice(0, SAMPLE_PATHS),
    topics,
  };
  const [first, second] = await Promise.all([readGeneral(ask, "author", brief), readGeneral(ask, "confirmer", brief)]);
  if (!first) return undefined;
  const rejected = [surveyed, first, second].flatMap((each) => each?.rejected ?? []);
  if (!first.value || (second && !second.value)) return { ...base, rejected };
  const account = await readOperations(
    base,
    passages,
    { surveyed, shown, first: first.value, second: second?.value },
    commission,
  );
  return { ...account, rejected: [...rejected, ...account.rejected] };
}
