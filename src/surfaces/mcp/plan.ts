import { existsSync } from "node:fs";
import { unescape as decodePercents } from "node:querystring";
import { DEFAULT_INHERITED_ENV_VARS } from "@modelcontextprotocol/client/stdio";
import { split } from "shlex";
import { locateProgram } from "../../models/program.js";
import { type FetchSettings, fetchSettingsSchema } from "../../records/fetch-settings.js";
import { parseRecord } from "../../records/format.js";
import type { Workspace } from "../../records/workspace.js";
import { distinct } from "../../util/collections.js";
import type { Environment } from "../../util/environment.js";
import { InputError } from "../../util/errors.js";
import { proxyFor } from "../../util/proxy.js";
import { Secrets } from "../secrets.js";
import type { McpOptions } from "./options.js";
import { transportOf } from "./transport-kind.js";

export interface Program {
  transport: "stdio";
  argv: string[];
  env: Environment;
}

export interface Endpoint {
  transport: "http";
  url: URL;
  headers: Record<string, string>;
  proxy: string | undefined;
}

export interface Plan {
  target: Program | Endpoint | { transport: "file"; path: string };
  settings: FetchSettings;
  allowCalls: string[];
  secrets: Secrets;
}

const BARE_ADDRESS = /^[\w-]+((\.[\w-]+)+[/?]|(\.[\w-]+)*:\d)/;

/** No message repeats what was given, since it may be the secret itself. */
function variable(name: string, env: Environment, advice: string): string {
  const value = Object.hasOwn(env, name) ? env[name] : undefined;
  if (value) return value;
  const isName = /^[A-Z]+(_[A-Z\d]{1,15})*$/.test(name);
  throw new InputError(`${isName ? name : "A variable that was named"} is not set in the environment. ${advice}`);
}

function programOf({ server, passEnv = [] }: McpOptions, env: Environment, secrets: Secrets): Program {
  let words: string[];
  try {
    words = split(server);
  } catch {
    throw new InputError("The MCP server's command cannot be read. Check its quotes.");
  }
  const [program, ...args] = words;
  if (!program) throw new InputError("No MCP server is named. Give a command, a URL or a saved tool list.");
  if (/^\w+=/.test(program)) {
    throw new InputError("No shell runs the MCP server's command. Export the variable, and name it with --mcp-env.");
  }
  if (BARE_ADDRESS.test(program) && !existsSync(program)) {
    throw new InputError("The MCP server's URL lacks its scheme. Start it with https:// or http://.");
  }
  secrets.addArguments(args);
  const named = passEnv.map((name) => {
    const value = variable(name, env, "--mcp-env takes a variable's name, not its value.");
    secrets.add(value, name);
    return [name, value];
  });
  return {
    transport: "stdio",
    argv: [locateProgram("The MCP server", program, env), ...args],
    env: Object.fromEntries([...DEFAULT_INHERITED_ENV_VARS.map((name) => [name, env[name]]), ...named]),
  };
}

function endpointOf({ server, headers: rules = [] }: McpOptions, env: Environment, secrets: Secrets): Endpoint {
  const url = URL.parse(server.trim());
  if (!url || !/^https?:$/.test(url.protocol)) throw new InputError("The MCP server's URL is no http or https URL.");
  secrets.addUrl(url);
  const headers: Record<string, string> = {};
  if (url.username || url.password) {
    const pair = Buffer.from(decodePercents(`${url.username}:${url.password}`)).toString("base64");
    headers.authorization = `Basic ${pair}`;
    url.username = url.password = "";
  }
  const advice = "--mcp-header takes HEADER=VARIABLE, where the variable holds the header's whole value.";
  for (const rule of rules) {
    const [, header, name] = /^([\w-]+)=(\w+)$/.exec(rule) ?? [];
    if (!header || !name) throw new InputError(advice);
    const value = variable(name, env, advice).trim();
    if (/[^\t\x20-\x7e]/.test(value)) throw new InputError(`${name} holds a character that no header may hold.`);
    headers[header.toLowerCase()] = value;
  }
  for (const value of Object.values(headers)) secrets.add(value, "header");
  return { transport: "http", url, headers, proxy: proxyFor(url, env) };
}

function targetOf(options: McpOptions, secrets: Secrets): Plan["target"] {
  const { server, headers, passEnv, allowCalls, env = process.env } = options;
  const transport = transportOf(server);
  if (headers?.length && transport !== "http") throw new InputError("--mcp-header is only for a server's URL.");
  if (passEnv?.length && transport !== "stdio") throw new InputError("--mcp-env is only for a server's command.");
  if (transport === "http") return endpointOf(options, env, secrets);
  if (transport === "stdio") return programOf(options, env, secrets);
  if (allowCalls?.length) throw new InputError("A saved tool list cannot be called. Leave out --allow-call.");
  return { transport, path: server };
}

export function makePlan(workspace: Workspace, options: McpOptions): Plan {
  if (options.api.trim() === "") throw new InputError("The API's name is empty. Give one with --api NAME.");
  const { timeoutSeconds, maxSeconds, maxPageBytes, allowCalls = [] } = options;
  const given = Object.entries({ timeoutSeconds, maxSeconds, maxPageBytes }).filter(([, value]) => value !== undefined);
  const merged = { ...workspace.settings.fetch, ...Object.fromEntries(given) };
  const secrets = new Secrets();
  return {
    target: targetOf(options, secrets),
    settings: parseRecord(fetchSettingsSchema, merged, "The fetch options"),
    allowCalls: distinct(allowCalls),
    secrets,
  };
}
