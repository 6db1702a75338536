import { withFolderLock } from "../util/lock.js";
import { slug } from "./ids.js";
import { cachePath, type Workspace } from "./workspace.js";

/** Runs `work` while no other command on this machine holds the workspace's lock `name`, such as `scan acme-0001`. */
export function withLock<T>(
  workspace: Workspace,
  name: string,
  work: () => T | Promise<T>,
  options?: { waitMs?: number },
): Promise<T> {
  return withFolderLock(cachePath(workspace, "locks", slug(name)), name, work, options);
}
