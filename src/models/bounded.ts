// Reading that no reply can make run out of memory.
import { isOverlong, MOST_REPLY_BYTES, OVERLONG_REPLY } from "../records/overlong.js";
import type { Reply } from "./model.js";

/** A response carries its reply escaped, and reasoning beside it. */
export const MOST_RESPONSE_BYTES = 8 * MOST_REPLY_BYTES;
/** A line that runs on for this many times its limit is taken never to end. */
const ENDLESS = 32;

export class OverlongResponse extends Error {
  override message = OVERLONG_REPLY;
}

/** What a reply has cost is kept, though its text is not. */
export function withinLimit(reply: Reply): Reply {
  return isOverlong(reply.reply) ? { ...reply, reply: "", error: OVERLONG_REPLY } : reply;
}

/** The start of a body, unpacked, and whether that is all of it. The rest is never fetched. */
export async function startOf({ body }: Response): Promise<{ text: string; whole: boolean }> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MOST_RESPONSE_BYTES) break;
    chunks.push(chunk);
  }
  return { text: new TextDecoder().decode(Buffer.concat(chunks)), whole: size <= MOST_RESPONSE_BYTES };
}

/** The JSON that an SDK's call gives, which the SDK itself would read without a limit. */
export async function bounded<T>(call: PromiseLike<T> & { asResponse(): Promise<Response> }): Promise<T> {
  const { text, whole } = await startOf(await call.asResponse());
  if (!whole) throw new OverlongResponse();
  return JSON.parse(text);
}

/** The lines of a text. One of more than `most` characters is cut to `most + 1`. With `endless`, reading may give up. */
export async function* boundedLines(
  chunks: AsyncIterable<string>,
  most: number,
  { endless = false } = {},
): AsyncGenerator<string> {
  let [line, length, afterReturn] = ["", 0, false];
  for await (const chunk of chunks) {
    if (chunk === "") continue;
    const parts = (afterReturn ? chunk.replace(/^\n/, "") : chunk).split(/\r\n?|\n/);
    afterReturn = chunk.endsWith("\r");
    for (const [at, part] of parts.entries()) {
      if (at > 0) {
        yield line;
        [line, length] = ["", 0];
      }
      line += part.slice(0, most + 1 - line.length);
      length += part.length;
    }
    if (endless && length > ENDLESS * most) break;
  }
  yield line;
}
