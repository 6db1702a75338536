const EMPHASIS = '[*_`"“]{0,3}';
const marker = (word: string, flags: string): RegExp =>
  new RegExp(`(?<open>${EMPHASIS})${word}(?<early>[*_\`]{0,3}) ?[:：]`, flags);

/** In capitals it may stand anywhere but in quotes of its own, where it is a key of a JSON body. */
const ASKED = marker("(?<![A-Za-z\\d]_?)(?:FINAL[ _]|Final )?ANSWER", "g");
/** In other cases it is a common word, so it must start a line or a sentence. */
const CAPITALISED = marker("(?<=(?:^[ \\t>#*_`-]{0,8}|[.!] [*_]{0,3}))(?:Final [Aa]|A)nswer", "gm");
const LOWER_CASE = marker("(?<=^[*_]{0,3})(?:final )?answer", "gm");

export const hasMarker = (reply: string): boolean => reply.search(ASKED) >= 0;

function lastMarker(reply: string, isCode: boolean): RegExpExecArray | undefined {
  const asked = [...reply.matchAll(ASKED)];
  // A request may send any text, such as a prompt that ends in "Answer:".
  if (isCode && asked.length > 0) return asked.at(-1);
  const marked = [...asked, ...reply.matchAll(CAPITALISED)].sort((a, b) => a.index - b.index);
  return marked.at(-1) ?? [...reply.matchAll(LOWER_CASE)].at(-1);
}

/** Where the part of a reply that is graded begins. */
export function markerEnd(reply: string, isCode: boolean): number | undefined {
  const found = lastMarker(reply, isCode);
  return found && found.index + found[0].length;
}

/** What follows the reply's last `ANSWER:`, with the emphasis or the fence that the marker opened made whole. */
export function afterMarker(reply: string, isCode: boolean): string | undefined {
  const found = lastMarker(reply, isCode);
  if (!found) return undefined;
  const { open = "", early = "" } = found.groups ?? {};
  const isFenced = (reply.slice(0, found.index).match(/^[ \t]*```/gm)?.length ?? 0) % 2 === 1;
  const all = reply.slice(found.index + found[0].length);
  const rest = isFenced ? all.replace(/\n[ \t]*```\s*$/, "") : all;
  if (early !== "") return rest.trim();
  return rest.startsWith(open) ? rest.slice(open.length).trim() : open + rest.trim();
}
