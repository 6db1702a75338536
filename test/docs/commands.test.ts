import { expect, test } from "vitest";
import { COMMANDS } from "../../scripts/commands.js";
import { doclift } from "../support/cli.js";
import { commandsPage, readHelp } from "./commands-page.js";

/** The help of a command, then that of each of its subcommands. */
async function helpOf(words) {
  const { stdout } = await doclift(".", [...words, "--help"]);
  const pages = [{ name: words.join(" "), stdout, ...readHelp(stdout) }];
  for (const name of pages[0].subcommands) pages.push(...(await helpOf([...words, name])));
  return pages;
}

test("every command has help with an example, and docs/commands.md holds it", async () => {
  const pages = (await Promise.all(COMMANDS.map(([name]) => helpOf([name])))).flat();
  expect(pages.filter(({ examples }) => !examples[0]?.startsWith("doclift "))).toEqual([]);
  const page = commandsPage(pages);
  const lost = pages.flatMap(({ name, stdout }) => {
    const section = page.split("\n## ").find((text) => text.startsWith(`${name}\n`));
    const flags = stdout.split("Global Options:")[0].match(/(?<=^ {2})--[\w-]+/gm) ?? [];
    return flags.filter((flag) => !section.includes(flag)).map((flag) => `${name} ${flag}`);
  });
  expect(lost).toEqual([]);
  await expect(page).toMatchFileSnapshot("../../docs/commands.md");
});
