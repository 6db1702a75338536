// Preloaded into a doclift process. At its Nth change to the disk, the process dies or the disk fills up.
const fs = require("node:fs");
const { Worker } = require("node:worker_threads");

const { kind, at, delayMs } = JSON.parse(process.env.DOCLIFT_TEST_FAULT);
const writeFile = fs.writeFileSync;
const CHANGES = ["writeFileSync", "renameSync", "rmSync", "mkdirSync", "copyFileSync", "fsyncSync"];
const NEEDS_SPACE = ["writeFileSync", "copyFileSync"];
let changes = 0;
let nested = false;

function strike(name, [file, data]) {
  // A thread of its own can strike between changes too, such as inside DuckDB.
  if (kind === "kill-later") {
    if (changes === at)
      new Worker(`setTimeout(() => process.kill(${process.pid}, "SIGKILL"), ${delayMs})`, { eval: true }).unref();
    return;
  }
  if (name === "writeFileSync" && changes === at) writeFile(file, Buffer.from(data).subarray(0, data.length >> 1));
  if (kind === "kill") process.kill(process.pid, "SIGKILL");
  if (NEEDS_SPACE.includes(name) && data.length > 0) {
    throw Object.assign(new Error("ENOSPC: no space left on device, write"), { code: "ENOSPC" });
  }
}

for (const name of CHANGES) {
  const original = fs[name];
  fs[name] = (...args) => {
    if (nested) return original(...args);
    nested = true;
    try {
      if (++changes >= at) strike(name, args);
      return original(...args);
    } finally {
      nested = false;
    }
  };
}
require("node:module").syncBuiltinESMExports();
process.on("exit", () => fs.writeSync(2, `\nchanges: ${changes}\n`));
