import { statSync } from "node:fs";
import { join } from "node:path";
import { listScans } from "../../src/records/artifacts.js";
import { questionsOf } from "../../src/records/task.js";
import { standingTaskSet } from "../../src/records/task-store.js";
import { labOf, variantsIn } from "../../src/study/experiments/degrade/lab.js";
import { listFolder } from "../../src/util/files.js";

/**
 * A stand-in that knows nothing closed-book, and open-book gives the key's own answer without reading. It looks that up
 * in the variant that `experiment degrade` opened last, or before there is one, in the workspace's latest scan.
 */
export function alwaysRight(workspace) {
  const questions = new Map();
  const openedAt = ({ root }) => statSync(join(root, "doclift.json"), { bigint: true }).mtimeNs;
  const ask = ({ question: prompt, docs }) => {
    if (docs === null) return "ANSWER: unknown";
    const variants = listFolder(join(workspace.root, "experiments/degrade")).flatMap((scan) =>
      variantsIn(labOf(workspace, scan)),
    );
    const current = variants.reduce((a, b) => (openedAt(b) > openedAt(a) ? b : a), variants[0] ?? workspace);
    const key = `${current.root} ${openedAt(current)}`;
    if (!questions.has(key)) {
      questions.set(key, standingTaskSet(current, listScans(current).at(-1)).tasks.flatMap(questionsOf));
    }
    return `ANSWER: ${questions.get(key).find(({ question }) => prompt.includes(`: ${question}\n`)).reference}`;
  };
  return { name: "always-right", ask };
}
