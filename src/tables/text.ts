import { isAscii } from "node:buffer";
import { InputError } from "../records/errors.js";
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

/** Judges by the first chunk that is not ASCII. Mostly sound UTF-8 is damaged UTF-8, and not another encoding. */
async function guessDecoder(chunk: Buffer): Promise<Decoder> {
  const text = new TextDecoder().decode(chunk, { stream: true });
  const broken = text.split("\uFFFD").length - chunk.toString("latin1").split("\xEF\xBF\xBD").length;
  const sound = text.replace(/[\p{ASCII}\uFFFD]+/gu, "").length;
  if (broken <= sound) return new TextDecoder("utf-8", { fatal: true });
  // Node 20's own decoder gets the quotes and the euro sign of windows-1252 wrong.
  return new (await import("@exodus/bytes/encoding-lite.js")).TextDecoder("windows-1252");
}

export function countLineEnds(text: string): number {
  let ends = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) ends++;
  return ends;
}

/** Decodes UTF-8, UTF-16 or windows-1252 as it streams. */
export async function* decodeText(path: string, { head, all }: Peeked<Buffer>): AsyncGenerator<string> {
  const marked = markedEncoding(head);
  let decoder: Decoder | undefined = marked ? new TextDecoder(marked, { fatal: true }) : undefined;
  let line = 1;
  function decode(chunk?: Buffer): string {
    if (!decoder) return chunk?.toString("latin1") ?? "";
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      const lenient = new TextDecoder(decoder.encoding).decode(chunk);
      line += countLineEnds(lenient.slice(0, Math.max(0, lenient.indexOf("\uFFFD", 3))));
      throw new InputError(
        `${path}, line ${line}: the text is not valid ${decoder.encoding.toUpperCase()} here, although the rest is. Mend that line, and save the whole file as UTF-8.`,
      );
    }
  }
  const other = OTHER_FILES.find(([signature]) => startsWith(head, signature));
  for await (const chunk of all) {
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
