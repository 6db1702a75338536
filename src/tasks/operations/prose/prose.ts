import type { Doc } from "../../../records/corpus.js";
import { addressesOf, type Bases } from "../bases.js";
import { isForeignText } from "../goal.js";
import { groupBy, type Operation } from "../operation.js";
import { PathIndex, segmentsOf, shapeOf } from "../paths.js";
import { describe } from "./describe.js";
import { type Mention, mentionsIn } from "./mentions.js";
import { sectionsOf } from "./sections.js";

const isNamed = ({ form }: Mention): boolean => form === "declared" || form === "listed";
const keyOf = ({ method, path }: Mention): string => `${method} ${shapeOf(path)}`;
/** A request line with headers, or in a code block with a value in its path, shows an operation and does not define it. */
const isShown = (mention: Mention): boolean => !isNamed(mention) || mention.request !== undefined;

/** Docs also show requests to other services. The API's own hosts are the stated ones, or else the commonest. */
function onOwnHosts(mentions: Mention[], stated: string[]): Mention[] {
  const [commonest] = [...groupBy(mentions, ({ host }) => host ?? "")].sort(([, a], [, b]) => b.length - a.length);
  const named = mentions.filter(({ form }) => form === "declared").map(({ host }) => host);
  const own = new Set([...stated, ...named, commonest?.[0]]);
  const hostless = new PathIndex<true>();
  for (const mention of mentions) if (isNamed(mention)) hostless.add(mention.method, mention.path, true);
  const isStandIn = (host: string): boolean =>
    /^(?:localhost|127\.|0\.0\.)|[{<$]|\byour|(?:^|\.)example\.(?:com|org)$/.test(host);
  return mentions.filter(
    ({ host, method, path }) => !host || own.has(host) || isStandIn(host) || hostless.behindPrefix(method, path),
  );
}

/** Gives each mention the mention that defines its operation, and notes what examples put before that one's path. */
function resolve(mentions: Mention[]): { leads: Map<Mention, Mention>; prefixes: Map<Mention, string> } {
  const index = new PathIndex<Mention>();
  const [leads, prefixes] = [new Map<Mention, Mention>(), new Map<Mention, string>()];
  const parameters = (mention: Mention): number => mention.path.split("{").length;
  const rank = (mention: Mention): number =>
    Number(isShown(mention)) + Number(!isNamed(mention)) + Number(mention.form === "passing");
  const ordered = mentions.toSorted((a, b) => rank(a) - rank(b) || parameters(b) - parameters(a));
  for (const mention of ordered) {
    const found = index.behindPrefix(mention.method, mention.path);
    const isSame = found && keyOf(found.value) === keyOf(mention);
    // `/users/{id}/orders` is no instance of `/orders`, nor `/v2/orders` of `/v1/orders`.
    const isInstance =
      found &&
      isShown(mention) &&
      (found.prefix === "" ||
        (mention.host !== undefined &&
          !found.prefix.includes("{") &&
          segmentsOf(found.value.path).length > 0 &&
          !/^\/(?:api|v\d)/.test(found.value.path)) ||
        /^(?:\/(?:api|rest|v\d[\w.]*))+$/.test(found.prefix));
    const lead = found && (isSame || isInstance) ? found.value : mention;
    leads.set(mention, lead);
    if (lead === mention) index.add(mention.method, mention.path, mention);
    if (mention.host !== undefined) prefixes.set(mention, lead === mention || isSame ? "" : (found?.prefix ?? ""));
  }
  return { leads, prefixes };
}

/** The operations that pages of prose name, and the paths of all that they so much as mention. */
export function proseOperations(docs: Doc[], bases: Bases): { operations: Operation[]; mentioned: Operation[] } {
  const mentions = onOwnHosts(docs.flatMap(mentionsIn), bases.hosts);
  const { leads, prefixes } = resolve(mentions);
  const leadKey = (mention: Mention): string => keyOf(leads.get(mention) as Mention);
  const pages = [...groupBy(mentions, ({ doc }) => doc.url).values()];
  const bare = new Set(pages.filter((page) => !page.some(isNamed)).map((page) => page[0]?.doc));
  const foreign = new Set(docs.filter(({ text }) => isForeignText(text)));
  const sections = pages.flatMap((page) => {
    const doc = (page[0] as Mention).doc;
    const defining = page.filter(({ form }) => (bare.has(doc) ? form !== "listed" : form === "declared"));
    return sectionsOf(doc, defining, leadKey);
  });
  const sectionsByKey = groupBy(sections, ({ mention }) => leadKey(mention));
  const groups = [...groupBy(mentions, leadKey)].map(([key, group]) => ({
    key,
    group,
    lead: leads.get(group[0] as Mention) as Mention,
  }));
  const shown = (group: Mention[]): string[] => group.flatMap((mention) => prefixes.get(mention) ?? []);
  const addresses = addressesOf(
    groups.map(({ lead, group }) => ({ path: lead.path, shown: shown(group) })),
    bases,
  );
  const namedCount = groups.filter(({ lead }) => isNamed(lead)).length;
  const all = groups.map(({ key, group, lead }, at) => {
    const own = (sectionsByKey.get(key) ?? []).filter(({ mention }) => isNamed(mention) || !isNamed(lead));
    const operation = { ...describe(lead, group, own, foreign.has(lead.doc)), addresses: addresses[at] ?? [] };
    // Beside a real reference, a stray example or remark is more often a slip than another operation.
    const isKept =
      isNamed(lead) ||
      namedCount < groups.length / 2 ||
      group.some(({ doc, form }) => bare.has(doc) && form === "example");
    return { operation, isKept };
  });
  return {
    operations: all.filter(({ isKept }) => isKept).map(({ operation }) => operation),
    mentioned: all.filter(({ isKept }) => !isKept).map(({ operation }) => operation),
  };
}
