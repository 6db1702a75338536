import type { Doc } from "../records/corpus.js";
import type { Task, TaskSet } from "../records/task.js";
import type { Bank } from "./banks.js";

export type Gap = TaskSet["gaps"][number];
export type Rejection = TaskSet["rejected"][number];

/** What tasks are built from. */
export interface Material {
  api: string;
  docs: Doc[];
  banks: Bank[];
  /** The URLs that the docs link to and the crawl did not read. */
  unread: string[];
}

/** Tasks that are yet to be checked, and the templates that gave none. */
export interface Findings {
  tasks: Task[];
  gaps: Gap[];
}
