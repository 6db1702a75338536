import fc from "fast-check";
import { expect, test } from "vitest";
import { accountOfProgram } from "../../src/contract/cli/operations.js";
import { readProgram } from "../../src/contract/cli/program.js";
import { withGoalsAndNeeds } from "../../src/contract/lines/finish.js";
import { describeAccepted } from "../../src/evidence/accepted.js";
import { grade } from "../../src/graders/grade.js";
import { graderOf } from "../../src/graders/registry.js";
import { readLexically } from "../../src/models/baseline/baseline.js";
import { Library } from "../../src/quiz/library.js";
import { askedOf } from "../../src/quiz/occasion.js";
import { buildTaskSet } from "../../src/tasks/build.js";
import { maskDocs } from "../../src/tasks/masks/apply.js";
import { sha256 } from "../../src/util/hash.js";

const HELP = {
  "": `Usage: loom [OPTIONS] COMMAND

Run a weaving shop, and list what it holds.

Options:
  -q, --quiet  Print nothing but errors.

Commands:
  run    Weave a cloth from a pattern.
  list   Show the finished cloths.
  stock  Show the finished cloths.
`,
  run: `Usage: loom run [OPTIONS] PATTERN

Weave a cloth from a pattern. A run may take hours, and asks before it cuts.

Options:
  -w, --width INTEGER           Threads across the cloth.  [default: 80]
  --style [twill|satin|basket]  How the threads cross.
  --hem / --no-hem              Fold and sew the edges.
  -f, --force                   Start even if the frame is busy.
  -o, --log FILE                Where progress is written. Needs --force.
  --dye TEXT                    The tint, one of woad or madder.
  --slow                        Take care.
  --gentle                      Take care.
`,
  list: `Usage: loom list [OPTIONS]

Show the finished cloths.

Options:
  --sold   Include those that were sold.
  --tight
`,
  stock: `Usage: loom stock [OPTIONS]

Show the finished cloths.

Options:
  --sold    Include those that were sold.
  --cellar  Look below stairs too.
`,
};
const BUDGETS = { docsBudget: 100_000, passageBudget: 100_000 };

async function read(help = HELP, calls = {}) {
  const docs = Object.entries(help).map(([word, text]) => ({
    ...{ url: `cli://loom/${word}`, title: `loom ${word}`.trim(), kind: "help", role: "reference" },
    ...{ hash: sha256(text), body: sha256(text), text },
  }));
  const base = accountOfProgram("Loom", readProgram({ receipts: [] }, docs));
  const account = await withGoalsAndNeeds(base, docs, { calls, operations: 20, named: [] });
  const needs = Object.fromEntries(account.needs.map((need) => [need.id, need]));
  return { docs, account, needs, ...(await buildTaskSet("Loom", docs, { account, surface: "cli" })) };
}

const loom = await read();
const requests = loom.tasks.filter(({ kind }) => kind === "request");
const passes = (task, line) => grade(task, `ANSWER: ${line}`).outcome === "pass";
const namesOf = ({ expected }) => expected.key.values.map(({ name }) => name);

test("goals ask for the flags that words tell apart, with values that suit them", () => {
  const asked = new Set(requests.flatMap(namesOf));
  expect([...asked].sort()).toEqual(["PATTERN", "force", "hem", "log", "sold", "style", "width"]);
  for (const { question } of loom.tasks) expect(question).not.toMatch(/--|HTTP|API/);
  expect(loom.gaps.map(({ template }) => template)).toEqual(["command", "detail"]);
  expect(loom.tasks.filter(({ kind }) => kind === "detail").map(({ reference }) => reference)).toContain("80");
});

test("two commands that the help describes alike are both right", () => {
  const task = requests.find((each) => namesOf(each).includes("sold"));
  expect(["loom list --sold", "loom stock --sold", "loom run --sold x"].map((line) => passes(task, line))).toEqual([
    true,
    true,
    false,
  ]);
  expect(describeAccepted(task)).toContain("Values: --sold");
});

