// What reviews and written ground truth both need to amend an account.
import type { Account, CitedForm, Operation, Provenance } from "../records/contract.js";
import type { Citation } from "../records/task.js";

export const byResearcher = (...citations: Citation[]): Provenance => ({
  source: "researcher",
  confirmedBy: "researcher",
  citations,
});

export const withOperations = (account: Account, change: (operation: Operation) => Operation): Account => ({
  ...account,
  operations: account.operations.map(change),
});

/** Changes the forms of REST operations, which alone have servers and credentials. */
export const withForms = (account: Account, change: (form: CitedForm) => CitedForm): Account =>
  withOperations(account, (each) => (each.protocol === "rest" ? { ...each, forms: each.forms.map(change) } : each));
