import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Emit } from "./site.js";

/**
 * Fills a hidden sibling of `folder` and then renames it into place, so that `folder` is never half-written. Whatever
 * the old folder held under another name, such as `CNAME` or `.git`, is kept unless it is `owned`. The caller holds a lock.
 */
export async function replaceFolder<T>(
  target: string,
  owned: () => string[],
  fill: (emit: Emit) => Promise<T>,
): Promise<T> {
  const folder = fs.existsSync(target) ? fs.realpathSync(target) : target;
  const sibling = (suffix: string): string => join(dirname(folder), `.${basename(folder)}.${suffix}`);
  const [fresh, old] = [sibling("new"), sibling("old")];
  const remove = (path: string): void => fs.rmSync(path, { recursive: true, force: true });
  // A build that was killed between its two renames left the last site aside.
  if (fs.existsSync(old) && !fs.existsSync(folder)) fs.renameSync(old, folder);
  remove(fresh);
  remove(old);
  try {
    const made = new Set<string>();
    const result = await fill((path, content) => {
      const file = join(fresh, path);
      if (!made.has(dirname(file))) fs.mkdirSync(dirname(file), { recursive: true });
      made.add(dirname(file));
      fs.writeFileSync(file, content, { flag: "wx" });
    });
    if (fs.existsSync(folder)) {
      const ours = owned();
      const kept = fs.readdirSync(folder).filter((name) => !ours.includes(name) && !fs.existsSync(join(fresh, name)));
      for (const name of kept)
        fs.cpSync(join(folder, name), join(fresh, name), { recursive: true, verbatimSymlinks: true });
      fs.renameSync(folder, old);
    }
    fs.renameSync(fresh, folder);
    remove(old);
    return result;
  } finally {
    remove(fresh);
  }
}
