import type { FetchSettings } from "../../records/fetch-settings.js";
import type { Progress } from "../../util/progress.js";

/** The IP addresses of a host name. */
export type HostLookup = (host: string) => Promise<string[]>;

/** Any key of the `fetch` settings may be given too, and overrides the workspace's. */
export interface FetchOptions extends Partial<FetchSettings> {
  /** Where the docs start: a URL, a folder or a file. A URL's user name and password go to its origin only, unstored. */
  url: string;
  api: string;
  /** `FROM` or `FROM=TO`: links to the origin FROM are fetched from TO, by default the origin of `url`. */
  rewriteOrigin?: string[];
  /** The vendor's namespaces in the MCP registry, beside its reversed domain: such as `io.github.acme`. */
  mcpNamespaces?: string[];
  /** Reads the docs at `url` even where the site's llms.txt leads to no API reference. */
  ignoreLlmsTxt?: boolean;
  progress?: Progress;
  /** Where proxy variables are read. Default: `process.env`. */
  env?: Record<string, string | undefined>;
  resolve?: HostLookup;
  sleep?: (ms: number) => Promise<void>;
}
