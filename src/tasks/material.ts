import type { Account } from "../records/contract.js";
import type { Doc } from "../records/corpus.js";
import type { TaskCounts } from "../records/settings.js";
import type { Bank } from "./banks.js";
import type { Purpose } from "./purposes.js";
import type { Candidate } from "./requests/candidates.js";

/** What tasks are built from. */
export interface Material {
  api: string;
  docs: Doc[];
  banks: Bank[];
  counts: TaskCounts;
  account: Account;
  /** Every operation of the account. */
  purposes: Purpose[];
  /** Those that a question can single out. */
  candidates: Candidate[];
}
