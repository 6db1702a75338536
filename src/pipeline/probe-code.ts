import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compareText, hashOf, sha256 } from "../util/hash.js";
import { packageRoot } from "../util/package.js";

/** The source that makes keys and judges answers. The package ships it, so an installed copy has the same digest. */
export const KEY_SOURCES = [
  "src/contract",
  "src/graders",
  "src/surfaces/cli/address.ts",
  "src/surfaces/cli/help",
  "src/surfaces/docs/spec",
  "src/surfaces/mcp/pages.ts",
  "src/tasks",
  "src/util/numerals.ts",
  "src/util/rates.ts",
];
const VALIDATOR = "ajv";

/** Comments, imports and indentation change no verdict. */
function codeOf(path: string): string {
  const lines = readFileSync(path, "utf8")
    .replace(/^import [^;]*;/gm, "")
    .split("\n")
    .map((line) => line.trim());
  return lines.filter((line) => !/^(?:$|\/\/|\/\*|\*(?: |\/|$))/.test(line)).join("\n");
}

function filesAt(path: string): string[] {
  if (path.endsWith(".ts")) return [path];
  const names = readdirSync(path, { recursive: true, encoding: "utf8" });
  return names.filter((name) => name.endsWith(".ts")).map((name) => join(path, name));
}

/** No fixed case reaches every rule, so the code itself is hashed too. */
export function codeDigest(root = packageRoot()): string {
  const hashes = KEY_SOURCES.flatMap((source) => filesAt(join(root, source))).map((file) => sha256(codeOf(file)));
  const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8")) as {
    dependencies: Record<string, string>;
  };
  return hashOf([hashes.sort(compareText), dependencies[VALIDATOR]]);
}