/** Writes a task's line in some spelling, with none of the product's code. */
function spelled({ expected: { key } }, pick, values = key.values) {
  const { syntax } = pick(key.forms);
  const quoted = (value) => pick([`${value}`, `'${value}'`, `"${value}"`]);
  const flags = values.flatMap(({ name, value }) => {
    const flag = syntax.flags.find((each) => each.name === name);
    if (!flag) return [];
    const spelling = pick(flag.spellings);
    return value === true ? spelling : spelling + pick([" ", spelling.length > 2 ? "=" : ""]) + quoted(value);
  });
  const operands = values.filter(({ name }) => name === "PATTERN").map(({ value }) => quoted(value));
  const bundled = [
    flags
      .toSorted()
      .join(" ")
      .replace(/^-f -(?=\w)/, "-f"),
  ];
  const own = pick([flags, flags.toReversed(), bundled]);
  const rest = pick([
    [...own, ...operands],
    [...operands, ...own],
    [...own, "--", ...operands],
  ]);
  const words = ["loom", ...pick([[], ["-q"]]), ...syntax.words.map(pick), ...rest];
  return pick(["", "$ ", "LANG=C "]) + words.join(pick([" ", " \\\n  "])) + pick(["", " | less", " > out.txt"]);
}

test("every task passes in any spelling, and fails without one of its values", () => {
  fc.assert(
    fc.property(fc.constantFrom(...requests, ...loom.twins), fc.infiniteStream(fc.nat()), (task, numbers) => {
      const pick = (items) => items[numbers.next().value % items.length];
      const { values } = task.expected.key;
      const left = pick(values);
      expect(passes(task, task.reference)).toBe(true);
      expect(grade(task, `ANSWER: ${spelled(task, pick)}`)).toMatchObject({ outcome: "pass" });
      expect(passes(task, graderOf(task).nearMiss(task))).toBe(false);
      expect(
        passes(
          task,
          spelled(
            task,
            pick,
            values.filter((each) => each !== left),
          ),
        ),
      ).toBe(false);
    }),
    { numRuns: 300 },
  );
});

test("masks tag subcommands and long flags, and leave the same words in prose", () => {
  const [root, run] = maskDocs(loom.docs, loom.masks).map(({ text }) => text.replace(/(?<=[_-])[a-z]\d[a-z]\b/g, "#"));
  expect(root).toContain("and list what it holds");
  expect(root).toContain("  run_#    Weave");
  expect(run).toContain("Usage: loom run_# [OPTIONS]");
  expect(run).toContain("A run may take hours");
  expect(run).toContain("--hem-# / --no-hem-#");
  expect(run).toContain("-o, --log-# FILE");
  expect(run).toContain("Needs --force-#.");
  expect(loom.twins.map(({ twinOf }) => twinOf)).toEqual(requests.map(({ id }) => id));
  for (const [at, twin] of loom.twins.entries()) expect(passes(twin, requests[at].reference)).toBe(false);
});

test("a subcommand whose word is also an allowed value keeps its name", async () => {
  const { masks } = await read({ ...HELP, run: HELP.run.replace("basket", "list") });
  expect(masks.map(([name]) => name).filter((name) => name.includes(" "))).toEqual(["loom run", "loom stock"]);
});

test("the baseline answers from plain and masked help, under prompts that name the surface", () => {
  for (const [tasks, docs] of [
    [loom.tasks, loom.docs],
    [loom.twins, maskDocs(loom.docs, loom.masks)],
  ]) {
    for (const task of tasks) {
      const { prompt } = new Library(docs).asking(task, "open", BUDGETS);
      expect(prompt.system).toContain("command-line tool");
      expect(grade(task, readLexically(prompt.docs, askedOf(task))), task.question).toMatchObject({ outcome: "pass" });
    }
  }
});

test("a flag whose value only a line of patterns shows is not asked for as a switch", async () => {
  const text =
    "Usage:\nloom\n\nOptions:\n[--tint <woad|weld>] [--dry]\n\n  --tint\n    What to dye with.\n\n  --dry\n    Do not soak.\n";
  expect((await read({ "": text })).tasks.map(({ reference }) => reference)).toEqual(["loom --dry"]);
});

