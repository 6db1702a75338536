// A program's output as a terminal would leave it, less what belongs to this machine.
import { realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, dirname, isAbsolute } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { escapeRegExp } from "../../util/text.js";
import { Secrets } from "../secrets.js";

/** Folders that every machine has, and that help may name in earnest. */
const COMMON = /^(?:\/|\/(?:usr|opt|tmp|var|home)|\/usr\/(?:local|lib|share)|(?:\/usr(?:\/local)?)?\/s?bin|[A-Z]:\\)$/i;

function spellingsOf(path: string): string[] {
  try {
    return [path, realpathSync(path)];
  } catch {
    return [path];
  }
}

const shown = (output: string): string =>
  stripVTControlCharacters(output)
    .replace(/\r+\n/g, "\n")
    .replace(/[^\n][\b]/gu, "")
    .replace(/[^\P{Cc}\n\t]/gu, "");

/** `home` is the folder that stands in for the user's. */
export function cleanerOf(argv: readonly string[], home: string): (output: string) => string {
  const files = argv.filter(isAbsolute).flatMap(spellingsOf);
  const names = new Map<string, string>([
    ...files.flatMap((file) => [dirname(dirname(file)), dirname(file)].map((folder) => [folder, "$PREFIX"] as const)),
    [process.cwd(), "."],
    ...[homedir(), home].flatMap(spellingsOf).map((folder) => [folder, "~"] as const),
    ...files.map((file) => [file, basename(file)] as const),
  ]);
  const paths = [...names.keys()].filter((path) => !COMMON.test(path)).sort((a, b) => b.length - a.length);
  const emptyFolder = `(?:${spellingsOf(tmpdir()).map(escapeRegExp).join("|")})[\\\\/]doclift-[A-Za-z\\d]{6}`;
  const pattern = new RegExp(`(?<![\\w.~-])(?:${[emptyFolder, ...paths.map(escapeRegExp)].join("|")})(?![\\w-])`, "g");
  const secrets = new Secrets();
  secrets.addArguments(argv.filter((arg) => !isAbsolute(arg)));
  return (output) => secrets.inJson(shown(output).replace(pattern, (path) => names.get(path) ?? "."));
}
