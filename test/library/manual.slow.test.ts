import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../support/workspace.js";

const root = join(import.meta.dirname, "../..");

test("the manual's programs run against the built package", () => {
  const cwd = tempFolder();
  writeFileSync(join(cwd, "package.json"), "{}");
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(root, join(cwd, "node_modules", "doclift"), "junction");
  cpSync(join(root, "example/sites/kilnworks"), join(cwd, "released-docs"), { recursive: true });
  cpSync(join(root, "example/sites/kilnworks-revised"), join(cwd, "new-docs"), { recursive: true });
  const programs = [...readFileSync(join(root, "docs/library.md"), "utf8").matchAll(/^```ts\n(.*?)^```/gms)];
  const [gate, trust, another] = programs.map(([, code]) => {
    writeFileSync(join(cwd, "program.mjs"), code);
    const { status, stdout, stderr } = spawnSync(process.execPath, ["program.mjs"], { cwd, env: {}, encoding: "utf8" });
    expect(status, stderr).toBe(0);
    return stdout;
  });
  expect(gate).toMatch(/^Score: \d.* Fix first: (?!undefined).*\n# Delta/);
  expect(trust).toMatch(/^Verdicts changed: 0\nChecks pass: true\n.* moves by -\d/);
  expect(another).toBeUndefined();
});
