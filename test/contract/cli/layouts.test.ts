import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { citationFault } from "../../../src/contract/pages/citation.js";
import { operationSchema } from "../../../src/records/contract.js";
import { helpAccount, helpDocs } from "../../support/help.js";

/** Each input of a form in a line: its spellings, arity, and what else is known. */
function inputsOf({ syntax, bodies: [{ schema }] }) {
  const about = (name) => {
    const field = schema.properties[name];
    const { enum: choices, type } = field.items ?? field;
    return [
      schema.required?.includes(name) && "required",
      field.type === "array" && "list",
      /integer|number/.test(type) && type,
      choices && `{${choices}}`,
      field.default !== undefined && `=${field.default}`,
    ];
  };
  return [
    ...syntax.flags
      .filter(({ name, inherited }) => name !== "help" && inherited !== "parent")
      .map((it) => [
        it.spellings,
        it.negations && `!${it.negations}`,
        it.arity,
        it.joined && "joined",
        it.inherited,
        ...about(it.name),
      ]),
    ...syntax.positionals.map(({ name }) => [`<${name}>`, ...about(name)]),
  ].map((parts) => parts.filter(Boolean).join(" "));
}

const LAYOUTS = {
  argparse: {
    pages: {
      "": `usage: loom [-h] [--site SITE] {weave,w,cut} ...

positional arguments:
  {weave,w,cut}
    weave (w)    weave a cloth
    cut          cut a cloth

options:
  -h, --help     show help
  --site SITE    the mill
`,
      weave: `usage: loom weave [-h] -w N [--yarn {wool,silk}] [--tag TAG [TAG ...]]
                  [--hem | --no-hem] [--log [FILE]]
                  pattern [extra ...]

Weave a cloth. It takes a while.

positional arguments:
  pattern               the pattern's file
  extra                 more patterns

options:
  -h, --help            show help
  -w N, --width N       in threads
  --yarn {wool,silk}    the fibre (default: wool)
  --tag TAG [TAG ...]   labels, which
                        --log also writes down
  --hem, --no-hem       finish the edge
  --log [FILE]
`,
    },
    words: [["weave", "w"]],
    inputs: [
      "-w,--width one required integer",
      "--yarn one {wool,silk} =wool",
      "--tag many list",
      "--hem !--no-hem none",
      "--log optional",
      "<pattern> required",
      "<extra> list",
    ],
  },
  Click: {
    pages: {
      "": "Usage: loom [OPTIONS] COMMAND [ARGS]...\n\nOptions:\n  --help  Show help.\n\nCommands:\n  weave  Weave a...\n",
      weave: `Usage: loom weave [OPTIONS] PATTERN [EXTRA]...

  Weave a cloth.

Options:
  -w, --width INTEGER RANGE  In threads.  [default: 40; x>=1]
  --yarn [wool|silk]         The fibre.  [required]
  --hem / --raw              Finish the edge.
  --a-rather-long-name-for-it TEXT
                             A label.
  --help                     Show help.
`,
    },
    inputs: [
      "-w,--width one integer =40",
      "--yarn one required {wool,silk}",
      "--hem !--raw none",
      "--a-rather-long-name-for-it one",
      "<PATTERN> required",
      "<EXTRA> list",
    ],
  },
  Cobra: {
    pages: {
      "": "Usage:\n  loom [flags]\n  loom [command]\n\nAvailable Commands:\n  weave       Weave a cloth\n\nFlags:\n      --site string   the mill\n",
      weave: `Weave a cloth

Usage:
  loom weave PATTERN[:VERSION] [flags]

Aliases:
  weave, wv

Flags:
      --dry string[="all"]   only pretend
  -h, --help                 help for weave
      --tag strings          labels
  -w, --width int            in threads (default 40)

Global Flags:
      --site string   the mill (default "north")
`,
    },
    words: [["weave", "wv"]],
    inputs: [
      "--dry optional joined",
      "--tag one list",
      "-w,--width one integer =40",
      "--site one global =north",
      "<PATTERN> required",
    ],
  },
  clap: {
    pages: {
      "": "Usage: loom <COMMAND>\n\nCommands:\n  weave  Weave a cloth [aliases: wv]\n  help   Print help\n",
      weave: `Weave a cloth

Usage: loom weave [OPTIONS] --width <WIDTH> [PATTERN]...

Arguments:
  [PATTERN]...
          The patterns

Options:
  -w, --width <WIDTH>
          In threads

      --yarn <YARN>
          The fibre

          Possible values:
          - wool: Warm
          - silk: Smooth

          [default: wool]

  -v, --verbose...
          Say more
`,
    },
    words: [["weave", "wv"]],
    inputs: ["-w,--width one required", "--yarn one {wool,silk} =wool", "-v,--verbose none", "<PATTERN> list"],
  },
  commander: {
    pages: {
      "": "Usage: loom [options] [command]\n\nCommands:\n  weave|wv [options] <pattern>  Weave a cloth\n  help [command]                Show help\n",
      weave: `Usage: loom weave|wv [options] <pattern> [extra...]

Weave a cloth

Options:
  --yarn <kind>     the fibre (choices: "wool", "silk", default:
                    "wool")
  --tag <tags...>   labels
  --log [file]      keep a log (default: the mill's own)
  --no-hem          leave the edge raw
`,
    },
    words: [["weave", "wv"]],
    inputs: [
      "--yarn one {wool,silk} =wool",
      "--tag many list",
      "--log optional",
      "--no-hem none",
      "<pattern> required",
      "<extra> list",
    ],
  },
  boxes: {
    pages: {
      "": ` Usage: loom [OPTIONS] PATTERN

 Weave a cloth.

╭─ Options ──────────────────────────────────────────────────╮
│ *  --width  -w              INTEGER  In threads [required] │
│    --yarn                   [a|b]    The fibre             │
│    --hem        --no-hem             Finish the edge       │
╰────────────────────────────────────────────────────────────╯
`,
    },
    words: [],
    inputs: ["--width,-w one required integer", "--yarn one {a,b}", "--hem !--no-hem none", "<PATTERN> required"],
  },
  "types after descriptions": {
    pages: {
      "": "loom <command>\n\nCommands:\n  loom weave <pattern>  Weave a cloth\n",
      weave: `loom weave <pattern>

Weave a cloth

Options:
  -w, --width  In threads        [number] [required]
      --hem    Finish the edge             [boolean]
      --yarn   The fibre
`,
    },
    inputs: ["-w,--width one required number", "--hem none", "--yarn unknown", "<pattern> required"],
  },
  "flags set to their defaults": {
    pages: {
      "": "Weave a cloth.\n\nOptions:\n    --hem=false:\n\tFinish it\n\n    --yarn='':\n\tThe fibre\n\nUsage:\n  loom [flags]\n",
    },
    words: [],
    inputs: ["--hem none", "--yarn one"],
  },
  GNU: {
    pages: {
      "": `Usage: loom [OPTION]... PATTERN...
Weave a cloth.

Values that long options need are needed by short ones too.
  -w, --width=NUM     in threads
      --color[=WHEN],
      --colour[=WHEN]  dye it
  -s, --selvedge=STYLE how to finish the edge
  -q                  say nothing
      --help          show help
`,
    },
    words: [],
    inputs: [
      "-w,--width one integer",
      "--color,--colour optional joined",
      "-s,--selvedge one",
      "-q none",
      "<PATTERN> required list",
    ],
  },
};

