import { type Command, InvalidArgumentError, Option } from "commander";
import { SURFACES } from "../../src/print/surface.js";

/** A parser for an option that takes a whole number of at least `least`. */
export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\d+$/.test(text) && Number.isSafeInteger(value) && value >= least) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} up.`);
  };
}

/** A parser for an option that takes a number from `least` to `most`. */
export function numberBetween(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (text.trim() !== "" && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a number from ${least} ${Number.isFinite(most) ? `to ${most}` : "up"}.`);
  };
}

/** A parser for an option that may be repeated. */
export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export function examples(...lines: string[]): string {
  return `\n${lines.length > 1 ? "Examples" : "Example"}:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

const ONE_SURFACE = "the surface (default: the first that is there)";

export const surfaceOption = (): Option => new Option("--surface <name>", ONE_SURFACE).choices(SURFACES);

/** The options that choose what is scored. Their values form a `Selection`. */
export function withSelection(command: Command, surfaces: "one" | "every" = "one"): Command {
  const surface =
    surfaces === "one"
      ? new Option("--surface <name>", `${ONE_SURFACE}; all pools them`).choices([...SURFACES, "all"])
      : new Option("--surface <name>", "only this surface (default: each, apart)").choices(SURFACES);
  return command
    .addOption(surface)
    .option("--model <name>", "the reference model (default: the settings', else the one with most valid answers)")
    .option("--scan <name>", "score this scan (default: each API's latest)")
    .option("--pool", "pool scans although their probe digests differ");
}
