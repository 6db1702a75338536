import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { createAdaptorServer } from "@hono/node-server";
import { docketOf } from "../audit/rulings/rulings.js";
import { openAudit } from "../audit/store.js";
import type { Workspace } from "../records/workspace.js";
import { codeOf, InputError } from "../util/errors.js";
import { type DeskOptions, deskApp } from "./app.js";

const USUAL_PORT = 4747;
const LAST_PORT = 65_535;

export interface Desk {
  url: string;
  close(): Promise<void>;
}

/** False where the port is taken. */
async function listen(server: Server, port: number): Promise<boolean> {
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
    return true;
  } catch (error) {
    if (codeOf(error) === "EADDRINUSE") return false;
    throw error;
  }
}

export async function serveOnLoopback(
  { fetch }: { fetch(request: Request): Response | Promise<Response> },
  port: number | undefined,
): Promise<Desk> {
  if (port !== undefined && port > LAST_PORT) throw new InputError(`--port: give a number up to ${LAST_PORT}.`);
  const server = createAdaptorServer({ fetch, overrideGlobalObjects: false }) as Server;
  if (!(await listen(server, port ?? USUAL_PORT)) && !(port === undefined && (await listen(server, 0)))) {
    throw new InputError(`Port ${port} is in use. Give another with --port, or leave that out.`);
  }
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

/** Serves an audit's desk on loopback. */
export async function startDesk(
  workspace: Workspace,
  id: string,
  { port, ...options }: DeskOptions & { port?: number | undefined } = {},
): Promise<Desk> {
  // A bad id or name is told in the terminal, not on the first page.
  const audit = openAudit(workspace, id);
  if (options.auditor !== undefined) docketOf(audit, { name: options.auditor, kind: options.kind });
  return serveOnLoopback(deskApp(workspace, id, options), port);
}
