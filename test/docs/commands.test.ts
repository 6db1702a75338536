import { expect, test } from "vitest";
import { COMMANDS } from "../../scripts/commands.js";
import { doclift } from "../support/cli.js";

const INTRODUCTION = `# Commands

This page is made from \`--help\`. Every command takes two more options:

- \`-C DIR\` names the workspace; by default it is the current folder. Other paths stay relative to the current folder.
- \`--json\` prints one JSON document on stdout. Shares and correlations are unrounded, scores run from 0 to 100, and
  what is undefined is null. A failure prints \`{"error": {"message", "exitCode"}}\`.

Progress and warnings go to stderr. The exit code is 0 when done, 1 when a check or gate failed, 2 for bad input or
usage, and 3 when an outside service failed. \`SOURCE_DATE_EPOCH\` stops the clock that dates new records, and
\`DOCLIFT_DEBUG=1\` adds a stack trace to errors.
`;

/** The help of a command, then that of each of its subcommands. */
async function helpOf(words) {
  const { stdout } = await doclift(".", [...words, "--help"]);
  const listed = /\nCommands:\n(.*?)(?:\n\n|$)/s.exec(stdout)?.[1] ?? "";
  const pages = [{ name: words.join(" "), help: stdout.replace(/\nGlobal Options:\n.*?\n(?=\n|$)/s, "") }];
  for (const [, name] of listed.matchAll(/^ {2}(?!help)(\w[\w-]*)/gm)) pages.push(...(await helpOf([...words, name])));
  return pages;
}

test("every command has help with an example, and docs/commands.md holds it", async () => {
  const pages = (await Promise.all(COMMANDS.map(([name]) => helpOf([name])))).flat();
  expect(pages.filter(({ help }) => !/\nExamples?:\n {2}doclift /.test(help))).toEqual([]);
  const sections = pages.map(({ name, help }) => `## ${name}\n\n\`\`\`text\n${help.trim()}\n\`\`\`\n`);
  await expect([INTRODUCTION, ...sections].join("\n")).toMatchFileSnapshot("../../docs/commands.md");
});
