// What `fetch` and `scan` are pointed at. No program starts, and no secret is sent, unless these flags say so.
import { basename } from "node:path";
import type { Command } from "commander";
import type { Target } from "../../src/index.js";
import { InputError, listTargets } from "../../src/lazy.js";
import { repeated } from "./options.js";

export interface TargetFlags {
  api?: string;
  mcp?: string;
  cli?: string;
  mcpHeader?: string[];
  mcpEnv?: string[];
  allowCall?: string[];
}

export function withTargetOptions(command: Command): Command {
  return command
    .option("--mcp <server>", "in place of docs, an MCP server: its command, its URL or a saved tool list")
    .option("--cli <program>", "in place of docs, a program whose help is read")
    .option(
      "--mcp-header <header=variable>",
      "send a server's URL this header, from the environment; repeatable",
      repeated,
    )
    .option("--mcp-env <variable>", "pass this variable on to a server's command; repeatable", repeated)
    .option("--allow-call <tool>", "send this tool one invalid call, to read its error; repeatable", repeated);
}

/** What a flag names in place of docs. */
export const flaggedSource = ({ mcp, cli }: TargetFlags): string | undefined => mcp ?? cli;

const NO_SERVER = "--mcp-header, --mcp-env and --allow-call are for an MCP server. Name one with --mcp.";

/** The one target that the command line names. */
export function namedTarget(url: string | undefined, flags: TargetFlags): Target {
  const { mcp, cli, mcpHeader: headers, mcpEnv: passEnv, allowCall: allowCalls } = flags;
  const [source, another] = [url, mcp, cli].filter((each) => each !== undefined);
  if (source === undefined || another !== undefined) {
    throw new InputError("Give one of: the docs' path or URL, --mcp SERVER or --cli PROGRAM.");
  }
  if (mcp === undefined && (headers ?? passEnv ?? allowCalls)) throw new InputError(NO_SERVER);
  // With arguments, the first word may be only a runner, such as npx.
  const program = cli !== undefined && /^\S+$/.test(cli) ? basename(cli) : undefined;
  const api = (flags.api ?? program)?.trim().normalize("NFC");
  if (api === undefined) throw new InputError("Give the API's name with --api NAME.");
  if (mcp !== undefined) return { api, surface: "mcp", url: mcp, headers, passEnv, allowCalls };
  return cli === undefined ? { api, url: source } : { api, surface: "cli", url: cli };
}

export function listedTargets(
  list: string,
  flags: TargetFlags,
  options: Parameters<typeof listTargets>[1],
): Promise<Target[]> {
  if (flags.allowCall) throw new InputError("--allow-call is for one server. Scan it by itself, with --mcp.");
  return listTargets(list, { ...options, headers: flags.mcpHeader, passEnv: flags.mcpEnv });
}
