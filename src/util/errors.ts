import { closest, distance } from "fastest-levenshtein";

/** A failure that the user can act on. Its message names the place, the cause and the next step. */
export class DocliftError extends Error {
  readonly exitCode: 1 | 2 | 3;

  constructor(message: string, exitCode: 1 | 2 | 3, options?: ErrorOptions) {
    super(message, options);
    this.name = new.target.name;
    this.exitCode = exitCode;
  }
}

/** A check or gate failed. */
export class CheckError extends DocliftError {
  constructor(message: string, options?: ErrorOptions) {
    super(message, 1, options);
  }
}

/** Bad input or usage. */
export class InputError extends DocliftError {
  constructor(message: string, options?: ErrorOptions) {
    super(message, 2, options);
  }
}

/** An outside service failed. */
export class ServiceError extends DocliftError {
  constructor(message: string, options?: ErrorOptions) {
    super(message, 3, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null)?.code;
  return typeof code === "string" ? code : undefined;
}

/** ` Did you mean "x"?` where a choice is close to the word, else nothing. */
export function didYouMean(word: string, choices: readonly string[]): string {
  if (choices.length === 0 || word.length > 200) return "";
  const lower = choices.map((choice) => choice.toLowerCase());
  const best = closest(word.toLowerCase(), lower);
  const near = distance(word.toLowerCase(), best) <= Math.max(2, Math.floor(word.length / 3));
  return near ? ` Did you mean "${choices[lower.indexOf(best)]}"?` : "";
}

/** The first few names, for a message. */
export function listSome(names: readonly string[], most = 8): string {
  const rest = names.length - most;
  return names.slice(0, most).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}