test.each([
  ["loom COMMAND\n       loom --quiet", true],
  ["loom --quiet", true],
  ["loom --quiet COMMAND", false],
])("under the usage %j, a subcommand may go without the program's flag: %s", async (usage, mayGo) => {
  const { tasks } = await read({ ...HELP, "": HELP[""].replace("loom [OPTIONS] COMMAND", usage) });
  const task = tasks.find((each) => namesOf(each).includes("sold"));
  expect([passes(task, "loom list --sold"), passes(task, "loom -q list --sold")]).toEqual([mayGo, true]);
});

const statesOf = ({ needs }, ids) => ids.map((id) => needs[id].state);
const GENERAL = ["example", "exit-codes", "machine-output", "no-prompts"];

test("rules blame only what structure shows", async () => {
  expect(statesOf(loom, GENERAL)).toEqual(["missing", "undetermined", "undetermined", "undetermined"]);
  expect(loom.needs["meanings:command list"]).toMatchObject({ state: "stated", share: 0.5, lacking: ["--tight"] });
  const bare = await read({ "": "Usage: loom [OPTIONS]\n\nOptions:\n  --width N\n  --dry-run\n" });
  expect(statesOf(bare, ["purpose:command", "meanings:command"])).toEqual(["missing", "missing"]);
  expect(bare.tasks[0].question).toContain('the option whose name means "dry run"');
  const topics = await read({ "": "Usage: loom [OPTIONS]\n\nOptions:\n  --help TOPIC  Show more.\n" });
  expect(topics.needs.example.state).toBe("undetermined");
});

test.each([
  [
    "example",
    { "": "Usage: loom [OPTIONS]\n\nOptions:\n  --width N  Threads.\n\nHELP TOPICS\n  recipes:  Common tasks\n" },
  ],
  ["purpose:command", { "": "usage: loom [--sold]\n  Show the cloths\n\noptions:\n  --sold  Sold ones too.\n" }],
  [
    "purpose:command",
    { "": "Usage: loom [--sold]\n\nShows the finished cloths, as chosen by:\n  --sold  Sold ones.\n" },
  ],
])("rules do not blame help for %s where it may be given (%#)", async (id, help) => {
  expect((await read(help)).needs[id].state).toBe("undetermined");
});

test("a flag that the command above describes has its meaning", async () => {
  const list = "Usage: loom list [--quiet] [--sold]\n\nOptions:\n  --sold  Include those that were sold.\n";
  const { needs } = await read({ ...HELP, list });
  expect(needs["meanings:command list"].state).toBe("stated");
  expect(needs["meanings:command list"].lacking ?? []).toEqual([]);
});

const EXITS = "\nExit codes:\n  0  done\n  3  the thread broke\n";

test("rules find what is plainly stated", async () => {
  const more = `  --json    Print the result as JSON.
  --yes     Do not ask before cutting.

Examples:
  loom stock --sold
`;
  const help = { ...HELP, "": HELP[""] + EXITS, stock: HELP.stock + more };
  expect(statesOf(await read(help), GENERAL)).toEqual(GENERAL.map(() => "stated"));
});

const GOALS = [
  [
    "Weave rose.pat, 40 threads across, leaving the edges raw.",
    { "--width": 40, "no-hem": true, PATTERN: "rose.pat" },
    "-w 40 --no-hem rose.pat",
  ],
  ["Weave fern.pat with particular care.", { slow: true, pattern: "fern.pat" }, "--slow fern.pat"],
];

/** An author and a confirmer that give these answers on the general needs. */
function authorSaying(general, budget = 100_000) {
  const replyTo = (role, question, docs) => {
    const data = question.split("\n").at(-1);
    if (question.includes("Write goals")) {
      const goals = GOALS.map(([text, values, rest]) => ({
        ...{ for: "run", text, answer: `loom run ${rest}` },
        values: Object.entries(values).map(([name, value]) => ({ name, value })),
      }));
      return { goals };
    }
    if (question.includes("Try to meet")) {
      const answersTo = (text) =>
        text.includes("rose")
          ? ["loom run rose.pat --no-hem --width=40"]
          : ["loom run --slow fern.pat", "loom run --gentle fern.pat"];
      return { goals: JSON.parse(data).map(({ goal, text }) => ({ goal, answers: answersTo(text) })) };
    }
    if (question.includes("anywhere")) return general(role, docs);
    const unclear = role === "author" ? ["--tight", "--sold"] : ["--tight"];
    return { needs: JSON.parse(data).map((path) => ({ for: path, unclear })) };
  };
  const ask = async (role, { question, docs }) => ({
    reply: JSON.stringify(replyTo(role, question, docs)),
    cut: false,
  });
  return { author: { name: "stand-in", budget }, wanted: [], canAsk: true, ask };
}
const NOTHING = Object.fromEntries([...GENERAL, "reports", "asks"].map((key) => [key, null]));

