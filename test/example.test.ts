import { execFile } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { tempFolder } from "./support/workspace.js";

const root = join(import.meta.dirname, "..");

function copyOfExample() {
  const folder = tempFolder();
  for (const name of ["doclift.json", "corpus", "artifacts", "audits"]) {
    cpSync(join(root, name), join(folder, name), { recursive: true });
  }
  return folder;
}

test("npm start publishes the recorded run, and the simulation apart from it and labelled", async () => {
  const folder = copyOfExample();
  const { stdout } = await promisify(execFile)(process.execPath, [join(root, "dist/scripts/example/start.js"), folder]);
  expect(stdout).toContain(join(folder, "reports", "index.html"));

  const read = (...parts) => readFileSync(join(folder, "reports", ...parts), "utf8");
  expect(JSON.parse(read("api", "index.json")).apis).toHaveLength(12);
  expect(read("audits", "example.html")).toContain("model-labelled");
  const simulated = readdirSync(join(folder, "reports", "simulated"), { recursive: true }).filter((f) =>
    f.endsWith(".html"),
  );
  expect(simulated.length).toBeGreaterThan(196);
  expect(simulated.filter((page) => !read("simulated", page).includes("Simulated data"))).toEqual([]);
});
