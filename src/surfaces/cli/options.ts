import type { FetchSettings } from "../../records/fetch-settings.js";
import type { Progress } from "../../util/progress.js";

export type Limits = Pick<FetchSettings, "maxPages" | "maxDepth" | "maxPageBytes" | "timeoutSeconds" | "maxSeconds">;

/** The limits override the workspace's `fetch` settings. A page is one command's help, and depth counts its words. */
export interface CliOptions extends Partial<Limits> {
  api: string;
  /** A command line, which no shell sees, such as `node tool.js`. */
  program: string;
  progress?: Progress;
  /** Default: `process.env`. */
  env?: Record<string, string | undefined>;
}
