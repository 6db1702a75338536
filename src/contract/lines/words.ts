// The words that a shell would hand to a program. Nothing is run.
import { readCommand } from "../request/shell.js";

const PROMPT = /^[$%>#❯] +/;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;
/** What may stand before a program and only starts it. */
const LAUNCHER = /^(?:sudo|env|command|npx|uvx|python3?|-m)$/;
/** Redirections and a job sign, which the shell's reader leaves as words. */
const SHELL_WORD = /^(?:&(?:>.*)?|<[^<>]+)$/;
const NO_COMMAND = /^(?:\s|#.*|;)*/;

/** The stages of the one pipeline in a text. Undefined if it holds more commands, or a quote stays open. */
function stagesOf(text: string): string[][] | undefined {
  const stages: string[][] = [];
  for (let rest = text.trim().replace(PROMPT, ""); ; ) {
    const { words, end } = readCommand(rest);
    if (words.length === 0) return undefined;
    const isShells = (word: string): boolean =>
      SHELL_WORD.test(word) && ![..."'\"\\"].some((quote) => text.includes(quote + word));
    stages.push(words.filter((word, at) => !isShells(word) && words[at - 1] !== "&>"));
    rest = rest.slice(end);
    if (!/^\|(?!\|)/.test(rest)) return rest.replace(NO_COMMAND, "") === "" ? stages : undefined;
    rest = rest.slice(1).trimStart();
  }
}

function argumentsOf(stage: string[], program: string): string[] | undefined {
  const [first, ...more] = program.split(" ");
  const isProgram = (word: string): boolean => word.replace(/^.*[/\\]|\.exe$/g, "") === first;
  const at = stage.findIndex((word) => isProgram(word) || !(ASSIGNMENT.test(word) || LAUNCHER.test(word)));
  const isRun = at >= 0 && isProgram(stage[at] as string) && more.every((word, next) => stage[at + 1 + next] === word);
  return isRun ? stage.slice(at + 1 + more.length) : undefined;
}

/** What follows the program's name, or a sentence on why the text is not one command line that runs it. */
export function readLine(text: string, program: string): string[] | string {
  const stages = stagesOf(text);
  if (!stages) return "The answer is not one command line.";
  const [own, ...others] = stages.map((stage) => argumentsOf(stage, program)).filter((each) => each !== undefined);
  if (!own) return `The answer does not run ${program}.`;
  return others.length > 0 ? `The answer runs ${program} more than once.` : own;
}
