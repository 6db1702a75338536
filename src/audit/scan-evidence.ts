// The evidence that only doclift's own scans have: citations, passages and fetch receipts.
import { readScan } from "../records/artifacts.js";
import type { Corpus, Receipt } from "../records/corpus.js";
import { readCorpus } from "../records/corpus-store.js";
import { questionsOf, type Task } from "../records/task.js";
import { readTaskSet } from "../records/task-store.js";
import type { Trace } from "../records/trace.js";
import { truthSchema } from "../records/truth.js";
import type { Workspace } from "../records/workspace.js";
import type { Evidence, Exchange } from "./records.js";

const MOST_RECEIPTS = 60;

type ScanEvidence = Pick<Evidence, "exchanges" | "receipts" | "llmsTxt">;

function exchangesOf(task: Task, trace: Trace, corpus: Corpus): Exchange[] {
  return questionsOf(task).map((asked, at) => ({
    question: trace.calls[at]?.question ?? asked.question,
    reference: asked.reference,
    truth: truthSchema.parse(asked),
    citations: [asked.citation, ...(asked.alsoCited ?? [])],
    passages: (trace.calls[at]?.passages ?? []).map((passage) => ({
      ...passage,
      url: corpus.pages.find(({ hash }) => hash === passage.page)?.url,
    })),
    reply: trace.calls[at]?.reply ?? "",
  }));
}

const leadsTo = (receipt: Receipt, url: string | null | undefined): boolean =>
  receipt.url === url || receipt.redirects.at(-1) === url;

/** The entry URL first, and last the many addresses that discovery tries in vain. */
function telling(receipts: readonly Receipt[], entry: string): Receipt[] {
  const rank = ({ url, status }: Receipt): number => (url === entry ? -1 : Number(status === 404));
  return receipts.toSorted((a, b) => rank(a) - rank(b)).slice(0, MOST_RECEIPTS);
}

/** An llms.txt is the declared entry point, so wherever one exists it had a hand in the result. */
function llmsTxtOf({ discovery, receipts }: Corpus): Evidence["llmsTxt"] {
  const signal = discovery.signals.llmsTxt;
  if (signal.state === "absent") return undefined;
  return {
    ...signal,
    body: receipts.find((receipt) => leadsTo(receipt, signal.url) && receipt.body)?.body ?? undefined,
  };
}

/** Reads one scan's files, and gives the evidence for a cell of it; or, with no cell, for its verdict on the docs. */
export function scanEvidence(
  workspace: Workspace,
  id: string,
): (cell?: { task: string; trace: Trace }) => ScanEvidence {
  const scan = readScan(workspace, id);
  if (scan?.api === undefined || scan.corpus === undefined) return () => ({});
  const corpus = readCorpus(workspace, scan.api, scan.corpus);
  const tasks = scan.taskSet === undefined ? [] : readTaskSet(workspace, scan.api, scan.taskSet).tasks;
  const llmsTxt = llmsTxtOf(corpus);
  return (cell) => {
    const task = tasks.find((each) => each.id === cell?.task);
    if (!cell || !task) return { receipts: telling(corpus.receipts, corpus.url), llmsTxt };
    const exchanges = exchangesOf(task, cell.trace, corpus);
    const used = exchanges.flatMap(({ citations, passages }) => [...citations, ...passages]);
    const urls = [corpus.url, llmsTxt?.url, ...used.map(({ url }) => url)];
    const bodies = corpus.pages.filter(({ hash }) => used.some(({ page }) => page === hash)).map(({ body }) => body);
    const receipts = corpus.receipts.filter(
      (receipt) => urls.some((url) => url && leadsTo(receipt, url)) || bodies.includes(receipt.body ?? ""),
    );
    return { exchanges, receipts: telling(receipts, corpus.url), llmsTxt };
  };
}
