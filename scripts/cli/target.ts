// What `fetch` and `scan` are pointed at. No program starts, and no secret is sent, unless these flags say so.
import { basename } from "node:path";
import type { Command } from "commander";
import type { Target } from "../../src/index.js";
import { InputError, listTargets } from "../../src/lazy.js";
import { DESCRIPTIONS, SURFACES } from "../../src/print/surface.js";
import { repeated } from "./options.js";

/** The surfaces that a flag of the same name chooses. */
const FLAGGED = SURFACES.filter((surface) => surface !== "docs");

export interface TargetFlags extends Partial<Record<(typeof FLAGGED)[number], string>> {
  api?: string;
  mcpHeader?: string[];
  mcpEnv?: string[];
  allowCall?: string[];
}

export function withTargetOptions(command: Command): Command {
  for (const surface of FLAGGED) {
    const { value, help } = DESCRIPTIONS[surface].flag;
    command.option(`--${surface} <${value}>`, `in place of docs, ${help}`);
  }
  return command
    .option(
      "--mcp-header <header=variable>",
      "send a server's URL this header, from the environment; repeatable",
      repeated,
    )
    .option("--mcp-env <variable>", "pass this variable on to a server's command; repeatable", repeated)
    .option("--allow-call <tool>", "send this tool one invalid call, to read its error; repeatable", repeated);
}

/** What a flag names in place of docs. */
export const flaggedSource = (flags: TargetFlags): string | undefined =>
  FLAGGED.map((surface) => flags[surface]).find((each) => each !== undefined);

const NO_SERVER = "--mcp-header, --mcp-env and --allow-call are for an MCP server. Name one with --mcp.";

/** The one target that the command line names. */
export function namedTarget(url: string | undefined, flags: TargetFlags): Target {
  const { mcp, cli, mcpHeader: headers, mcpEnv: passEnv, allowCall: allowCalls } = flags;
  const [source, another] = [url, ...FLAGGED.map((surface) => flags[surface])].filter((each) => each !== undefined);
  if (source === undefined || another !== undefined) {
    const ways = FLAGGED.map((surface) => `--${surface} ${DESCRIPTIONS[surface].flag.value.toUpperCase()}`);
    throw new InputError(`Give one of: the docs' path or URL, ${ways.slice(0, -1).join(", ")} or ${ways.at(-1)}.`);
  }
  if (mcp === undefined && (headers ?? passEnv ?? allowCalls)) throw new InputError(NO_SERVER);
  // With arguments, the first word may be only a runner, such as npx.
  const program = cli !== undefined && /^\S+$/.test(cli) ? basename(cli) : undefined;
  const api = (flags.api ?? program)?.trim().normalize("NFC");
  if (api === undefined) throw new InputError("Give the API's name with --api NAME.");
  if (mcp !== undefined) return { api, surface: "mcp", url: mcp, headers, passEnv, allowCalls };
  const surface = FLAGGED.find((each) => flags[each] !== undefined);
  return { api, ...(surface && { surface }), url: source };
}

export function listedTargets(
  list: string,
  flags: TargetFlags,
  options: Parameters<typeof listTargets>[1],
): Promise<Target[]> {
  if (flags.allowCall) throw new InputError("--allow-call is for one server. Scan it by itself, with --mcp.");
  return listTargets(list, { ...options, headers: flags.mcpHeader, passEnv: flags.mcpEnv });
}