const weaveOf = ({ operations }) => operations.find(({ path }) => path === "weave") ?? operations[0];

test.each(Object.entries(LAYOUTS))("reads the layout of %s", (_, { pages, words = [["weave"]], inputs }) => {
  const { summaries, forms } = weaveOf(helpAccount(pages));
  expect(summaries[0]).toBe("Weave a cloth");
  expect(forms).toMatchObject([
    { confirmedBy: "spec", syntax: { words, complete: { flags: true, positionals: true } } },
  ]);
  expect(inputsOf(forms[0])).toEqual(inputs);
  for (const [name, { quote }] of Object.entries(forms[0].fields)) expect(quote).toContain(name);
});

test("gives a subcommand the flags above it, and marks a command that only leads on", () => {
  const [root, cut, weave] = helpAccount(LAYOUTS.argparse.pages).operations;
  expect(root.forms[0].syntax).toMatchObject({ group: true, positionals: [] });
  expect(cut).toMatchObject({ summaries: ["cut a cloth"], forms: [] });
  expect(weave.forms[0].syntax.flags.at(-1)).toMatchObject({ name: "site", inherited: "parent", depth: 0 });
});

const formsOf = (usage, options = "  -o <file>  where to write") =>
  helpAccount({ "": `Usage: ${usage}\n\nOptions:\n${options}\n` }).operations[0].forms;

