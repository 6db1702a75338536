// The web server and the pages load only when a desk opens.

import type { Workspace } from "../records/workspace.js";
import { type KeyOptions, keysOf } from "../tasks/review/api.js";
import type { Reviewer } from "../tasks/review/record.js";
import type { DeskOptions } from "./app.js";
import type { Desk } from "./server.js";

/** Serves the desk for ruling an audit on loopback, until it is closed. */
export async function serveAudit(
  workspace: Workspace,
  id: string,
  options: DeskOptions & { port?: number | undefined } = {},
): Promise<Desk> {
  const { startDesk } = await import("./server.js");
  return startDesk(workspace, id, options);
}

/** Serves the desk for reviewing an API's keys on loopback, until it is closed. */
export async function serveKeys(
  workspace: Workspace,
  api: string,
  reviewer: Reviewer,
  { port, ...options }: KeyOptions & { port?: number | undefined } = {},
): Promise<Desk> {
  const { startKeyDesk } = await import("./keys/app.js");
  return startKeyDesk(await keysOf(workspace, api, options), reviewer, port);
}
