import { Command, CommanderError, Help, type Option } from "commander";
import { packageVersion } from "../src/print/package.js";
import type { Context, Io } from "./cli/context.js";
import { COMMANDS } from "./commands.js";

/** Commander enforces a mandatory option, but its help does not mark one. */
function optionDescription(this: Help, option: Option): string {
  return `${Help.prototype.optionDescription.call(this, option)}${option.mandatory ? " (required)" : ""}`;
}

function createProgram(io: Io): Command {
  return new Command("doclift")
    .description("Measure how far an API's docs let a model use that API, and test that measurement.")
    .option("-C <dir>", "the workspace", ".")
    .option("--json", "print one JSON document on stdout")
    .version(packageVersion())
    .exitOverride()
    .allowExcessArguments(false)
    .showHelpAfterError("(Add --help to see the usage and an example.)")
    .configureHelp({ showGlobalOptions: true, optionDescription })
    .configureOutput({ writeOut: (text) => io.stdout.write(text), writeErr: (text) => io.stderr.write(text) })
    .addHelpText(
      "after",
      "\nExample:\n  doclift init && doclift import results.csv && doclift report\n\n" +
        "Exit codes: 0 done, 1 a check or gate failed, 2 bad input or usage, 3 an outside service failed.",
    );
}

/** Runs one command line and returns its exit code. */
export async function main(args: string[], io: Io): Promise<number> {
  const program = createProgram(io);
  let context: Context | undefined;
  const getContext = async (): Promise<Context> => {
    context ??= new (await import("./cli/context.js")).Context(program, io);
    return context;
  };
  try {
    const [first, second] = createProgram(io).parseOptions(args).operands;
    const wanted = first === "help" ? second : first;
    for (const [name, summary, load] of COMMANDS) {
      const command = program.command(name).summary(summary).description(`${summary}.`);
      if (name === wanted) (await load()).define(command, await getContext());
    }
    await program.parseAsync(args, { from: "user" });
    return context?.exitCode ?? 0;
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    return (await getContext()).fail(error);
  }
}
