import { spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toCsv } from "../../src/util/csv.js";
import { rename } from "../../src/util/rename.js";
import { onlyStudies, readSite, sampleWorkspace } from "../report/sample.js";
import { doclift, docliftJson } from "../support/cli.js";
import { tempFolder } from "../support/workspace.js";

function renaming(platform, codes) {
  const waits = [];
  const refuse = () => {
    if (codes.length > 0) throw Object.assign(new Error("refused"), { code: codes.shift() });
  };
  rename("a", "b", { platform, rename: refuse, wait: (ms) => waits.push(ms) });
  return waits;
}

test("on Windows a rename waits for a file that is held, but not for ever", () => {
  expect(renaming("win32", ["EPERM", "EBUSY", "EACCES"])).toEqual([10, 20, 40]);
  expect(() => renaming("win32", Array(50).fill("EPERM"))).toThrow("If another program has it open");
  expect(() => renaming("win32", ["ENOENT"])).toThrow("refused");
  expect(() => renaming("linux", ["EPERM"])).toThrow("refused");
});

test("control characters reach neither CSV nor JSON", async () => {
  const api = "a\x1b[2J\x9b\x7f\x07b";
  expect(toCsv(["x", "y"], [{ x: api, y: ["\x9b"] }])).toBe('x,y\na�[2J���b,"[""�""]"\n');
  const workspace = sampleWorkspace({ apis: [api], settings: onlyStudies("lift") });
  await docliftJson(workspace.root, ["report"]);
  const { stdout } = await doclift(workspace.root, ["scores", "--json"]);
  const texts = Object.entries({ ...readSite(workspace), stdout }).filter(([path]) => !path.endsWith(".parquet"));
  expect(texts.filter(([, text]) => /[^\P{Cc}\t\r\n]/u.test(text)).map(([path]) => path)).toEqual([]);
  expect(texts.some(([path]) => path.endsWith(".vl.json"))).toBe(true);
  expect(JSON.parse(stdout).apis[0].api).toBe(api);
});

// Root writes whatever a file's mode says, unless it gives that power up.
const POWERLESS = process.getuid?.() === 0 ? ["setpriv", "--bounding-set=-dac_override"] : [];

test.skipIf(process.platform === "win32").each(["no", "a stale"])(
  "a read-only workspace with %s cache can be verified, scored, queried and checked",
  async (cache) => {
    const { root } = sampleWorkspace({ settings: onlyStudies() });
    await docliftJson(root, ["report"]);
    if (cache === "no") rmSync(join(root, ".doclift"), { recursive: true });
    const temporary = tempFolder();
    function run(...args) {
      const [program, ...rest] = [
        ...POWERLESS,
        process.execPath,
        join(import.meta.dirname, "../../dist/scripts/bin.js"),
      ];
      return spawnSync(program, [...rest, "-C", root, ...args], {
        encoding: "utf8",
        env: { PATH: process.env.PATH, TMPDIR: temporary },
      });
    }
    spawnSync("chmod", ["-R", "a-w", root]);
    try {
      expect(run("report")).toMatchObject({ status: 2, stderr: expect.stringContaining("EACCES") });
      expect(run("verify")).toMatchObject({ status: 0, stdout: expect.stringContaining("Verified") });
      expect(run("scores")).toMatchObject({ status: 0, stdout: expect.stringContaining("87.5") });
      expect(run("sql", "SELECT count(*) AS n FROM cells", "--csv")).toMatchObject({ status: 0, stdout: "n\n80\n" });
      expect(run("check")).toMatchObject({ status: 0 });
      expect(readdirSync(temporary)).toEqual([]);
    } finally {
      spawnSync("chmod", ["-R", "u+w", root]);
    }
  },
  120_000,
);
