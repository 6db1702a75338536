import type { Page, Receipt } from "../../records/corpus.js";
import { listCorpora, storeBody, storePage } from "../../records/corpus-store.js";
import { Derived } from "../../records/derived.js";
import { MOST_LEFT_OF_A_REASON } from "../../records/receipt-limit.js";
import { makeStamp } from "../../records/scan.js";
import type { Workspace } from "../../records/workspace.js";
import { groupBy } from "../../util/collections.js";
import { compareText } from "../../util/hash.js";
import type { Draft } from "../store.js";
import type { Crawl } from "./crawl/crawl.js";
import { type Contents, type Readable, Reader } from "./crawl/reader.js";
import { discoveryScore } from "./discovery/score.js";
import { folderFindings, unlistedFindings } from "./findings.js";
import { type Answer, Client } from "./net/client.js";
import type { Company } from "./net/host.js";
import { Network } from "./net/network.js";
import { Requester } from "./net/requester.js";
import { Rescan } from "./net/rescan.js";
import type { FetchOptions } from "./options.js";
import { outcomeOf } from "./outcome.js";
import { makePlan, type Plan } from "./plan.js";
import { redactAll } from "./redact.js";
import { surveySite } from "./survey.js";

/** A rescan looks this far back for validators, so that one failed fetch does not lose them. */
const EARLIER_FETCHES = 3;

function storedPage(workspace: Workspace, { answer, content, role, parts }: Readable): Page {
  const title = content.title || (new URL(answer.url).pathname.split("/").findLast(Boolean) ?? answer.url);
  const [hash, body] = [storePage(workspace, content.text), storeBody(workspace, answer.bytes)];
  const files = [...(parts ?? [])].map(([url, { bytes }]) => ({ url, body: storeBody(workspace, bytes) }));
  return { url: answer.url, title, kind: content.kind, role, hash, body, ...(files.length > 0 && { files }) };
}

/** The URLs that were asked for, sorted so that timing leaves no trace, and then those that were not. */
function receiptsOf(workspace: Workspace, answers: Answer[], crawl: Crawl): Receipt[] {
  const tried = answers.map(({ receipt, bytes, miss }) => ({
    ...receipt,
    body: miss ? null : storeBody(workspace, bytes),
  }));
  const blank = { status: null, redirects: [], type: null, bytes: null, ms: null, body: null };
  const unfetched = [...groupBy(crawl.left, ({ reason }) => reason).values()].flatMap((some) =>
    some.slice(0, MOST_LEFT_OF_A_REASON),
  );
  return [
    ...tried.sort((a, b) => compareText(a.url, b.url)),
    ...unfetched.map(({ url, reason, hint, limit }) => ({
      url,
      ...blank,
      outcome: "not-fetched",
      detail: reason,
      limit,
      ...(hint && { hint }),
    })),
  ];
}

async function readSite(
  workspace: Workspace,
  plan: Plan,
  network: Network,
  company: Company,
): Promise<Omit<Draft, "api">> {
  const fetchedAt = workspace.now().toISOString();
  const rescan = new Rescan(workspace, listCorpora(workspace, plan.api).slice(-EARLIER_FETCHES));
  const client = new Client(plan, new Requester(plan, network, rescan, company));
  const contents: Contents = new Derived(workspace, plan.api, "pages");
  const survey = await surveySite(plan, new Reader(client, contents), await network.isLocalScan());
  contents.save();
  const { status, reason, pages, findings } = outcomeOf(survey, plan);
  const score = discoveryScore(survey.signals, workspace.settings.instrument.discoveryWeights);
  const rewrites = plan.publishedOrigins.map((origin) => [origin, new URL(plan.rewrite(`${origin}/`)).origin]);
  return redactAll({
    url: plan.entry.href,
    fetchedAt,
    stamp: makeStamp("plain-fetch"),
    status,
    reason,
    ...(rewrites.length > 0 && { rewrites: Object.fromEntries(rewrites) }),
    pages: pages.map((page) => storedPage(workspace, page)),
    receipts: receiptsOf(workspace, client.answers, survey.crawl),
    discovery: { score, signals: survey.signals },
    findings: [...folderFindings(plan), ...findings, ...unlistedFindings(survey.crawl)],
  });
}

export async function draftCorpus(
  workspace: Workspace,
  options: FetchOptions,
  company: Company = { paces: new Map() },
): Promise<Draft> {
  company.signal?.throwIfAborted();
  const plan = makePlan(workspace, options);
  const { entry, settings } = plan;
  const network = new Network({
    entry,
    isFolder: plan.folder !== undefined,
    allowHosts: settings.allowHosts,
    env: options.env ?? process.env,
    resolve: options.resolve,
  });
  const hangUp = (): Promise<void> => network.close();
  company.signal?.addEventListener("abort", hangUp);
  try {
    return { api: plan.api, ...(await readSite(workspace, plan, network, company)) };
  } finally {
    company.signal?.removeEventListener("abort", hangUp);
    await network.close();
  }
}
