import { readAccount } from "../../src/contract/read.js";
import { buildTaskSet } from "../../src/tasks/build.js";
import { specPage } from "./operations/pages.js";

export const SERVED = { servers: [{ url: "https://api.acme.test/v2" }] };

export const goalOf = ({ question }) => /goal: (.*) Include any/.exec(question)[1];

export const query = (name, schema, more = {}) => ({ name, in: "query", schema, ...more });

export const body = (properties, required = []) => ({
  required: true,
  content: { "application/json": { schema: { type: "object", properties, required } } },
});

/** The tasks of a spec, whose account `edit` may change first. */
export async function specTasks(paths, { fields = {}, edit = (account) => account, ...options } = {}) {
  const docs = [specPage(paths, { ...SERVED, ...fields })];
  const account = edit(await readAccount("Acme", docs));
  const set = await buildTaskSet("Acme", docs, { account, ...options });
  const ofKind = (wanted) => set.tasks.filter(({ kind }) => kind === wanted);
  return { ...set, account, requests: ofKind("request"), details: ofKind("detail"), traps: ofKind("trap") };
}

/** An edit that gives the account an author, and changes each operation. */
export const authored =
  (change = (operation) => operation) =>
  (account) => ({ ...account, author: "stand-in", operations: account.operations.map(change) });
