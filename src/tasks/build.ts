import { readAccount } from "../contract/read.js";
import type { Account } from "../records/contract.js";
import type { Doc } from "../records/corpus.js";
import { FORMAT } from "../records/format.js";
import { contentId } from "../records/ids.js";
import { makeStamp } from "../records/scan.js";
import { DEFAULT_TASK_COUNTS, type TaskCounts } from "../records/settings.js";
import { surfaceOf } from "../records/surface.js";
import type { Gap, Rejection, Task, TaskSet } from "../records/task.js";
import { compareText } from "../util/hash.js";
import { type Bank, banksFor, shippedBanks, templatesOf } from "./banks.js";
import { taskFault } from "./check.js";
import { twinsOf } from "./masks/twins.js";
import type { Material } from "./material.js";
import type { Holding } from "./review/holding.js";
import { reviewTasks } from "./review/tasks.js";
import { TASK_MAKERS } from "./templates/all.js";
import type { Findings } from "./templates/template.js";
import { corrected } from "./written/corrections.js";
import { writtenTasks } from "./written/entries.js";
import type { TruthFile } from "./written/file.js";

export interface BuildOptions {
  /** By default, the banks that come with doclift. */
  banks?: Bank[];
  /** Ground truth from researchers and models. Files on other APIs are passed over. */
  truth?: TruthFile[];
  counts?: TaskCounts;
  /** What the tasks are built from. By default, what specs and rules find in the docs. */
  account?: Account;
  /** The id of the stored contract that `account` is. */
  contract?: string;
  /** The reviews that `account` was made under. */
  reviews?: Holding;
  /** The URLs that the docs link to and the crawl did not read. Used only where no `account` is given. */
  unread?: string[];
  /** The surface that the docs were fetched from, for the stamp. */
  surface?: string;
}

/** Tasks that passed the check, one for each id, and those that did not. */
class Sieve {
  readonly tasks = new Map<string, Task>();
  readonly rejected: Rejection[] = [];
  readonly gaps: Gap[] = [];
  private readonly docs: Doc[];

  constructor(docs: Doc[]) {
    this.docs = docs;
  }

  /** A researcher's task replaces one from the contract. A model's only fills a silence. */
  private rival({ id, source }: Task): string | undefined {
    const earlier = this.tasks.get(id)?.source;
    if (earlier === "researcher" && source !== "model") return "A researcher's task has this id already.";
    if (source === "researcher") return undefined;
    if (earlier) return "Another task has this id already.";
    const conflicts = this.gaps.some(({ template, cause }) => template === id && cause === "conflict");
    return source === "model" && conflicts ? "The docs conflict on this, which a model cannot settle." : undefined;
  }

  add({ tasks, gaps = [], rejected = [] }: Findings): void {
    this.gaps.push(...gaps);
    this.rejected.push(...rejected);
    for (const task of tasks) {
      const reason = taskFault(this.docs, task) ?? this.rival(task);
      if (reason) this.rejected.push({ id: task.id, source: task.source, reason });
      else this.tasks.set(task.id, task);
    }
  }

  /** A conflict stays listed where a researcher has settled it, since the docs still have it. */
  result(): Pick<TaskSet, "tasks" | "gaps" | "rejected"> {
    const gaps = this.gaps.filter(({ template, cause }) => cause === "conflict" || !this.tasks.has(template));
    return { tasks: [...this.tasks.values()], gaps, rejected: this.rejected };
  }
}

/** Cited tasks from an API's docs. It reads no workspace, and the same docs give the same ids. */
export async function buildTaskSet(api: string, pages: Doc[], options: BuildOptions = {}): Promise<TaskSet> {
  const { truth = [], counts = DEFAULT_TASK_COUNTS, unread = [], surface = "docs" } = options;
  const measured = surfaceOf({ stamp: { surface } });
  const banks = banksFor(options.banks ?? shippedBanks(), measured);
  const { templates, survey } = TASK_MAKERS[measured];
  const docs = pages.toSorted((a, b) => compareText(a.url, b.url));
  const written = writtenTasks({ api, docs, banks }, truth);
  const stated = written.tasks.filter((task) => task.source === "researcher" && !taskFault(docs, task));
  const account = corrected(options.account ?? (await readAccount(api, docs, { unread })), stated);
  const material: Material = { api, docs, banks, counts, account, ...survey(account) };
  const sieve = new Sieve(docs);
  for (const template of templates) {
    const entries = templatesOf(banks, template.kind, template.schema);
    if (entries.length > 0) sieve.add(template.build(material, entries));
  }
  sieve.add(written);
  const built = sieve.result();
  const reviewed = options.reviews ? reviewTasks(account, docs, built, options.reviews) : built;
  const { twins, masks } = twinsOf(account, docs, reviewed.tasks, api);
  const content = {
    api,
    banks: banks.map(({ id, version, hash }) => ({ id, version, hash })),
    ...built,
    ...reviewed,
    operations: account.operations.map(({ method, path, source }) => ({ method, path, source })),
    ...(options.contract !== undefined && { contract: options.contract }),
    twins,
    masks,
  };
  const stamp = { ...makeStamp(surface), banks: Object.fromEntries(banks.map(({ id, version }) => [id, version])) };
  return { format: FORMAT, id: contentId(content, docs), stamp, ...content };
}
