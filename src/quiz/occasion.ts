import type { Asked, Occasion, Role } from "../models/model.js";
import type { Condition } from "../records/cell.js";
import type { Scan } from "../records/scan.js";
import { surfaceOf } from "../records/surface.js";
import type { Question, Task } from "../records/task.js";
import { sha256 } from "../util/hash.js";

export const QUIZ_ROLES: readonly Role[] = ["closed", "open", "masked", "masked-closed"];

export function roleOf({ twinOf }: Task, condition: Condition): Role {
  if (twinOf === undefined) return condition;
  return condition === "open" ? "masked" : "masked-closed";
}

/** What a prompt says of its question, as data. */
export function askedOf(asked: Question): Asked {
  const { question: text, topic, grader, strict } = asked;
  return { text, topic, grader, strict, options: asked.grader === "choice" ? asked.options : undefined };
}

/** What all the occasions of a scan share. `earlier` are the scans whose answers it may reuse. */
export function settingOf(
  scan: Scan & { api: string },
  earlier: readonly Scan[] = [],
): Pick<Occasion, "api" | "surface" | "series"> {
  // An arm's reader must learn neither which arm it is, nor the name that was swapped out.
  if (scan.experiment) return { api: `experiment-${sha256(scan.id).slice(0, 8)}` };
  return { api: scan.api, surface: surfaceOf(scan), series: [scan, ...earlier].find(({ fresh }) => fresh)?.id };
}
