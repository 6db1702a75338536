import { promisify } from "node:util";
import * as zlib from "node:zlib";
import { type Dispatcher, request } from "undici";
import { codeOf, messageOf } from "../../../util/errors.js";
import { count } from "../../../util/text.js";
import { Miss, Timeout } from "./miss.js";

/** One response, decompressed. Header names are in lower case. */
export interface Served {
  status: number;
  headers: Record<string, string>;
  bytes: Buffer;
  /** Set where the status came but the body could not be had. */
  miss?: Miss;
}

export interface Limits {
  maxBytes: number;
  timeoutSeconds: number;
}

const TICKS = 20;

const gunzip = promisify(zlib.gunzip);
const DECODERS: Record<string, (bytes: Buffer, options: { maxOutputLength: number }) => Promise<Buffer>> = {
  gzip: gunzip,
  "x-gzip": gunzip,
  br: promisify(zlib.brotliDecompress),
  deflate: (bytes, options) =>
    promisify(((bytes[0] ?? 0) & 0x0f) === 8 ? zlib.inflate : zlib.inflateRaw)(bytes, options),
};

const CAUSES: Record<string, string> = {
  ENOTFOUND: "the host name does not resolve",
  EAI_AGAIN: "the DNS lookup failed",
  ECONNREFUSED: "the connection was refused",
  ECONNRESET: "the connection was reset",
  UND_ERR_SOCKET: "the connection closed early",
  UND_ERR_CONNECT_TIMEOUT: "the connection timed out",
};

export function networkMiss(error: unknown): Miss {
  if (error instanceof Miss) return error;
  return new Miss(
    "failed",
    CAUSES[codeOf(error) ?? ""] ?? (messageOf(error).split("\n")[0] || "the connection failed"),
  );
}

export const tooLarge = (maxBytes: number, when: string): Miss =>
  new Miss("over-limit", `the body is too large: over the limit of ${count(maxBytes, "byte")}${when}`);

export async function decompress(raw: Buffer, encoding: string, maxBytes: number): Promise<Buffer> {
  const options = { maxOutputLength: maxBytes };
  try {
    let bytes = raw;
    for (const name of encoding
      .toLowerCase()
      .split(/\s*,\s*/)
      .reverse()) {
      if (bytes.length > 0 && Object.hasOwn(DECODERS, name)) bytes = (await DECODERS[name]?.(bytes, options)) ?? bytes;
    }
    // A .gz file comes without a Content-Encoding.
    return bytes[0] === 0x1f && bytes[1] === 0x8b ? await gunzip(bytes, options) : bytes;
  } catch (error) {
    if (codeOf(error) === "ERR_BUFFER_TOO_LARGE") throw tooLarge(maxBytes, " after decompression");
    throw new Miss("failed", `the body does not decompress (${messageOf(error)})`);
  }
}

async function readBody(body: AsyncIterable<Buffer>, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge(maxBytes, "");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/**
 * Aborts after so much waiting. Time is counted in ticks, of which a busy process misses all but one: work on another
 * API's docs must not make this site look slow.
 */
function patience(seconds: number): { signal: AbortSignal; end(): void } {
  const controller = new AbortController();
  let left = TICKS;
  const timer = setInterval(() => --left === 0 && controller.abort(), (seconds * 1000) / TICKS).unref();
  return { signal: controller.signal, end: () => clearInterval(timer) };
}

/** One GET, with no redirect followed and no retry. Throws a `Miss` where no status came. */
export async function send(
  url: string,
  dispatcher: Dispatcher,
  sent: Record<string, string>,
  { maxBytes, timeoutSeconds }: Limits,
): Promise<Served> {
  const { signal, end } = patience(timeoutSeconds);
  const asked = { ...sent, "accept-encoding": "gzip, deflate, br" };
  const response = await request(url, { dispatcher, headers: asked, signal }).catch((error) => {
    end();
    throw signal.aborted ? new Timeout(timeoutSeconds) : networkMiss(error);
  });
  const status = response.statusCode;
  const headers = Object.fromEntries(
    Object.entries(response.headers).map(([name, value]) => [name, [value].flat().join(", ")]),
  );
  try {
    const raw = await readBody(response.body, maxBytes);
    return { status, headers, bytes: await decompress(raw, headers["content-encoding"] ?? "", maxBytes) };
  } catch (error) {
    const endless = new Miss("over-limit", `timed out: the body did not end within the limit of ${timeoutSeconds} s`);
    return { status, headers, bytes: Buffer.alloc(0), miss: signal.aborted ? endless : networkMiss(error) };
  } finally {
    end();
  }
}
