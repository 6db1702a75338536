import type { CheckResult } from "../../checks/run.js";
import type { StudyRun } from "../../notebook/run.js";
import type { Cohort, Cohorts } from "../../score/cohort.js";
import type { Bank } from "../../tasks/banks.js";
import type { IndexEntry } from "../formats.js";
import type { AuditPage } from "./audit/page.js";
import type { Highlights } from "./highlights.js";

/** What one workspace's site says. */
export interface Site {
  title: string;
  url: string | undefined;
  /** The snapshot's hash. */
  snapshot: string;
  /** The first surface's, on which the studies ran. */
  cohort: Cohort;
  cohorts: Cohorts;
  /** What must be said beside the results of all surfaces. */
  notices: string[];
  /** Of every surface. */
  entries: IndexEntry[];
  highlights: Highlights;
  studies: StudyRun[];
  audits: AuditPage[];
  checks: CheckResult[];
  banks: Bank[];
}
