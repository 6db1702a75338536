// The command-line tool of Kilnworks, a fictional API that schedules pottery kilns. It gives help and does nothing
// else. Its flaws are on purpose: each is marked, and no page gives the exit codes.
const FORMAT = ["--shape <style>", "How to print the result [possible values: table, json] [default: table]"];
const OVEN = ["<oven>", "The kiln's id, such as ovn_12"];
const BURN = ["<burn>", "The firing's id, such as brn_904"];

const PROGRAM = {
  about: "Schedule pottery kilns from a terminal",
  flags: [
    ["--studio <name>", "The studio to act for, where your key has several"],
    ["-V, --version", "Print the version"],
  ],
  examples: ["kilnctl book ovn_12 --cone 6 --starts 2031-04-02T08:00"],
  commands: {
    ovens: {
      about: "List the studio's kilns",
      flags: [
        ["--fuel <kind>", "Only kilns of this kind [possible values: electric, gas, wood]"],
        ["--idle", "Only kilns that are neither firing nor cooling"],
        ["-n, --count <n>", "How many to show, at most 48 [default: 12]"],
        FORMAT,
      ],
    },
    heat: {
      about: "Read a kiln's temperature",
      operands: [OVEN],
      flags: [
        ["--probe <place>", "Which thermocouple to read [possible values: top, middle, floor] [default: middle]"],
        ["--imperial", "Give degrees Fahrenheit in place of Celsius"],
        FORMAT,
      ],
    },
    book: {
      about: "Book a firing",
      required: "--cone <cone>",
      operands: [OVEN],
      flags: [
        ["-c, --cone <cone>", "The temperature, as a pyrometric cone such as 6 or 04"],
        ["--starts <time>", "When to light the kiln, as an ISO 8601 local time. Without it, the next free slot"],
        ["--soak <n>", "Minutes to hold the peak temperature [default: 0]"],
        ["-m, --memo <text>", "A note for the studio"],
        // Flaw: two flags are not described.
        ["--candle <n>", ""],
        ["--ramp <rate>", ""],
      ],
    },
    shift: {
      about: "Move a booked firing to another time or kiln",
      operands: [BURN],
      flags: [
        ["--starts <time>", "The new time, as an ISO 8601 local time"],
        ["--onto <oven>", "The id of the kiln to move it to"],
        ["--hush", "Send no message to the potters whose work is in the load"],
      ],
    },
    scrap: {
      // Flaw: it prompts, and no flag answers the prompt.
      about: "Cancel a firing. Asks for confirmation first",
      operands: [BURN],
      flags: [
        ["--why <text>", "The reason, which the potters are told"],
        ["--keep-slot", "Hold the kiln for you until midnight"],
      ],
    },
    coatings: {
      about: "Work with glazes",
      commands: {
        list: {
          about: "List the studio's glazes",
          flags: [
            ["--matures <cone>", "Only glazes that mature at this cone"],
            ["--dinnerware", "Only glazes that are safe for food"],
            FORMAT,
          ],
        },
        mix: {
          about: "Scale a glaze's recipe to a batch, and print what to weigh out",
          required: "--grams <n>",
          operands: [["<coating>", "The glaze's name, such as tenmoku"]],
          flags: [
            ["-g, --grams <n>", "The batch's dry weight"],
            ["--omit <material>", "Leave this material out of the recipe. May be repeated"],
          ],
        },
      },
    },
    ledger: {
      about: "Write past firings and their cost to a file",
      operands: [["<file>", "Where to write the CSV"]],
      flags: [
        ["--after <date>", "Only firings that ended after this day, as YYYY-MM-DD"],
        // Flaw: the description only repeats the name.
        ["--rollup <rollup>", "Rollup"],
      ],
    },
    // Flaw: nothing says what it does.
    reckon: { about: "", operands: [OVEN], flags: [["--deep", ""]] },
  },
};

function section(heading, rows) {
  if (rows.length === 0) return [];
  const width = Math.max(...rows.map(([term]) => term.length));
  return [`${heading}:`, ...rows.map(([term, said]) => `  ${term.padEnd(width)}  ${said}`.trimEnd())].join("\n");
}

function helpOf(words, { about, required, operands = [], flags = [], commands, examples = [] }) {
  const usage = [
    "kilnctl",
    ...words,
    "[options]",
    required,
    ...operands.map(([term]) => term),
    commands && "<command>",
  ];
  const listed = Object.entries(commands ?? {}).map(([word, command]) => [word, command.about]);
  const options = [...flags, ["-h, --help", "Print help"]];
  return [
    about,
    `Usage: ${usage.filter(Boolean).join(" ")}`,
    section("Commands", listed),
    section("Arguments", operands),
    section(
      "Options",
      options.map(([term, said]) => [term.startsWith("--") ? `    ${term}` : term, said]),
    ),
    section(
      "Examples",
      examples.map((line) => [line, ""]),
    ),
  ]
    .flat()
    .filter(Boolean)
    .join("\n\n");
}

const args = process.argv.slice(2);
const words = [];
let command = PROGRAM;
for (const arg of args) {
  if (!Object.hasOwn(command.commands ?? {}, arg)) continue;
  words.push(arg);
  command = command.commands[arg];
}
if (args.includes("--help") || args.includes("-h")) console.log(helpOf(words, command));
else if (args.includes("--version") || args.includes("-V")) console.log("kilnctl 5.2.0");
else {
  console.error("Kilnworks is fictional, so kilnctl only gives help. Try --help.");
  process.exitCode = 1;
}
