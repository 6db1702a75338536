import { deltaScans } from "../../../src/delta/scans/scans.js";
import { scanApis } from "../../../src/pipeline/scan.js";
import { listScans } from "../../../src/records/artifacts.js";
import { questionsOf } from "../../../src/records/task.js";
import { standingTaskSet } from "../../../src/records/task-store.js";
import { withSnapshot } from "../../../src/snapshot/snapshot.js";
import { serveRoutes } from "../../support/site.js";
import { tempWorkspace } from "../../support/workspace.js";

/** A stand-in that knows nothing closed-book, and open-book gives the latest key's answer unless `finds` is false or another. */
export function keyReader(workspace, finds) {
  const ask = ({ question: prompt, docs }) => {
    if (docs === null) return "ANSWER: unknown";
    const questions = listScans(workspace)
      .toReversed()
      .flatMap((scan) => standingTaskSet(workspace, scan).tasks.flatMap(questionsOf));
    const { reference } = questions.find(({ question }) => prompt.includes(`: ${question}\n`));
    const found = finds(reference, docs);
    return `ANSWER: ${found === true ? reference : found || "unknown"}`;
  };
  return { name: "key-reader", ask };
}

/** Scans two versions of a site, each at its own port as a preview would be, and compares them. */
export async function compareVersions(before, after, finds = () => true) {
  const workspace = tempWorkspace();
  const options = { models: [keyReader(workspace, finds)], replicates: 1 };
  for (const routes of [before, after]) {
    const { url } = await serveRoutes(routes);
    await scanApis(workspace, [{ api: "Acme", url: new URL(Object.keys(routes)[0], url).href }], options);
  }
  const { apis } = await withSnapshot(workspace, (snapshot) => deltaScans(snapshot, "Acme-0001", "Acme-0002"));
  return { workspace, delta: apis[0] };
}
