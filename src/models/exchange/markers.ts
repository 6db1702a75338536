/** A prompt's id is a hash of the prompt, so no docs can hold the marker of a prompt that shows them. */
export const promptMarker = (id: string): string => `=== doclift prompt ${id} ===`;
export const replyMarker = (id: string): string => `=== doclift reply ${id} ===`;
export const END_MARKER = "=== doclift end ===";

/** Chat windows dress a line as a heading, in bold or as code. A marker with a damaged id still ends the reply before it. */
const MARKER = /^[\s#>*_`\\]*=[=\\]*\s*doclift\s+(prompt|reply|end)\b(.*)$/i;
const FENCE = /^\s*(?:`{3,}|~{3,})/;

/** What stands under one reply marker. */
export interface Entry {
  id: string;
  line: number;
  /** Empty where nothing is written yet. */
  text: string;
}

/** Where a chat window has put all replies in one code block, the fence that closes it is no part of the last. */
function withoutClosingFence(lines: string[]): string[] {
  const fences = lines.flatMap((line, at) => (FENCE.test(line) ? [at] : []));
  return fences.length % 2 === 1 ? lines.slice(0, fences.at(-1)) : lines;
}

/** The replies in a file. What precedes the first marker, or follows a marker of another kind, is no reply. */
export function entriesOf(text: string): Entry[] {
  const outside: string[] = [];
  const found: { id: string; line: number; lines: string[]; fenced: boolean }[] = [];
  let [lines, fenced] = [outside, false];
  for (const [at, line] of text.split(/\r\n?|\n/).entries()) {
    const [, kind, rest = ""] = MARKER.exec(line) ?? [];
    if (kind === undefined) {
      lines.push(line);
      if (FENCE.test(line)) fenced = !fenced;
    } else if (kind.toLowerCase() === "reply") {
      const [, id = "", sameLine = ""] = /^\W*(\w*)[\s=\\]*(?:[*_`]+\s*$)?(.*)$/.exec(rest) ?? [];
      lines = [sameLine];
      found.push({ id: id.toLowerCase(), line: at + 1, lines, fenced });
    } else lines = outside;
  }
  return found.map(({ id, line, lines: own, fenced: within }) => ({
    id,
    line,
    text: (within ? withoutClosingFence(own) : own).join("\n").trim(),
  }));
}
