import { slug } from "../records/ids.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import { count } from "../util/text.js";

const ALTERED = "SELECT file FROM stored_imports WHERE NOT intact ORDER BY file";

const REPEATED = "SELECT scan, count(*) AS cells FROM stored_repeats WHERE copies > 1 GROUP BY scan ORDER BY scan";

/** Notices of what a cut-off copy or a careless merge did to these scans' files. The scores alone would look sound. */
export async function damageNotices(snapshot: Snapshot, scans: readonly string[]): Promise<string[]> {
  const folders = new Set(scans.map(slug));
  const altered = await snapshot.query<{ file: string }>(ALTERED);
  const repeated = await snapshot.query<{ scan: string; cells: number }>(REPEATED);
  return [
    ...altered
      .filter(({ file }) => folders.has(file.split("/")[1] ?? ""))
      .map(
        ({ file }) =>
          `Damaged data: ${file} has changed since it was imported. Restore it, or delete it and import again.`,
      ),
    ...repeated
      .filter(({ scan }) => scans.includes(scan))
      .map(
        ({ scan, cells }) =>
          `Damaged data: the scan "${scan}" holds ${count(cells, "cell")} more than once, and copies that disagree count as invalid. "doclift check" lists them.`,
      ),
  ];
}
