import { listScans } from "../records/artifacts.js";
import type { Corpus, Doc } from "../records/corpus.js";
import { shortId } from "../records/git.js";
import type { Scan } from "../records/scan.js";
import { type Surface, surfaceOf } from "../records/surface.js";
import { questionsOf, type Task } from "../records/task.js";
import { contractOfSet, standingTaskSet } from "../records/task-store.js";
import type { Workspace } from "../records/workspace.js";
import type { SiteMap } from "../surfaces/docs/site-map.js";
import { canonicalJson, compareText, hashOf, sha256 } from "../util/hash.js";

export type ApiScan = Scan & { api: string };

/** An API's scans on one surface, and the number of its next one. */
export interface History {
  /** Newest first. Imports and experiments are not among them. */
  scans: ApiScan[];
  next: number;
}

/** What a name and its folder's name start with alike. */
const initials = (name: string): string =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "")
    .slice(0, 20);

/** What stands before a scan's number. `acme-mcp-0001` would be the docs of an API called acme-mcp. */
export const scanPrefix = (api: string, surface: Surface): string => `${api}-${surface === "docs" ? "" : surface}`;

/** Ids count up for each API and surface, so that machines which scan different ones never choose the same id. */
export function historyOf(workspace: Workspace, api: string, surface: Surface): History {
  const prefix = scanPrefix(api, surface);
  const near = listScans(workspace, (folder) => initials(folder).startsWith(initials(api)));
  const numbers = near
    .filter(({ id }) => id.startsWith(prefix))
    .map(({ id }) => Number(/^\d{4,}$/.exec(shortId(id).slice(prefix.length))?.[0] ?? 0));
  return {
    scans: near
      .filter((scan): scan is ApiScan => scan.kind === "scan" && scan.api === api && surfaceOf(scan) === surface)
      .reverse(),
    next: Math.max(0, ...numbers) + 1,
  };
}

/** The scans whose answers `scan` may reuse: those before it, back to the last one that was made afresh. */
export function reusableBy(scan: Scan, { scans }: History): Scan[] {
  if (scan.fresh) return [];
  const earlier = scans.filter(({ id }) => id !== scan.id);
  const fresh = earlier.findIndex((each) => each.fresh);
  return fresh < 0 ? earlier : earlier.slice(0, fresh + 1);
}

/** The model that read the prose for a scan's tasks, if one did. */
export function authorOfScan(workspace: Workspace, scan: Scan): string | null {
  const taskSet = standingTaskSet(workspace, scan);
  return (taskSet && contractOfSet(workspace, taskSet)?.author) ?? null;
}

/** A loopback server's port changes from run to run, and is no part of the docs. */
function withoutPort(text: string, entry: string | undefined): string {
  const [, host, port] = /^https?:\/\/(localhost|127(?:\.\d+){3}|\[::1\])(:\d+)/.exec(entry ?? "") ?? [];
  return host === undefined ? text : text.replaceAll(`${host}${port}`, host);
}

/** The same for unchanged docs with unchanged discovery. */
export function fingerprintOf(corpus: Corpus, docs: readonly Doc[]): string {
  const { url, status, reason, discovery, stamp } = corpus;
  const pages = docs.map((doc) => `${sha256(withoutPort(doc.text, url))} ${withoutPort(doc.url, url)}`);
  const signals = Object.entries(discovery.signals).map(([name, signal]) => [name, [signal.state, signal.url]]);
  const rest = [url, status, reason, stamp.surface, discovery.score, Object.fromEntries(signals)];
  return hashOf([pages.sort(compareText), withoutPort(canonicalJson(rest), url)]);
}

/** The same for a site whose pages lead to the same places. */
export function hashOfLinks(site: SiteMap, { url, pages }: Corpus): string {
  const lines = pages.map((page) => {
    const links = site.linksOf(page.url).map((link) => [link.url, link.text, site.locate(link.url).kind]);
    return sha256(withoutPort(JSON.stringify([page.url, links]), url));
  });
  return hashOf(lines.sort(compareText));
}

/** The same for tasks that ask and expect the same, wherever their quotes stand. */
export function hashOfTasks(tasks: readonly Task[], entry?: string): string {
  const asked = tasks.map((task) =>
    questionsOf(task).map((question) => ({
      ...question,
      citation: question.citation.quote,
      alsoCited: undefined,
      pair: undefined,
    })),
  );
  return sha256(withoutPort(canonicalJson(asked), entry));
}
