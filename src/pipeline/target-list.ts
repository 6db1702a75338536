import { transportOf } from "../surfaces/mcp/transport-kind.js";
import { distinct } from "../util/collections.js";
import { InputError, listSome } from "../util/errors.js";
import { type ListOptions, readTargets, type Target } from "./targets.js";

export type TargetListOptions = ListOptions & Pick<Target, "headers" | "passEnv">;

/** The targets in a table of APIs. A header goes to one origin only, since each row may be another's server. */
export async function listTargets(list: string, options: TargetListOptions = {}): Promise<Target[]> {
  const { headers, passEnv } = options;
  const targets = await readTargets(list, options);
  const over = (transport: string): Target[] =>
    targets.filter(({ surface, url }) => surface === "mcp" && transportOf(url) === transport);
  const [endpoints, commands] = [over("http"), over("stdio")];
  const origins = distinct(endpoints.map(({ url }) => URL.parse(url)?.origin ?? "an unreadable URL"));
  if (headers && origins.length !== 1) {
    throw new InputError(
      `--mcp-header goes to one origin, and the list's MCP servers have ${listSome(origins) || "none"}. Scan that server by itself, with --mcp.`,
    );
  }
  if (passEnv && commands.length === 0)
    throw new InputError("--mcp-env is for a server's command, and the list has none.");
  return targets.map((target) => ({
    ...target,
    ...(headers && endpoints.includes(target) && { headers }),
    ...(passEnv && commands.includes(target) && { passEnv }),
  }));
}
