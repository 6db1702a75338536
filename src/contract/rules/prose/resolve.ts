import { groupBy } from "../../../util/collections.js";
import { blocksOf } from "../../pages/blocks.js";
import { idOf, isVersion, joinSegments, PathIndex, segmentsOf, shapeOf } from "../../paths.js";
import { isNamed, type Mention } from "./mentions.js";

export interface Resolved {
  /** The mention that defines the operation. */
  lead: Mention;
  /** What a full URL puts before the lead's path. */
  prefix?: string;
}

const STAND_IN_HOST = /^(?:localhost|127\.|0\.0\.)|[{<$]|\byour|(?:^|\.)example\.(?:com|org)$/;
const USUAL_PREFIX = /^(?:\/(?:api|rest|v\d[\w.]*))+$/;

export const keyOf = ({ method, path }: Mention): string => idOf(method, path);

function commonest(values: string[]): string | undefined {
  return [...groupBy(values, (value) => value)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}

/** Docs also show requests to other services. The API's own hosts are the stated ones and the commonest. */
export function onOwnHosts(mentions: Mention[], stated: string[]): Mention[] {
  const declared = mentions.filter(({ form }) => form === "declared").map(({ host }) => host);
  const own = new Set([
    ...stated,
    ...declared,
    commonest(mentions.flatMap(({ host }) => host ?? (stated.length > 0 ? "" : []))),
  ]);
  const named = PathIndex.of(mentions.filter(isNamed));
  return mentions.filter(
    ({ host, method, path }) => !host || own.has(host) || STAND_IN_HOST.test(host) || named.behindPrefix(method, path),
  );
}

/** An example's `/users/ada` is an instance of `/users/{name}`, while a heading's `/users/me` is an operation of its own. */
function isShown(mention: Mention): boolean {
  const block = blocksOf(mention.doc)[mention.at];
  return (
    !isNamed(mention) ||
    mention.request !== undefined ||
    (block?.kind === "code" && /example|sample|示例/i.test(block.headings.at(-1) ?? ""))
  );
}

/** `/users/{id}/orders` is no instance of `/orders`, nor `/beta/v1/orders` of `/v1/orders`. */
function mayBeBase(prefix: string, { host }: Mention, lead: Mention): boolean {
  if (prefix === "" || USUAL_PREFIX.test(prefix)) return true;
  return host !== undefined && !prefix.includes("{") && lead.path !== "/" && !/^\/(?:api|v\d)/.test(lead.path);
}

/** A path up to its version, such as `/shop/v3`. */
function rootOf({ path }: Mention): string {
  const segments = segmentsOf(path);
  return joinSegments(segments.slice(0, segments.findIndex(isVersion) + 1));
}

/** Tells which mentions name the same operation. */
export function resolve(mentions: Mention[]): Map<Mention, Resolved> {
  const root = commonest(mentions.filter(isNamed).map(rootOf)) ?? "";
  // Definitions come before what may be their instances, or their short forms.
  const ranked = mentions.map((mention) => {
    const rank = [!mention.path.startsWith(root), isShown(mention), !isNamed(mention), mention.form === "passing"];
    return { mention, rank: rank.filter(Boolean).length, parameters: mention.path.split("{").length };
  });
  const index = new PathIndex<Mention>();
  const resolved = new Map<Mention, Resolved>();
  for (const { mention } of ranked.sort((a, b) => a.rank - b.rank || b.parameters - a.parameters)) {
    const { method, path, host } = mention;
    const found = index.behindPrefix(method, path);
    const isInstance =
      found &&
      (keyOf(found.value) === keyOf(mention) || (isShown(mention) && mayBeBase(found.prefix, mention, found.value)));
    const longer =
      host === undefined
        ? index.fitting(method, root + path).find((each) => shapeOf(each.path) === shapeOf(root + path))
        : undefined;
    const lead = isInstance ? found.value : (longer ?? mention);
    if (lead === mention) index.add(method, path, mention);
    resolved.set(mention, { lead, prefix: host === undefined ? undefined : isInstance ? found.prefix : "" });
  }
  return resolved;
}
