import { accessSync, constants, statSync } from "node:fs";
import type { McpServer } from "../../records/mcp.js";

function isSavedList(path: string): boolean {
  // On some file systems every file is executable.
  const isNamedSo = /\.(json|jsonl|ndjson)(\.gz)?$/i.test(path);
  try {
    if (statSync(path).isDirectory()) return false;
  } catch {
    return isNamedSo && !/\s/.test(path);
  }
  try {
    accessSync(path, constants.X_OK);
    return isNamedSo;
  } catch {
    return true;
  }
}

/** How the server that a user names is reached. Only `stdio` starts a program. */
export function transportOf(server: string): McpServer["transport"] {
  if (/^\s*[a-z][a-z\d+.-]+:\/\//i.test(server)) return "http";
  return isSavedList(server) ? "file" : "stdio";
}
