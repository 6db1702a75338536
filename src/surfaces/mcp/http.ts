import { once } from "node:events";
import { type FetchLike, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Agent, fetch, ProxyAgent } from "undici";
import { Fault, flood, type Line } from "./line.js";
import type { Endpoint } from "./plan.js";

const GOODBYE_MS = 1000;

export function openEndpoint({ url, headers, proxy }: Endpoint, maxBytes: number, fail: (fault: Fault) => void): Line {
  const dispatcher = proxy ? new ProxyAgent({ uri: proxy, proxyTunnel: false }) : new Agent();
  let bytes = 0;
  const metered = (): TransformStream<Uint8Array, Uint8Array> =>
    new TransformStream({
      transform(chunk, stream) {
        bytes += chunk.length;
        if (bytes <= maxBytes) return stream.enqueue(chunk);
        fail(flood(maxBytes));
        stream.error(flood(maxBytes));
      },
    });
  const guarded: FetchLike = async (to, init) => {
    // The stream that a GET opens carries only news, which one listing has no use for.
    if (init?.method === "GET" && !new Headers(init.headers).has("last-event-id")) {
      return new Response(null, { status: 405 });
    }
    const response = await fetch(to, { ...(init as object), redirect: "manual", dispatcher });
    const next = URL.parse(response.headers.get("location") ?? "", String(to));
    if (response.status >= 300 && response.status < 400 && next && next.origin !== url.origin) {
      const fault = new Fault("The server redirects to another origin, which was not followed", { said: next.origin });
      fail(fault);
      throw fault;
    }
    const { status, body } = response;
    return new Response((body as ReadableStream | null)?.pipeThrough(metered()), {
      status,
      headers: [...response.headers],
    });
  };
  const transport = new StreamableHTTPClientTransport(url, { requestInit: { headers }, fetch: guarded });
  const end = async (): Promise<void> => {
    await Promise.race([transport.terminateSession(), once(AbortSignal.timeout(GOODBYE_MS), "abort")]).catch(() => {});
    await transport.close();
    await dispatcher.destroy();
  };
  return { transport, log: () => "", end };
}
