import type { OtherDescription } from "./description.js";

const PROGRAM_NEEDS = ["example", "exit-codes", "machine-output", "no-prompts"] as const;
export type ProgramNeed = (typeof PROGRAM_NEEDS)[number];

const COMMAND_NEEDS = ["purpose", "meanings"] as const;
export type CommandNeed = (typeof COMMAND_NEEDS)[number];

export const cli: OtherDescription<ProgramNeed, CommandNeed> = {
  names: { one: "command-line tool", many: "command-line tools", operation: "command" },
  flag: { value: "program", help: "a program whose help is read" },
  pages: "The command-line tool's help",
  method:
    "A program's pages are its help and that of its subcommands. A task asks for a command line, which is never run.",
  general: PROGRAM_NEEDS,
  operation: COMMAND_NEEDS,
  needs: {
    example: {
      definition: "one whole command line",
      title: "Show one whole command line",
      write: "Add an example to the help that can be copied.",
    },
    "exit-codes": {
      definition: "what the exit codes mean",
      title: "State the exit codes",
      write: "List each code and what it means in the program's help.",
    },
    "machine-output": {
      definition: "a way to get output that a program can read",
      title: "Offer output for programs",
      write: "Add a flag such as --json, and name it in the help.",
    },
    "no-prompts": {
      definition: "a way to run without prompts, where there are any",
      title: "Offer a way to run without prompts",
      write: "Add a flag such as --yes or --no-input, and name it in the help.",
    },
    purpose: {
      definition: "enough for a newcomer to tell what the command does",
      title: "State the purpose of",
      write: "Give each a sentence that tells a newcomer what it does.",
    },
    meanings: {
      definition: "what each flag and argument means",
      title: "Explain the flags and arguments of",
      write: "Say what each means, in words beyond its name.",
    },
  },
  clarity: {
    operation: "Say in its help what it does and what each flag takes, and show one whole command line.",
    trap: "List every command in the program's help, and say what it does not do.",
    other: "State the answer in a sentence of its own, in the help of the command that it concerns.",
  },
  navigation: {
    long: (part) => `Keep each command's help within ${part}, and move the rest to subcommands.`,
    unclear: "In its parent's help, describe the command as a newcomer would ask for it.",
    unlinked: "List each command in its parent's help, with a line on what it does.",
  },
};
