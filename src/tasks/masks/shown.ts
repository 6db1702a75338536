// How masks look in a masked text.
import { distinct } from "../../util/collections.js";
import type { Mask } from "./apply.js";
import { AS_NAME } from "./position.js";

/** A pattern for any of the masks' tags. In reverse order, a tag comes before one that it starts with. */
export function anyTag(masks: readonly Mask[]): string {
  const tags = distinct(masks.map(([name, mask]) => mask.slice(name.length).replace(/\W/g, "\\$&")));
  return tags.reverse().join("|");
}

/** Without what only says where it holds: `AS_NAME`, or the program before a subcommand. */
function asWritten([name, mask]: Mask): Mask {
  const start = name.startsWith(AS_NAME) ? AS_NAME.length : name.lastIndexOf(" ") + 1;
  return [name.slice(start), mask.slice(start)];
}

/** The masks that some texts show, in the order of the texts. */
export function masksIn(texts: readonly string[], masks: readonly Mask[] = []): Mask[] {
  const written = masks.map(asWritten);
  return [...new Set(texts.flatMap((text) => written.filter(([, mask]) => text.includes(mask))))];
}

/** A reply in the names of the plain docs. A tag on another name than its own stays. */
export function unmasked(text: string, masks: readonly Mask[] = []): string {
  const longestFirst = masksIn([text], masks).sort(([, a], [, b]) => b.length - a.length);
  return longestFirst.reduce((rest, [name, mask]) => rest.replaceAll(mask, () => name), text);
}
