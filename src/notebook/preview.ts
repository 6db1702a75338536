import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { codeOf, InputError } from "../util/errors.js";

/** One page on loopback, which browsers reload whenever it is replaced. */
export interface Preview {
  url: string;
  update(html: string): void;
  /** Says above the present page that it is out of date. */
  markRunning(): void;
  close(): void;
}

const RUNNING = '<p class="notice" role="status">The study is still running. Saving a change starts it afresh.</p>';

const reloader = (version: string): string =>
  `<script>new EventSource("/changes").onmessage = ({ data }) => data === "${version}" || location.reload();</script>`;

export async function startPreview(port: number): Promise<Preview> {
  const listeners = new Set<ServerResponse>();
  let page =
    '<!doctype html><html lang="en"><title>Running</title><body><main><p>Running the study…</p></main></body></html>';
  let updates = 0;
  const version = (): string => `${process.pid}-${updates}`;

  const server = createServer((request, response) => {
    // A web page that points a name of its own at this port must not read the study.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "")) response.writeHead(403).end();
    else if (request.url === "/changes") {
      response.writeHead(200, { "content-type": "text/event-stream" }).write(`data: ${version()}\n\n`);
      listeners.add(response.on("close", () => listeners.delete(response)));
    } else if (request.url === "/") {
      response.writeHead(200, { "content-type": "text/html; charset=utf-8", "cache-control": "no-store" });
      response.end(page.replace("</body>", `${reloader(version())}</body>`));
    } else response.writeHead(404).end();
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error) => {
    throw new InputError(`Port ${port} cannot be used (${codeOf(error)}). Choose another with --port.`);
  });

  function update(html: string): void {
    page = html;
    updates++;
    for (const listener of listeners) listener.write(`data: ${version()}\n\n`);
  }
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    update,
    close: () => server.close().closeAllConnections(),
    markRunning: () => page.includes(RUNNING) || update(page.replace(/<main[^>]*>/, `$&${RUNNING}`)),
  };
}
