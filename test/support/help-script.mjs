// A program that a test scripts: for each list of words, what it prints and how it ends. It logs every start.
import { spawn } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync } from "node:fs";

const [file, ...args] = process.argv.slice(2);
const { pages, log } = JSON.parse(readFileSync(file, "utf8"));
const written = pages[args.slice(0, -1).join(" ")] ?? pages["*"];
const { out = "", err = "", code = 0, fate } = typeof written === "string" ? { out: written } : written;
const idle = ["-e", "setInterval(() => {}, 1000)"];
const pids = [process.pid, ...(fate ? [spawn(process.execPath, idle, { stdio: "ignore" }).pid] : [])];
const start = { args, pids, env: process.env, files: readdirSync("."), input: readFileSync(0, "utf8") };
appendFileSync(log, `${JSON.stringify(start)}\n`);

const places = { HOME: process.env.HOME, CWD: process.cwd(), SELF: process.argv[1], WORDS: args.join(" ") };
process.stdout.write(out.replace(/%(\w+)%/g, (_, name) => places[name]));
process.stderr.write(err);
process.exitCode = code;
if (fate === "crash") process.kill(process.pid, "SIGKILL");
if (fate === "flood" || fate === "flood-errors")
  setInterval(() => process[fate === "flood" ? "stdout" : "stderr"].write("x".repeat(1 << 16)), 1);