test("takes a choice of values for no list of subcommands", () => {
  const { operations } = helpAccount({
    "": "usage: loom [-h] {start,erase}\n\npositional arguments:\n  {start,erase}  what to do\n",
  });
  expect(operations.map(({ forms }) => inputsOf(forms[0]).at(-1))).toEqual(["<choice> required {start,erase}"]);
});

test.each([
  ["[command] [pattern]", ["<pattern>"], undefined],
  ["[COMMAND] [ARGS]...", [], true],
])("tells a command's own argument from its subcommand's in %s", (usage, inputs, group) => {
  const [form] = helpAccount({ "": `Usage: loom ${usage}\n\nCommands:\n  cut  Cut\n` }).operations[0].forms;
  expect([inputsOf(form), form.syntax.group]).toEqual([inputs, group]);
});

test("gives a form for each usage line", () => {
  expect(formsOf("loom <pattern>\n   or: loom -o <file>").map(inputsOf)).toEqual([
    ["-o one", "<pattern> required"],
    ["-o one required"],
  ]);
});

test("takes a flag's value from a synopsis where its entry has none", () => {
  expect(
    inputsOf(formsOf("loom", "[--yarn <kind>] [--hem]\n\n  --yarn\n    The fibre\n\n  --hem\n    Finish it")[0]),
  ).toEqual(["--yarn one", "--hem none"]);
});

describe("abstains", () => {
  test.each([
    ["a word may be a keyword", "loom purge <cloth>"],
    ["one of two flags is required", "loom (--wool | --silk)"],
    ["a flag may replace an argument", "loom <cloth|--all>"],
    ["no list shows the subcommands", "loom <command>"],
    ["a term cannot be read", "loom", "  -o <file>  where to write\n  --dye[-lot] <n>  the dye"],
    ["a line is too long to read", "loom", `  -o <file>  ${"[(".repeat(100_000)}`],
    ["no flag shows a value", "loom", "  --out    where to write\n  --width  in threads"],
  ])("from confirming where %s", (_, usage, options) => {
    expect(formsOf(usage, options).map(({ confirmedBy }) => confirmedBy)).not.toContain("spec");
  });

  test.each([
    ["the text names another", "  -o <file>  where to write, unless --dry"],
    ["help has topics", "  --help <topic>  show more"],
  ])("from calling the flags complete where %s", (_, options) => {
    expect(formsOf("loom", options)[0]).toMatchObject({ confirmedBy: "spec", syntax: { complete: { flags: false } } });
  });

  test.each(["  --yarn  the fibre (default: wool)", "  --yarn  the fibre, as in --yarn=wool"])(
    "from the arity of %j",
    (entry) => {
      expect(formsOf("loom", `  -o <file>  where\n${entry}`)[0].syntax.flags[1].arity).toBe("unknown");
    },
  );
});

test("gives valid operations whose citations hold, however help is mangled", () => {
  const lines = Object.values(LAYOUTS).flatMap(({ pages }) => Object.values(pages).flatMap((text) => text.split("\n")));
  const odd = [
    "Usage:",
    "  --__proto__ <x>  a",
    "  --constructor  b",
    "Usage: loom <> [] ( [[ <.> --",
    "\t-x\tc",
    "╭─ Options ─╮",
  ];
  const line = fc.tuple(fc.constantFrom(...lines, ...odd), fc.nat(90)).map(([text, end]) => text.slice(0, end + 5));
  const page = fc.array(line, { minLength: 1, maxLength: 25 }).map((some) => `Loom\n${some.join("\n")}`);
  fc.assert(
    fc.property(page, page, (root, weave) => {
      const pages = { "": root, weave };
      for (const operation of helpAccount(pages).operations) {
        const { listing, forms } = operationSchema.parse(operation);
        const cited = [listing, ...forms.flatMap(({ citations, fields }) => [...citations, ...Object.values(fields)])];
        expect(cited.flatMap((each) => citationFault(helpDocs(pages), each) ?? [])).toEqual([]);
      }
    }),
    { numRuns: 500 },
  );
});