test("an author's goal alone is asked, unless a second reader meets it in another way", async () => {
  const { tasks, needs } = await read(
    HELP,
    authorSaying(() => NOTHING),
  );
  const authored = tasks.filter(({ kind }) => kind === "request");
  expect(authored.map(({ reference }) => reference)).toEqual(["loom run --width 40 --no-hem rose.pat"]);
  expect(tasks[0]).toBe(authored[0]);
  expect(needs["meanings:command list"]).toMatchObject({ source: "author", lacking: ["--tight"] });
});

test.each([
  [() => NOTHING, ["missing", "missing", "not-applicable", "not-applicable"]],
  [
    () => ({ ...NOTHING, reports: "Show the finished cloths.", asks: "asks before it cuts" }),
    GENERAL.map(() => "missing"),
  ],
  [
    (role) => ({ ...NOTHING, ...(role === "author" && { asks: "asks before it cuts" }) }),
    ["missing", "missing", "not-applicable", "undetermined"],
  ],
])("a need with a condition is missing only where both readings show that it applies (%#)", async (general, states) => {
  expect(statesOf(await read(HELP, authorSaying(general)), GENERAL)).toEqual(states);
});

const exitsOf = async (help, quote) =>
  (await read(help, quote && authorSaying(() => ({ ...NOTHING, "exit-codes": quote })))).needs["exit-codes"].state;

test.each([
  [{ "": HELP[""] + EXITS }, "stated"],
  [{ run: HELP.run + EXITS, list: HELP.list + EXITS }, "stated"],
  [{ run: HELP.run + EXITS }, "undetermined"],
  [
    { "": HELP[""].replace("errors.\n", "errors, and keep the\n               exit codes: 3  the thread broke\n") },
    "undetermined",
  ],
])("exit codes count in general or for most commands, for rules and authors alike (%#)", async (pages, state) => {
  const help = { ...HELP, ...pages };
  expect([await exitsOf(help), await exitsOf(help, "3  the thread broke")]).toEqual([state, state]);
});

const filler = (word, text) =>
  Array.from({ length: 150 }, (_, n) => `  --${word}-${n}  ${text} ${n} of the ${word} frame.\n`).join("");
const long = (text, last = "") => ({
  ...HELP,
  list: HELP.list + filler("upper", text),
  stock: HELP.stock + filler("lower", text) + last,
});

test("help too long for a prompt is searched, so that its needs are settled", async () => {
  const quote = "Never wait for a confirmation";
  const finding = authorSaying((_, docs) => ({ ...NOTHING, "no-prompts": docs.includes(quote) ? quote : null }), 4000);
  expect(statesOf(await read(long("Tighten peg", `  --go  ${quote}.\n`), finding), GENERAL)).toEqual([
    ...["missing", "missing"],
    ...["not-applicable", "stated"],
  ]);
  const { needs } = await read(long("Exit at peg"), finding);
  expect([needs["exit-codes"].state, needs["no-prompts"].state]).toEqual(["undetermined", "not-applicable"]);
});

test("no two details have one answer", async () => {
  const flags = ["warp", "weft", "fringe"].map((word) => `  --${word}-limit SIZE  Cap it.  [default: off]\n`);
  const { tasks } = await read({ ...HELP, run: HELP.run + flags[0] });
  const more = await read({ "": HELP[""], run: HELP.run.replace(/ {2}-w[\s\S]*/, flags.join("")) });
  for (const some of [tasks, more.tasks]) expect(some.filter(({ reference }) => reference === "off")).toHaveLength(1);
});
