import { codeOf, DocliftError, messageOf } from "../util/errors.js";

const SYSTEM_ADVICE: Record<string, string> = {
  ENOSPC: "The disk is full. Free some space and run the command again; what was stored before is intact.",
  EDQUOT: "The disk quota is used up. Free some space and run the command again; what was stored before is intact.",
  EFBIG: "A file reached the system's size limit. Raise it and run the command again.",
  EACCES: "Check the file's permissions.",
  EPERM: "Check the file's permissions.",
  EROFS: "Work on a copy in a folder that can be written to.",
  ENOENT: "Check the path.",
  ENOTDIR: "Check the path.",
  EISDIR: "Check the path.",
  EEXIST: "Check the path.",
};

/** What to tell the user of an error, with the next step. */
export function explain(error: unknown): { message: string; exitCode: number } {
  if (error instanceof DocliftError) return { message: error.message, exitCode: error.exitCode };
  // DuckDB's errors have no code.
  const code = /No space left on device/.test(messageOf(error)) ? "ENOSPC" : codeOf(error);
  const advice = SYSTEM_ADVICE[code ?? ""] ?? "This looks like a bug in doclift; DOCLIFT_DEBUG=1 shows where it arose.";
  return { message: `${messageOf(error)}\n${advice}`, exitCode: 2 };
}
