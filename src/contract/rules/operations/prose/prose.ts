import type { Doc } from "../../../../records/corpus.js";
import { groupBy } from "../../../../util/collections.js";
import { isForeignText } from "../../../goal.js";
import { blocksOf } from "../../../pages/blocks.js";
import { cite } from "../../../pages/citation.js";
import { isNamed, type Mention, mentionsIn } from "../../prose/mentions.js";
import { keyOf, onOwnHosts, resolve } from "../../prose/resolve.js";
import { type Section, sectionsOf } from "../../prose/sections.js";
import { addressesOf, type Bases } from "../bases.js";
import type { Inventory, Operation } from "../operation.js";
import { bestSection, describe } from "./describe.js";

/** Docs that name this many operations outright have a reference. */
const REFERENCE_SIZE = 5;
const MOST_COMMANDS = 20;

/** A section whose commands all go to another path than the one that it declares has a slip in one or the other. */
function strayExample(
  { mention, blocks }: Section,
  commands: Map<string, Mention[]>,
  own: Set<Mention>,
): Operation["doubt"] {
  const { doc, method, path } = mention;
  const shown = blocks
    .flatMap(({ start }) => commands.get(`${start} ${doc.url}`)?.slice(0, MOST_COMMANDS) ?? [])
    .filter((each) => each.method === method);
  const [first] = shown;
  if (!first || shown.some((each) => own.has(each))) return undefined;
  const detail = `${method} ${path}: its example goes to ${first.path}.`;
  return { cause: "conflict", detail, citations: [cite(doc, mention), cite(doc, first)] };
}

/** The operations that pages of prose describe. */
export function proseOperations(docs: Doc[], bases: Bases): Inventory {
  const mentions = onOwnHosts(docs.flatMap(mentionsIn), bases.hosts);
  const resolved = resolve(mentions);
  const leadOf = (mention: Mention): Mention => resolved.get(mention)?.lead ?? mention;
  const leadKey = (mention: Mention): string => keyOf(leadOf(mention));
  // On a page that names no operation, the examples are all the reference there is.
  const naming = new Set(mentions.filter(isNamed).map(({ doc }) => doc));
  const defining = mentions.filter(({ doc, form }) => form === "declared" || !naming.has(doc));
  const pages = [...groupBy(defining, ({ doc }) => doc.url).values()];
  const sections = groupBy(
    pages.flatMap((page) => sectionsOf(page, leadKey)),
    ({ mention }) => leadKey(mention),
  );
  const commands = groupBy(
    mentions.filter(({ form }) => form === "example"),
    ({ doc, at }) => `${blocksOf(doc)[at]?.start} ${doc.url}`,
  );
  const foreign = new Set(docs.filter(({ text }) => isForeignText(text)));

  const groups = [...groupBy(mentions, leadKey).values()].map((group) => ({
    group,
    lead: leadOf(group[0] as Mention),
  }));
  const shown = (group: Mention[]): string[] => group.flatMap((mention) => resolved.get(mention)?.prefix ?? []);
  const addresses = addressesOf(
    groups.map(({ lead, group }) => ({ path: lead.path, shown: shown(group) })),
    bases,
  );
  const hasReference = groups.filter(({ lead }) => isNamed(lead)).length >= Math.min(REFERENCE_SIZE, groups.length / 2);
  const inventory: Inventory = { operations: [], mentioned: [] };
  for (const [at, { group, lead }] of groups.entries()) {
    const own = (sections.get(keyOf(lead)) ?? []).filter(({ mention }) => isNamed(mention) || !isNamed(lead));
    const section = bestSection(lead, own, foreign.has(lead.doc));
    const described = describe(lead, group, section, foreign.has(lead.doc));
    const doubt = described.doubt ?? strayExample(section, commands, new Set(group));
    // Beside a real reference, a stray example or remark is more often a slip than another operation.
    const isKept =
      isNamed(lead) ||
      !hasReference ||
      group.some(({ doc, form }) => !naming.has(doc) && (form === "example" || described.goals.length > 0));
    inventory[isKept ? "operations" : "mentioned"].push({ ...described, doubt, addresses: addresses[at] ?? [] });
  }
  return inventory;
}
