import type { FetchSettings } from "../../records/fetch-settings.js";
import type { Progress } from "../../util/progress.js";

/** The limits override the workspace's `fetch` settings. `maxPageBytes` bounds all that the server sends. */
export interface McpOptions extends Partial<Pick<FetchSettings, "timeoutSeconds" | "maxSeconds" | "maxPageBytes">> {
  api: string;
  /** A command line, which no shell sees; the URL of a Streamable HTTP endpoint; or the file of a saved tool list. */
  server: string;
  /** `HEADER=VARIABLE`: for a URL, a header and the environment variable that holds its whole value. */
  headers?: string[];
  /** For a command, the variables that it gets beside a few such as `PATH` and `HOME`. */
  passEnv?: string[];
  /** The tools that are each sent one invalid call. No other tool is called. */
  allowCalls?: string[];
  progress?: Progress;
  /** Default: `process.env`. */
  env?: Record<string, string | undefined>;
}
