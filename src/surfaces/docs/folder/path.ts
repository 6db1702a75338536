import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** Every folder has this address, so that no record holds a path and any checkout gives the same corpus. */
export const FOLDER_ORIGIN = "http://folder.localhost";

/** The folder or file that a path or `file:` URL names. Undefined for any other URL, and where nothing is there. */
export function localPath(given: string, from = "."): string | undefined {
  const text = given.trim();
  if (text === "" || /^https?:/i.test(text)) return undefined;
  try {
    const path = /^file:\/\//i.test(text) ? fileURLToPath(text) : resolve(from, text);
    return existsSync(path) ? path : undefined;
  } catch {
    return undefined;
  }
}
