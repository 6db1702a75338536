// Makes docs/commands.md from each command's help, saying nothing twice.

const INTRODUCTION = `# Commands

This page is made from \`--help\`. An option that several commands share is described at the first of them. Every command
also takes these:

- \`-C DIR\` names the workspace; by default it is the current folder. Other paths stay relative to the current folder.
- \`--json\` prints one JSON document on stdout. Shares and correlations are unrounded, scores run from 0 to 100, and
  what is undefined is null. A failure prints \`{"error": {"message", "exitCode"}}\`.

Progress and warnings go to stderr. The exit code is 0 when done, 1 when a check or gate failed, 2 for bad input or
usage, and 3 when an outside service failed. \`SOURCE_DATE_EPOCH\` stops the clock that dates new records, and
\`DOCLIFT_DEBUG=1\` adds a stack trace to errors.
`;

const LIST = /^(Arguments|Options|Global Options|Commands|Examples?):\n/;

/** The parts of one help text. `rows` are its arguments and options, less those that every command takes. */
export function readHelp(help) {
  const [usage, ...blocks] = help.trim().split("\n\n");
  const list = (heading) =>
    blocks
      .filter((block) => LIST.exec(block)?.[1].startsWith(heading))
      .flatMap((block) => block.split(/\n {2}(?! )/).slice(1));
  return {
    usage: usage.replace(/^Usage: | \[options\]/g, ""),
    prose: blocks.filter((block) => !LIST.test(block)),
    rows: [...list("Arguments"), ...list("Options")].filter((row) => !row.startsWith("-h, --help")),
    subcommands: list("Commands")
      .map((row) => row.split(/\s/)[0])
      .filter((name) => name !== "help"),
    examples: list("Example"),
  };
}

const fenced = (language, lines) => lines.length > 0 && `\`\`\`${language}\n${lines.join("\n")}\n\`\`\``;

/** `pages` are read help texts, each with its command's `name`. */
export function commandsPage(pages) {
  const describedAt = new Map();
  const sections = pages.map(({ name, usage, prose, rows, examples }, at) => {
    const own = [];
    const shared = new Map();
    for (const row of rows) {
      // Where a row wraps depends on the command's longest option.
      const words = row.replace(/\s+/g, " ");
      const first = describedAt.get(words);
      if (first) shared.set(first, [...(shared.get(first) ?? []), `\`${words.split(" ")[0]}\``]);
      else own.push(row);
      if (!first && row.startsWith("-")) describedAt.set(words, name);
    }
    const also = [...shared].map(
      ([first, flags]) => `${flags.join(", ")} as for [${first}](#${first.replace(" ", "-")})`,
    );
    const later = pages.slice(at + 1).flatMap((page) => page.examples);
    return [
      `## ${name}`,
      ...prose,
      fenced("text", [usage, ...own.map((row) => `  ${row}`)]),
      also.length > 0 && `Also ${also.join("; ")}.`,
      fenced(
        "sh",
        examples.filter((example) => example !== `doclift ${name}` && !later.includes(example)),
      ),
    ].filter(Boolean);
  });
  return `${INTRODUCTION}\n${sections.flat().join("\n\n")}\n`;
}
