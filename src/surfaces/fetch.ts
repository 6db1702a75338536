// The one table of how each surface is fetched.

import type { Corpus } from "../records/corpus.js";
import type { Surface } from "../records/surface.js";
import type { Workspace } from "../records/workspace.js";
import { requireChoice } from "../util/arguments.js";
import { fetchCli } from "./cli/fetch.js";
import { fetchDocs } from "./docs/fetch.js";
import type { FetchOptions } from "./docs/options.js";
import { fetchMcp } from "./mcp/fetch.js";
import type { McpOptions } from "./mcp/options.js";

/** On the surface `mcp`, `url` is a server's command, URL or saved tool list. On `cli`, it is the program. */
export interface SurfaceOptions extends FetchOptions, Pick<McpOptions, "headers" | "passEnv" | "allowCalls"> {
  /** By default, docs. */
  surface?: Surface;
}

const FETCHERS: Record<Surface, (workspace: Workspace, options: SurfaceOptions) => Promise<Corpus>> = {
  docs: fetchDocs,
  mcp: (workspace, options) => fetchMcp(workspace, { ...options, server: options.url }),
  cli: (workspace, options) => fetchCli(workspace, { ...options, program: options.url }),
};

/** Fetches one surface of an API, and stores it as a new dated corpus. This may start the program that `url` names. */
export async function fetchSurface(workspace: Workspace, options: SurfaceOptions): Promise<Corpus> {
  requireChoice("surface", options.surface, Object.keys(FETCHERS));
  return FETCHERS[options.surface ?? "docs"](workspace, options);
}
