import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { whenDocliftEnds } from "../../models/program.js";
import type { Corpus, Page, Receipt } from "../../records/corpus.js";
import { storeBody, storePage } from "../../records/corpus-store.js";
import { fetchSettingsSchema } from "../../records/fetch-settings.js";
import { parseRecord } from "../../records/format.js";
import { makeStamp } from "../../records/scan.js";
import type { Workspace } from "../../records/workspace.js";
import { groupBy } from "../../util/collections.js";
import { InputError } from "../../util/errors.js";
import { SILENT } from "../../util/progress.js";
import { count } from "../../util/text.js";
import { type Draft, NO_DISCOVERY } from "../store.js";
import { addressOf } from "./address.js";
import { askerOf } from "./ask.js";
import { programOf } from "./help/program.js";
import { type Launch, launchOf } from "./launch.js";
import type { CliOptions, Limits } from "./options.js";
import { type Visit, walk } from "./walk.js";

/** The workspace's limit is made for specs. The longest manuals are a tenth of this. */
const MOST_BYTES = 2_000_000;

function limitsOf({ settings: { fetch } }: Workspace, options: CliOptions): Limits {
  const { maxPages, maxDepth, maxPageBytes, timeoutSeconds, maxSeconds } = options;
  const given = Object.entries({ maxPages, maxDepth, maxPageBytes, timeoutSeconds, maxSeconds });
  const chosen = Object.fromEntries(given.filter(([, value]) => value !== undefined));
  const merged = { ...fetch, maxPageBytes: Math.min(fetch.maxPageBytes, MOST_BYTES), ...chosen };
  return parseRecord(fetchSettingsSchema, merged, "The fetch options");
}

async function visitsOf(launch: Launch, limits: Limits, { progress = SILENT }: CliOptions): Promise<Visit[]> {
  const home = mkdtempSync(join(tmpdir(), "doclift-home-"));
  const remove = (): void => rmSync(home, { recursive: true, force: true, maxRetries: 2 });
  const release = whenDocliftEnds(remove);
  try {
    return await walk(askerOf(launch, home, limits), limits, progress);
  } finally {
    release();
    remove();
  }
}

function receiptOf(visit: Visit, page: Page | undefined): Receipt {
  const { words, outcome } = visit;
  const blank = {
    url: addressOf(words),
    status: null,
    redirects: [],
    type: null,
    bytes: null,
    ms: null,
    body: null,
  };
  if (visit.outcome === "duplicate") return { ...blank, outcome, detail: `the same as ${addressOf(visit.of)}` };
  if (visit.outcome === "not-fetched")
    return { ...blank, outcome, detail: visit.detail, limit: visit.isUnread ? "cut-off" : null };
  if (visit.outcome !== "page") return { ...blank, outcome, detail: visit.detail };
  const detail = visit.exit === 0 ? null : `exited with code ${visit.exit}`;
  return {
    ...blank,
    type: "text/plain",
    bytes: Buffer.byteLength(visit.text),
    body: page?.body ?? null,
    outcome,
    detail,
  };
}

function findingsOf(visits: readonly Visit[], nameOf: (visit: Visit) => string): Corpus["findings"] {
  const failed = visits.flatMap((visit) =>
    visit.outcome === "failed"
      ? { kind: "page-unread", url: addressOf(visit.words), message: `"${nameOf(visit)} --help" ${visit.detail}` }
      : [],
  );
  const barred = visits.flatMap((visit) => (visit.outcome === "not-fetched" && visit.isUnread ? visit.detail : []));
  const spent = [...groupBy(barred, String)].map(([detail, { length }]) => ({
    kind: "budget-spent",
    url: null,
    message: `${count(length, "subcommand was", "subcommands were")} not asked for help: ${detail}.`,
  }));
  return [...failed, ...spent];
}

export async function draftCli(workspace: Workspace, options: CliOptions): Promise<Draft> {
  const { api } = options;
  if (api.trim() === "") throw new InputError("The API's name is empty. Give one with --api NAME.");
  const [launch, limits] = [launchOf(options.program, options.env ?? process.env), limitsOf(workspace, options)];
  const fetchedAt = workspace.now().toISOString();
  const visits = await visitsOf(launch, limits, options);

  const read = visits.filter((visit) => visit.outcome === "page");
  const started = launch.argv.findLast((arg, at) => at === 0 || /[\\/]/.test(arg)) as string;
  const program = (read[0] && programOf(read[0].help)) ?? basename(started);
  const nameOf = ({ words }: Visit): string => [program, ...words].join(" ");
  const findings = findingsOf(visits, nameOf);
  // The list of commands alone would be scored as if it were all that the program offers.
  const hasFailed = read.length <= 1 && visits.some(({ outcome }) => outcome === "failed");
  const pages = new Map<Visit, Page>(
    (hasFailed ? [] : read).map((visit) => {
      const [hash, body] = [storePage(workspace, visit.text), storeBody(workspace, Buffer.from(visit.text))];
      return [
        visit,
        { url: addressOf(visit.words), title: nameOf(visit), kind: "help", role: "reference", hash, body },
      ];
    }),
  );
  return {
    api,
    url: addressOf([]),
    fetchedAt,
    stamp: makeStamp("cli"),
    status: hasFailed ? "fetch-failed" : "ok",
    reason: hasFailed ? (findings[0]?.message ?? null) : null,
    pages: [...pages.values()],
    receipts: visits.map((visit) => receiptOf(visit, pages.get(visit))),
    discovery: NO_DISCOVERY,
    findings: hasFailed ? [] : findings,
  };
}
