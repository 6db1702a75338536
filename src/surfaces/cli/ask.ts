// One run of `WORDS --help`, and what came of it.
import { type Ran, runProgram } from "../../models/program.js";
import { messageOf } from "../../util/errors.js";
import { count, excerpt } from "../../util/text.js";
import { redact } from "../docs/redact.js";
import { cleanerOf } from "./clean.js";
import { type Help, isHelp, readHelp } from "./help/read.js";
import { type Launch, withHome } from "./launch.js";
import type { Limits } from "./options.js";

export interface Helped {
  text: string;
  help: Help;
  exit: number;
}

export interface Unhelped {
  /** Follows the command's name. */
  fault: string;
  /** It did not refuse: it finished, hung or flooded, so it may have done its work. */
  mayHaveRun: boolean;
}

export type Ask = (words: readonly string[]) => Promise<Helped | Unhelped>;

/** Help in a layout that is not known still names flags. */
const namesFlags = (text: string): boolean => new Set(text.match(/(?<![\w-])--[a-z][\w-]+/g)).size > 1;

function faultOf({ ended }: Ran, said: string, { timeoutSeconds, maxPageBytes }: Limits): string {
  if (ended === "seconds") return `did not end within ${timeoutSeconds} s`;
  if (ended === "bytes") return `printed more than ${count(maxPageBytes, "byte")}`;
  const how =
    ended === 0
      ? "printed no help"
      : typeof ended === "number"
        ? `exited with code ${ended} and no help`
        : `was ended by ${ended}`;
  return said.trim() ? `${how}: ${redact(excerpt(said, 300))}` : how;
}

export function askerOf(launch: Launch, home: string, limits: Limits): Ask {
  const clean = cleanerOf(launch.argv, home);
  const bounds = { seconds: limits.timeoutSeconds, bytes: limits.maxPageBytes };
  return async (words) => {
    let ran: Ran;
    try {
      ran = await runProgram([...launch.argv, ...words, "--help"], "", withHome(launch, home), bounds, "whole");
    } catch (error) {
      return { fault: `could not be started: ${clean(messageOf(error))}`, mayHaveRun: false };
    }
    const { ended: exit } = ran;
    const [out, err] = [clean(ran.stdout), clean(ran.stderr)];
    if (typeof exit === "number") {
      const streams = [out, err].map((text) => ({ text, help: readHelp(text, words), exit }));
      const found =
        streams.find(({ help }) => isHelp(help)) ?? streams.find(({ text }) => exit === 0 && namesFlags(text));
      if (found) return found;
    }
    return { fault: faultOf(ran, err.trim() || out, limits), mayHaveRun: [0, "seconds", "bytes"].includes(exit) };
  };
}
