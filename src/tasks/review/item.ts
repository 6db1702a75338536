import type { Value } from "../../records/form.js";
import type { RequiredInput } from "../../records/review.js";
import type { Citation, Task } from "../../records/task.js";
import type { Truth } from "../../records/truth.js";

/** One thing to review: a task, a server, a way to authenticate, or a part that gave no task. */
export interface KeyItem {
  key: string;
  kind: Task["kind"] | "server" | "way";
  confirmed: boolean;
  /** An unconfirmed part gives no task where an author ran. */
  gaveNoTask: boolean;
  question: string;
  /** Every accepted alternative, under a label such as "Servers". */
  accepted: [label: string, lines: string[]][];
  citations: Citation[];
  parts: string[];
  seen: string;
  /** What a correction of its values must fit. */
  truth?: Truth;
  /** What a correction of a request starts from. */
  request?: { required: RequiredInput[]; values: Value[]; isCall?: true };
}
