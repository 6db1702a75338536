import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe } from "vitest";

const root = resolve(process.env.DOCLIFT_SHARED ?? join(import.meta.dirname, "../../../shared"));
const present = existsSync(join(root, "data"));
if (!present && process.env.CI && process.env.DOCLIFT_SHARED !== "none") {
  throw new Error(`The shared data is not at ${root}. Set DOCLIFT_SHARED to its folder, or to "none" to skip it.`);
}

export const sharedPath = (...parts) => join(root, ...parts);

/** A suite on other people's data, which the project does not hold. Read the data inside tests and hooks only. */
export function describeShared(name, suite) {
  if (present) describe(name, suite);
  else describe.skip(`${name} (skipped: no shared data at ${root})`, suite);
}
