import { MOST_REPLY_BYTES } from "../../records/overlong.js";

/** A prompt's id is a hash of the prompt, so no docs can hold the marker of a prompt that shows them. */
export const promptMarker = (id: string): string => `=== doclift prompt ${id} ===`;
export const replyMarker = (id: string): string => `=== doclift reply ${id} ===`;
export const END_MARKER = "=== doclift end ===";

/** Chat windows dress a line as a heading, in bold or as code. A marker with a damaged id still ends the reply before it. */
const MARKER = /^[\s#>*_`\\]*=[=\\]*\s*doclift\s+(prompt|reply|end)\b(.*)$/i;
const FENCE = /^\s*(?:`{3,}|~{3,})/;

/** What stands under one reply marker. */
export interface MarkedReply {
  id: string;
  line: number;
  /** Empty where nothing is written yet. Of an overlong reply, only enough to show that it is. */
  text: string;
}

/** Where a chat window has put all replies in one code block, the fence that closes it is no part of the last. */
function withoutClosingFence(lines: string[]): string[] {
  const fences = lines.flatMap((line, at) => (FENCE.test(line) ? [at] : []));
  return fences.length % 2 === 1 ? lines.slice(0, fences.at(-1)) : lines;
}

/** The replies in a file. What precedes the first marker, or follows a marker of another kind, is no reply. */
export async function entriesOf(text: AsyncIterable<string>): Promise<{ entries: MarkedReply[]; isBlank: boolean }> {
  const found: { id: string; line: number; lines: string[]; length: number; fenced: boolean }[] = [];
  let open: (typeof found)[number] | undefined;
  let [number, fenced, isBlank] = [0, false, true];
  for await (const line of text) {
    number++;
    isBlank &&= line.trim() === "";
    const [, kind, rest = ""] = MARKER.exec(line) ?? [];
    if (kind === undefined) {
      if (FENCE.test(line)) fenced = !fenced;
      if (!open || open.length > MOST_REPLY_BYTES) continue;
      open.lines.push(line);
      open.length += line.length + 1;
    } else if (kind.toLowerCase() === "reply") {
      const [, id = "", sameLine = ""] = /^\W*(\w*)[\s=\\]*(?:[*_`]+\s*$)?(.*)$/.exec(rest) ?? [];
      // A line that was cut must stay overlong, though its marker is dropped.
      const first = line.length > MOST_REPLY_BYTES ? line : sameLine;
      open = { id: id.toLowerCase(), line: number, lines: [first], length: first.length, fenced };
      found.push(open);
    } else open = undefined;
  }
  const entries = found.map(({ id, line, lines, length, fenced: within }) => ({
    id,
    line,
    text:
      length > MOST_REPLY_BYTES ? lines.join("\n") : (within ? withoutClosingFence(lines) : lines).join("\n").trim(),
  }));
  return { entries, isBlank };
}
