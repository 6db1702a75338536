// What is started, and in what surroundings. It starts in an empty folder, so its paths are made absolute first.
import { existsSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, extname, isAbsolute, join, resolve } from "node:path";
import { split } from "shlex";
import { locateProgram } from "../../models/program.js";
import type { Environment } from "../../util/environment.js";
import { InputError } from "../../util/errors.js";

export interface Launch {
  argv: string[];
  /** All but the folder that stands in for the user's home. */
  env: Environment;
}

/** These say where programs and their runtimes lie, and hold no secret. */
const LISTS = ["PATH", "PYTHONPATH", "NODE_PATH", "GEM_PATH", "LD_LIBRARY_PATH"];
const PLACES = "SystemRoot PATHEXT JAVA_HOME DOTNET_ROOT GOROOT GEM_HOME VIRTUAL_ENV CONDA_PREFIX".split(" ");
/** Toolchains that look under the home folder, unless their variable says where they are. */
const UNDER_HOME = {
  RUSTUP_HOME: ".rustup",
  PYENV_ROOT: ".pyenv",
  RBENV_ROOT: ".rbenv",
  ASDF_DATA_DIR: ".asdf",
  VOLTA_HOME: ".volta",
  PYTHONUSERBASE: ".local",
};
const WIDTH = "100";
const FIXED = {
  COLUMNS: WIDTH,
  MANWIDTH: WIDTH,
  TERM: "dumb",
  NO_COLOR: "1",
  PAGER: "cat",
  MANPAGER: "cat",
  LANG: "C.UTF-8",
  TZ: "UTC",
  DO_NOT_TRACK: "1",
  PYTHONDONTWRITEBYTECODE: "1",
  // Else help that prints a set differs on every run.
  PYTHONHASHSEED: "0",
  PYTHONUTF8: "1",
};

/** A bare word such as `build` stays a word, even beside a folder of that name, unless it is a script. */
function isPath(word: string): boolean {
  if (word === "" || isAbsolute(word) || !existsSync(word)) return false;
  if (/[\\/]|^\.\.?$/.test(word)) return true;
  return statSync(word).isFile() && (extname(word) !== "" || readFileSync(word).subarray(0, 2).toString() === "#!");
}

function absolute(arg: string): string {
  const [, flag = "", value = ""] = /^(--?[\w-]+=)?(.*)$/s.exec(arg) ?? [];
  return isPath(value) ? flag + resolve(value) : arg;
}

function environmentOf(env: Environment, module: string | undefined): Environment {
  const home = env.HOME ?? homedir();
  const lists = LISTS.map((name) => {
    const given = (name === "PATH" ? (env.PATH ?? env.Path) : env[name])?.split(delimiter).filter(Boolean) ?? [];
    // `python -m` looks in the current folder first.
    const isHere = name === "PYTHONPATH" && module !== undefined && [module, `${module}.py`].some(existsSync);
    return [name, [...(isHere ? ["."] : []), ...given].map((folder) => resolve(folder)).join(delimiter) || undefined];
  });
  const toolchains = Object.entries(UNDER_HOME).map(([name, folder]) => [
    name,
    env[name] ?? [join(home, folder)].find(existsSync),
  ]);
  return { ...Object.fromEntries([...lists, ...PLACES.map((name) => [name, env[name]]), ...toolchains]), ...FIXED };
}

export function launchOf(line: string, env: Environment): Launch {
  let words: string[];
  try {
    words = split(line);
  } catch {
    throw new InputError("The program's command line cannot be read. Check its quotes.");
  }
  const [program, ...args] = words;
  if (!program) throw new InputError('No program is named. Give one such as --cli "node tool.js".');
  if (/^\w+=/.test(program)) throw new InputError('No shell runs the program. To set a variable, start with "env".');
  const refused = args.find((arg) => ["--", "--help", "|", "||", "&&", ";", ">", "<"].includes(arg));
  if (refused)
    throw new InputError(
      `Leave "${refused}" out of the program's command line. doclift adds --help, and uses no shell.`,
    );
  const module = args.includes("-m") ? args[args.indexOf("-m") + 1] : undefined;
  return {
    argv: [locateProgram("--cli", program, env), ...args.map((arg) => (arg === module ? arg : absolute(arg)))],
    env: environmentOf(env, module?.split(".")[0]),
  };
}

export const withHome = ({ env }: Launch, home: string): Environment => ({
  ...env,
  ...Object.fromEntries(
    ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TEMP", "TMP"].map((name) => [name, home]),
  ),
});
