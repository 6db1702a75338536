import { expect, test } from "vitest";
import { judgeLine } from "../../../src/contract/lines/judge.js";
import { judgeLineKey, lineKeyOf } from "../../../src/contract/lines/key.js";
import { writeLine } from "../../../src/contract/lines/write.js";
import { commandGrader } from "../../../src/graders/command.js";
import { grade } from "../../../src/graders/grade.js";
import { helpAccount } from "../../support/help.js";

const flag = (spellings, arity = "none", more = {}) => ({
  name: spellings.at(-1).replace(/^-+/, ""),
  spellings,
  arity,
  ...more,
});
const ABOVE = [
  flag(["-C", "--site"], "one", { inherited: "parent", depth: 0 }),
  flag(["-q", "--quiet"], "none", { inherited: "global" }),
];

function command(words, flags, positionals = [], { complete = true, confirmedBy = "spec", schema = {} } = {}) {
  const path = words.map(([word]) => word).join(" ") || "loom";
  const group = path === "loom" || path === "cloth" || undefined;
  const syntax = {
    program: "loom",
    group,
    words,
    flags,
    positionals,
    complete: { flags: complete, positionals: complete },
  };
  const form = {
    ...{ method: "command", path, access: null, parameters: [], bodyRequired: false },
    ...{ complete: { query: false, body: complete }, syntax, source: "spec", confirmedBy, citations: [] },
    bodies: [{ mediaType: "application/json", schema: { type: "object", ...schema } }],
  };
  return { id: `command ${path}`, protocol: "cli", method: "command", path, forms: [form] };
}

const weave = command(
  [["cloth"], ["weave", "w"]],
  [
    flag(["-f", "--force"]),
    flag(["-w", "--width"], "one"),
    flag(["-t", "--thread"], "one", { repeats: true }),
    flag(["--hem"], "none", { negations: ["--no-hem"] }),
    flag(["--shade"], "optional", { joined: true }),
    flag(["--style"], "one"),
    flag(["--dyes"], "many"),
    flag(["-legacy"]),
    flag(["-h", "--help"]),
    ...ABOVE,
  ],
  [
    { name: "pattern", required: true, many: true },
    { name: "target", required: true, many: false },
  ],
  { schema: { properties: { width: { type: "integer" }, style: { enum: ["twill", "satin"] } } } },
);
const mend = command([["mend"]], [flag(["--patch"], "one"), flag(["--tight"], "unknown")], [], { complete: false });
const sell = command([["sell"]], [flag(["--price"], "one")], [], { schema: { required: ["price"] } });
const account = {
  complete: true,
  operations: [
    command([], [flag(["-C", "--site"], "one"), flag(["-q", "--quiet"])]),
    command([["cloth"]], ABOVE),
    weave,
    mend,
    sell,
    command([["spin"]], [], [], { confirmedBy: null }),
    { id: "command card", protocol: "cli", method: "command", path: "card", forms: [] },
  ],
};

function verdictOf(operation, values, line) {
  const given = Object.entries(values).map(([name, value]) => ({ in: "body", name, value }));
  const expected = { command: operation.path, key: lineKeyOf(account, operation, given) };
  return grade({ grader: "command", expected, strict: true }, `ANSWER: ${line}`);
}

const GOAL = { force: true, width: 40, pattern: "my rose.txt", target: "out" };

test.each([
  "loom cloth weave --force --width 40 'my rose.txt' out",
  'loom cloth weave "my rose.txt" out --width=40 --force',
  "$ loom cloth w -fw40 my\\ rose.txt ./out/",
  "loom cloth weave -fw 40 -- 'my rose.txt' out",
  "loom cloth weave -f -w=40 \\\n  'my rose.txt' \\\n  out",
  "LANG=C DEBUG=1 /opt/bin/loom -q -C north cloth weave -f -w 7 -w 40 'my rose.txt' out",
  "loom cloth -q weave --force=true -w 40 'my rose.txt' out | tee log",
  "loom cloth weave -qf -w 40 'my rose.txt' out > log 2>&1 # weave it",
  "yes | sudo loom cloth weave -f -w 40 -legacy 'my rose.txt' out &> log &",
  "```sh\nloom cloth weave -f --dyes red blue -w 40 'my rose.txt' out\n```",
  "`loom cloth weave -f --shade -w 40 'my rose.txt' out`.",
])("passes %j", (line) => {
  expect(verdictOf(weave, GOAL, line)).toMatchObject({ outcome: "pass" });
});

