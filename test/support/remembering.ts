import { listScans } from "../../src/records/artifacts.js";
import { questionsOf } from "../../src/records/task.js";
import { standingTaskSet } from "../../src/records/task-store.js";

/**
 * A stand-in that knows the answer to every original task of the workspace's latest scan, and never reads. Shown masked
 * docs, it replies `onTwin(twin, twins)` where that gives anything.
 */
export function remembering(workspace, onTwin = () => undefined) {
  let taskSet;
  const ask = ({ question: prompt, docs }) => {
    taskSet ??= standingTaskSet(workspace, listScans(workspace).at(-1));
    const { tasks, twins, masks } = taskSet;
    const isAsked = ({ question }) => prompt.includes(question);
    const twin = twins.find(isAsked);
    const original = tasks.flatMap(questionsOf).find(isAsked) ?? tasks.find(({ id }) => id === twin.twinOf);
    const isMasked = masks.some(([, mask]) => docs?.includes(mask));
    return (isMasked && onTwin(twin, twins)) || `ANSWER: ${original.reference}`;
  };
  return { name: "remembering", ask };
}
