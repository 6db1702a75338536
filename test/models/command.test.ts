import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { join as commandLine } from "shlex";
import { describe, expect, test, vi } from "vitest";
import { configureModel, defaultSpecs } from "../../src/models/config.js";
import { openModel } from "../../src/models/open.js";
import { settingsSchema } from "../../src/records/settings.js";
import { tempWorkspace } from "../support/workspace.js";

const PROMPT = { system: "Be brief.", docs: "<documentation>\né\n</documentation>", question: "Why?" };
const settings = (given = {}) => settingsSchema.parse(given);
const node = (script, ...args) => `command:agent@${commandLine([process.execPath, "-e", script, ...args])}`;
const open = (spec, own = {}) => openModel(spec, settings({ models: { agent: own } }), {}, { named: true });

/** A zombie that nobody has reaped yet is dead too. */
function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return !/\) Z /.test(existsSync("/proc") ? readFileSync(`/proc/${pid}/stat`, "utf8") : "");
  } catch {
    return false;
  }
}

describe("a command", () => {
  test("gets the prompt on stdin and its arguments as written, in an empty folder that is then removed", async () => {
    const script = `console.log(JSON.stringify([fs.readFileSync(0, "utf8"), process.argv.slice(1), fs.readdirSync("."), process.cwd()]))`;
    const model = await open(`${node(script)} 'a b' $HOME > x@y`);
    const [input, args, files, folder] = JSON.parse((await model.ask(PROMPT)).reply);
    expect([model.name, input]).toEqual(["command:agent", `Be brief.\n\n${PROMPT.docs}\n\nWhy?\n`]);
    expect([args, files, existsSync(folder)]).toEqual([["a b", "$HOME", ">", "x@y"], [], false]);
  });

  test.each([
    ["console.log(5); console.error('No login'); process.exit(3)", "The program exited with code 3: No login"],
    ["setInterval(() => console.log('x'.repeat(1e5)))", "The reply is longer than the limit of 1,000,000 bytes."],
  ])("%s gives nothing to grade, though it reads no input", async (script, error) => {
    const model = await open(node(script));
    expect(await model.ask({ ...PROMPT, docs: "x".repeat(1e6) })).toMatchObject({ reply: "", error });
  });

  test.skipIf(process.platform === "win32").each([
    ["wait", { error: "No reply within the time-out of 1 s." }, 1],
    ["echo done", { reply: "done" }, 60],
  ])("leaves no child behind after %s", async (last, reply, timeoutSeconds) => {
    const file = join(tempWorkspace().root, "pid");
    const line = commandLine(["/bin/sh", "-c", `sleep 60 & echo $! > "$0"; ${last}`, file]);
    expect(await (await open(`command:agent@${line}`, { timeoutSeconds })).ask(PROMPT)).toMatchObject(reply);
    await vi.waitFor(() => expect(isAlive(Number(readFileSync(file, "utf8")))).toBe(false));
  });

  test.each([
    ["command:agent@no-such-program -p", /"no-such-program" is not on the PATH/],
    ["command:agent@./README.md", /is no executable file/],
    ["command:agent", /names no program/],
    ["command:agent@say 'it", /Check its quotes/],
    ["command:../up@ls", /NAME of letters/],
    ["exchange:../up", /NAME of letters/],
  ])("%s is refused", (spec, message) => expect(open(spec)).rejects.toThrow(message));

  test("takes a tier from the settings, which cannot make it run", async () => {
    const given = settings({ tiers: { frontier: ["command:agent@other"], middle: ["exchange:person"] } });
    expect(configureModel(node("1"), given)).toMatchObject({ tier: "frontier", argv: [process.execPath, "-e", "1"] });
    expect(defaultSpecs(given, {})).toEqual(["exchange:person"]);
    await expect(openModel(node("1"), given, {})).rejects.toThrow(/only when the command line names it/);
  });
});

describe("a caller's own model", () => {
  const ask = async (reply, own) => (await open({ name: "agent", ask: reply }, own)).ask(PROMPT);

  test("answers with a text, or with more", async () => {
    expect(await ask(({ question }) => question)).toMatchObject({ reply: "Why?", stop: null });
    const full = { reply: "5", stop: "length", usage: { input: 9, output: 1 } };
    expect(await ask(async () => full)).toMatchObject({ ...full, usage: { ...full.usage, cached: null } });
  });

  test.each([
    [() => Promise.reject(new Error("Out of memory")), /Out of memory/],
    [() => 5, /must return a string/],
    [() => new Promise(() => {}), /time-out/],
  ])("gives nothing to grade where it fails (%#)", async (reply, message) => {
    expect((await ask(reply, { timeoutSeconds: 0.01 })).error).toMatch(message);
  });

  test("has its own tier, and must have a name", () => {
    expect(configureModel({ name: "m", tier: "small", ask() {} }, settings()).tier).toBe("small");
    expect(() => configureModel({ ask() {} }, settings())).toThrow(/with a name/);
    expect(() => configureModel({ name: "m", tier: "huge", ask() {} }, settings())).toThrow(/small, middle/);
  });
});
