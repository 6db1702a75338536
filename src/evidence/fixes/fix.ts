import type { SignalName } from "../../records/corpus.js";
import type { Contradiction, Need, NeedName } from "../../records/needs.js";
import type { Citation } from "../../records/task.js";

/** One change to the docs, and what it would gain. */
export interface Fix {
  /** The same in every scan that calls for it: `need:auth`, `conflict:inputs`, `signal:llmsTxt`, `operation:…`. */
  id: string;
  /** The need or discovery signal that it meets; `clarity` or `navigation` where readers failed on something else, or `reachable`. */
  need: NeedName | SignalName | "clarity" | "navigation" | "reachable";
  title: string;
  /** The gain in score if this alone is done. Null where there is no score to gain on. */
  points: number | null;
  /** The points take it that the reader then passes `tasks`, so they are the most that it can gain. */
  atMost: boolean;
  /** The URL to change or to publish, where one suggests itself. */
  page: string | null;
  /** What is wrong today, and what to write. */
  why: string;
  write: string;
  /** The operations that it concerns, the ids of the needs that it meets, and the failed tasks that it explains. */
  operations: string[];
  needs: string[];
  tasks: string[];
  /** The passages that readers missed. */
  quotes: Pick<Citation, "url" | "quote">[];
  contradictions: Contradiction[];
}

/** A fix before it is scored. */
export interface Change extends Pick<Fix, "id" | "need" | "title" | "page" | "why" | "write"> {
  /** The needs as they would then stand. */
  mended?: Need[];
  signal?: SignalName;
  operations?: string[];
  tasks?: string[];
  quotes?: Fix["quotes"];
  contradictions?: Contradiction[];
}
