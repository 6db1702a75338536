import type { CitedWay, Operation } from "../../../records/contract.js";
import type { Doc } from "../../../records/corpus.js";
import type { Route } from "../../../records/form.js";
import { groupBy } from "../../../util/collections.js";
import { goalsOf, isForeignText } from "../../goal.js";
import { blocksOf } from "../../pages/blocks.js";
import { cite } from "../../pages/citation.js";
import { idOf } from "../../paths.js";
import { addressesOf, type Placement, type ProseBase } from "./bases.js";
import { bestSection, type Description, describe } from "./describe.js";
import { formOf } from "./form.js";
import { isNamed, type Mention, mentionsIn } from "./mentions.js";
import { keyOf, onOwnHosts, resolve } from "./resolve.js";
import { type OperationSection, sectionsOf } from "./sections.js";

/** An operation of the prose, with the evidence that a spec is checked against. */
export interface ProseOperation extends Pick<Description, "inputs" | "isOpen" | "shown"> {
  /** Its one form has servers of its own. */
  operation: Operation;
  address: Placement;
  /** What full URLs put before its path. */
  bases: ProseBase[];
}

export interface Prose {
  operations: ProseOperation[];
  mentioned: Route[];
}

/** Docs that name this many operations outright have a reference. */
const REFERENCE_SIZE = 5;
const MOST_COMMANDS = 20;

/** A section whose commands all go to another path than the one that it declares has a slip in one or the other. */
function strayExample(
  { mention, blocks }: OperationSection,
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
export function readProse(docs: Doc[], stated: ProseBase[], ways: CitedWay[]): Prose {
  const mentions = onOwnHosts(
    docs.flatMap(mentionsIn),
    stated.flatMap(({ host }) => host ?? []),
  );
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

  const baseShownBy = (mention: Mention): ProseBase[] => {
    const { host, origin, doc } = mention;
    const prefix = resolved.get(mention)?.prefix;
    return prefix === undefined ? [] : [{ host, origin, prefix, citation: cite(doc, mention) }];
  };
  const groups = [...groupBy(mentions, leadKey).values()].map((group) => ({
    group,
    lead: leadOf(group[0] as Mention),
    bases: group.flatMap(baseShownBy),
  }));
  const addresses = addressesOf(
    groups.map(({ lead, bases }) => ({
      path: lead.path,
      isWhole: lead.host !== undefined,
      isIncidental: !isNamed(lead),
      shown: bases,
    })),
    stated,
  );
  const hasReference = groups.filter(({ lead }) => isNamed(lead)).length >= Math.min(REFERENCE_SIZE, groups.length / 2);
  const prose: Prose = { operations: [], mentioned: [] };
  for (const [at, { group, lead, bases }] of groups.entries()) {
    const own = (sections.get(keyOf(lead)) ?? []).filter(({ mention }) => isNamed(mention) || !isNamed(lead));
    const section = bestSection(lead, own, foreign.has(lead.doc));
    const description = describe(lead, group, section);
    const { operation, inputs, isOpen, shown } = description;
    const hasGoal = (): boolean => goalsOf(operation.summaries, lead.method, foreign.has(lead.doc)).length > 0;
    // Beside a real reference, a stray example or remark is more often a slip than another operation.
    const isKept =
      isNamed(lead) ||
      !hasReference ||
      group.some(({ doc, form }) => !naming.has(doc) && form === "example") ||
      (group.some(({ doc }) => !naming.has(doc)) && hasGoal());
    const address = addresses[at] as Placement;
    if (!isKept) {
      prose.mentioned.push({
        method: lead.method,
        path: address.path,
        servers: address.servers.map(({ url }) => ({ url })),
      });
      continue;
    }
    const doubt = operation.doubt ?? strayExample(section, commands, new Set(group));
    const [id, forms] = [idOf(lead.method, address.whole), [formOf(description, address, ways)]];
    prose.operations.push({
      operation: { id, ...operation, forms, ...(doubt && { doubt }) },
      inputs,
      isOpen,
      shown,
      address,
      bases,
    });
  }
  return prose;
}
