import type { Doc } from "../../records/corpus.js";
import type { Task } from "../../records/task.js";
import { sha256 } from "../../util/hash.js";

export const EXPERIMENTS = ["rename", "remove"] as const;
export type ExperimentName = (typeof EXPERIMENTS)[number];

export const ARMS = ["control", "treated"] as const;
export type Arm = (typeof ARMS)[number];

/** What one arm of an experiment shows, and the tasks that it asks on those docs. */
export interface Material {
  docs: Doc[];
  tasks: Task[];
  /** Mentions of the brand replaced in the docs, or characters deleted from them. */
  changed: number;
}

export function withText(doc: Doc, text: string): Doc {
  return { ...doc, text, hash: sha256(text) };
}