test.each([
  ["loom cloth weave -w 40 'my rose.txt' out", "does not turn --force on"],
  ["loom cloth weave --force=false -w 40 'my rose.txt' out", "does not turn --force on"],
  ["loom cloth weave -f -w 40 -w 7 'my rose.txt' out", "does not give 40 to --width"],
  ["loom cloth weave -wf 40 'my rose.txt' out", "--width takes a number"],
  ["loom cloth weave -f -w 40 my rose.txt out", "as the argument pattern"],
  ["loom cloth weave -f -w 40 out 'my rose.txt'", "as the argument pattern"],
  ["loom cloth weave -w 40 -- -f 'my rose.txt' out", "does not turn --force on"],
  ["loom cloth weave -f -w 40 'my rose.txt' > out", "needs the argument target"],
  ["loom cloth weave -f -w 40 --fast 'my rose.txt' out", "has no flag --fast"],
  ["loom cloth weave --forc -w 40 'my rose.txt' out", "has no flag --forc"],
  ["loom cloth weave --force=yes -w 40 'my rose.txt' out", "--force takes no value"],
  ["loom cloth weave -f -w 40 'my rose.txt' out --style", "--style needs a value"],
  ["loom cloth weave -f -w 40 --style plain 'my rose.txt' out", 'does not take "plain"'],
  ["loom -f cloth weave -w 40 'my rose.txt' out", "stands before the subcommand"],
  ["loom cloth weave -f -w 40 'my rose.txt' out -h", "does nothing else"],
  ["loom weave -f -w 40 'my rose.txt' out", "another command than loom cloth weave"],
  ["spindle cloth weave -f -w 40 'my rose.txt' out", "does not run loom"],
  ["loom cloth weave -f -w 40 'my rose.txt out", "not one command line"],
  ["loom mend || loom cloth weave -f -w 40 'my rose.txt' out", "not one command line"],
  ["loom cloth weave -f -w 40 'my rose.txt' out\nloom mend", "not one command line"],
])("fails %j", (line, reason) => {
  expect(verdictOf(weave, GOAL, line)).toMatchObject({ outcome: "fail", reason: expect.stringContaining(reason) });
});

test.each([
  [{ hem: false }, "--no-hem", "--no-hem --hem"],
  [{ "no-hem": true }, "--hem --no-hem", "--hem"],
  [{ thread: ["a", "b"] }, "-t b --thread=a", "-t a"],
  [{ thread: ["a", "b"] }, "-t a,b", "-t a -t b -t c"],
  [{ dyes: ["red", "blue"] }, "--dyes blue red -f", "--dyes red -f"],
  [{ shade: "dark" }, "--shade=dark", "--shade dark"],
  [{ "--width": -3 }, "-w -3", "-w 3"],
])("%j is met by %s and not by %s", (values, right, wrong) => {
  const outcomes = [right, wrong].map((flags) => verdictOf(weave, values, `loom cloth weave ${flags} p t`).outcome);
  expect(outcomes).toEqual(["pass", "fail"]);
});

test("an unlisted flag fails only where the list is complete", () => {
  for (const line of ["loom mend --new 3 --patch x", "loom --new mend --tight --patch x", "loom mend --patch=x more"])
    expect(verdictOf(mend, { patch: "x" }, line).outcome).toBe("pass");
  expect(verdictOf(mend, { patch: "x" }, "loom mend --new x").outcome).toBe("fail");
});

test("--help is known though the help does not list it, and meets no goal", () => {
  expect(judgeLine(account, "loom sell --help").outcome).toBe("pass");
  expect(verdictOf(mend, { patch: "x" }, "loom mend --patch x --help").outcome).toBe("fail");
});

test("a quoted word is no redirection", () => {
  for (const patch of ["<5", "&"])
    expect(verdictOf(mend, { patch }, `loom mend --patch '${patch}' <in.txt &`).outcome).toBe("pass");
});

