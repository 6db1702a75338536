import { isAscii, isUtf8 } from "node:buffer";
import { InputError } from "../util/errors.js";
import { collect, openBytes, type Peeked, startsWith } from "./bytes.js";

const OTHER_FILES: [signature: string, kind: string][] = [
  ["d0cf11e0", "an old or password-protected Office file"],
  ["504b0304", "a ZIP archive"],
  ["25504446", "a PDF"],
  ["50415231", "a Parquet file"],
  ["28b52ffd", "a Zstandard archive"],
  ["fd377a58", "an xz archive"],
  ["fffe0000", "UTF-32 text"],
  ["0000feff", "UTF-32 text"],
];

interface Decoder {
  readonly encoding: string;
  decode(bytes?: Uint8Array, options?: { stream: boolean }): string;
}

/** The encoding that a byte-order mark names, or that the zero bytes of UTF-16 give away. */
function markedEncoding(head: Buffer): string | undefined {
  if (startsWith(head, "efbbbf")) return "utf-8";
  if (startsWith(head, "fffe") || (head[0] && head[1] === 0 && head[2] && head[3] === 0)) return "utf-16le";
  if (startsWith(head, "feff") || (head[0] === 0 && head[1] && head[2] === 0 && head[3])) return "utf-16be";
  return undefined;
}

/** Mostly sound UTF-8 is damaged UTF-8, and not another encoding. */
function isMostlyUtf8(chunk: Buffer): boolean {
  const text = chunk.toString();
  const broken = text.split("\uFFFD").length - chunk.toString("latin1").split("\xEF\xBF\xBD").length;
  return broken <= text.replace(/[\p{ASCII}\uFFFD]+/gu, "").length;
}

/** Judges by the first chunk that is not ASCII. */
async function guessDecoder(chunk: Buffer): Promise<Decoder> {
  if (isMostlyUtf8(chunk)) return new TextDecoder("utf-8", { fatal: true });
  // Node 20's own decoder gets the quotes and the euro sign of windows-1252 wrong.
  return new (await import("@exodus/bytes/encoding-lite.js")).TextDecoder("windows-1252");
}

export function countLineEnds(text: string): number {
  let ends = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) ends++;
  return ends;
}

/** Moves the last bytes of a chunk to the next, so that no chunk is judged by half a character. */
async function* endingInAscii(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes = rest.length > 0 ? Buffer.concat([rest, chunk]) : chunk;
    const end = bytes.findLastIndex((byte) => byte < 0x80) + 1 || bytes.length;
    yield bytes.subarray(0, end);
    rest = bytes.subarray(end);
  }
  yield rest;
}

function mixedEncodings(path: string, line: number, encoding: string): InputError {
  return new InputError(
    `${path}, near line ${line}: the text stops being valid ${encoding}. Mend it there, and save the whole file as UTF-8.`,
  );
}

/** Decodes UTF-8, UTF-16 or windows-1252 as it streams. */
export async function* decodeText(path: string, { head, all }: Peeked<Buffer>): AsyncGenerator<string> {
  const marked = markedEncoding(head);
  let decoder: Decoder | undefined = marked ? new TextDecoder(marked, { fatal: true }) : undefined;
  let line = 1;
  function decode(chunk?: Buffer): string {
    if (!decoder) return chunk?.toString("latin1") ?? "";
    if (decoder.encoding === "windows-1252" && chunk && !isAscii(chunk) && isUtf8(chunk)) {
      throw mixedEncodings(path, line, decoder.encoding);
    }
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      const lenient = new TextDecoder(decoder.encoding).decode(chunk);
      const before = lenient.slice(0, Math.max(0, lenient.indexOf("\uFFFD", 3)));
      throw mixedEncodings(path, line + countLineEnds(before), decoder.encoding);
    }
  }
  const other = OTHER_FILES.find(([signature]) => startsWith(head, signature));
  for await (const chunk of endingInAscii(all)) {
    if (other) throw new InputError(`${path} is ${other[1]}, which doclift does not read. Save it as UTF-8 text.`);
    if (!decoder && !isAscii(chunk)) decoder = await guessDecoder(chunk);
    const text = decode(chunk);
    line += countLineEnds(text);
    yield text;
  }
  yield decode();
}

/** A whole text file as people save it: gzipped or not, in UTF-8, UTF-16 or windows-1252. */
export async function readText(path: string): Promise<string> {
  return (await collect(path, decodeText(path, await openBytes(path)))).join("");
}