test("a default stands for a value that the line leaves out", () => {
  const { operations, ...rest } = helpAccount({
    "": "Usage: loom [OPTIONS]\n\nOptions:\n  --width N  Threads. [default: 80]\n  --yarn NAME  The yarn.\n",
  });
  const taskOf = (width) => {
    const values = Object.entries({ width, yarn: "silk" }).map(([name, value]) => ({ in: "body", name, value }));
    const key = lineKeyOf({ ...rest, operations }, operations[0], values);
    return { grader: "command", expected: { command: "loom", key }, strict: true };
  };
  const outcomeOf = (width, line) => grade(taskOf(width), `ANSWER: ${line}`).outcome;
  expect(outcomeOf(80, "loom --yarn silk")).toBe("pass");
  expect(outcomeOf(80, "loom --yarn silk --width 7")).toBe("fail");
  expect(outcomeOf(40, "loom --yarn silk")).toBe("fail");
  expect(outcomeOf(80, commandGrader.nearMiss(taskOf(80)))).toBe("fail");
  expect(Object.keys(taskOf(80).expected.key.forms[0].bodies[0].schema.properties)).toEqual(["width"]);
});

const argparse = (usage, names, options = "options:\n  --fast  hurry\n  -c N  copies\n") =>
  helpAccount({
    "": `usage: loom ${usage}\n\npositional arguments:\n${names.map((name) => `  ${name}  a thing\n`).join("")}\n${options}`,
  });
const PAIR = "required arguments:\n  --wool N  balls\n  --silk N  reels\n";

test.each([
  ["[--fast] ...", ["words"], "loom --fast ls -l --all", "pass"],
  ["[--fast] ...", ["words"], "loom --slow ls", "fail"],
  ["[--fast] ...", [], "loom ls", "unknown"],
  ["[--fast] -c N ...", [], "loom -c 1 -c 2", "pass"],
  ["[--fast] script ...", ["script", "words"], "loom a.py -c x", "pass"],
  ["[--fast] script ...", ["script"], "loom a.py b.py --all", "fail"],
  ["[--fast] FRAME COMMAND [ARG...]", [], "loom north sh -c 'echo hi'", "unknown"],
  ["[--fast] FRAME COMMAND [ARG...]", [], "loom north --all sh", "fail"],
  ["[--fast] FRAME COMMAND...", [], "loom north ls --all", "unknown"],
])("with the usage %j and the arguments %j, %j gives %s", (usage, names, line, outcome) => {
  expect(judgeLine(argparse(usage, names), line).outcome).toBe(outcome);
});

test("a flag after the start of a remainder is not the command's", () => {
  const read = argparse("[--fast] script ...", ["script", "words"], "options:\n  --fast  hurry\n  --log [FILE]  log\n");
  const keyOf = (values) => {
    const given = Object.entries(values).map(([name, value]) => ({ in: "body", name, value }));
    return lineKeyOf(read, read.operations[0], given);
  };
  const passes = (values, line = writeLine(keyOf(values))) => judgeLineKey(keyOf(values), line).passed;
  expect(passes({ fast: true, words: ["-x", "y"] }, "loom --fast a.py -x y")).toBe(true);
  expect(passes({ fast: true }, "loom a.py --fast")).toBe(false);
  expect(passes({ log: true, script: "a.py" })).toBe(true);
});

test("a heading does not require both of two alternatives", () => {
  const read = argparse("(--wool N | --silk N)", [], PAIR);
  const key = lineKeyOf(read, read.operations[0], [{ in: "body", name: "wool", value: 3 }]);
  expect(judgeLineKey(key, "loom --wool 3").passed).toBe(true);
});

test("a line of many unlisted flags is still judged", () => {
  expect(verdictOf(mend, { patch: "x" }, `loom mend ${"--new y ".repeat(90)} --patch x`).outcome).toBe("pass");
});

test.each([
  ["loom -C north cloth w -f a b", "pass", "command cloth weave"],
  ["loom cloth weave --help", "pass", "command cloth weave"],
  ["loom sell --price $PRICE", "pass", "command sell"],
  ["loom sell", "fail", "command sell"],
  ["loom sell --price 3 now", "fail", "command sell"],
  ["loom cloth burn", "fail", null],
  ["curl https://loom.example", "fail", null],
  ["loom cloth weave -C north a b", "unknown", "command cloth weave"],
  ["loom mend --new", "unknown", "command mend"],
  ["loom mend --tight", "unknown", "command mend"],
  ["loom spin --fast", "unknown", "command spin"],
  ["loom card --fast wool", "unknown", "command card"],
])("a check of %j gives %s", (line, outcome, operation) => {
  expect(judgeLine(account, line)).toMatchObject({ outcome, operation });
});

test("an unlisted command is unknown where the list may lack some", () => {
  expect(judgeLine({ ...account, complete: false }, "loom burn").outcome).toBe("unknown");
});
