import { unescape as decodePercents } from "node:querystring";
import { type FetchSettings, fetchSettingsSchema } from "../../records/fetch-settings.js";
import { parseRecord } from "../../records/format.js";
import type { Workspace } from "../../records/workspace.js";
import { InputError } from "../../util/errors.js";
import { type Progress, SILENT } from "../../util/progress.js";
import { Folder } from "./folder/folder.js";
import { FOLDER_ORIGIN, localPath } from "./folder/path.js";
import type { FetchOptions } from "./options.js";
import { resolveLink } from "./page/content.js";
import { redact } from "./redact.js";

/** The options of one fetch, checked and with their defaults. */
export interface Plan extends Pick<FetchOptions, "api" | "ignoreLlmsTxt" | "sleep"> {
  entry: URL;
  /** Answers for the entry's origin, where the docs are files on this machine. */
  folder?: Folder;
  /** From the user name and password in the entry URL. */
  authorization?: string;
  settings: FetchSettings;
  /** The origins that `rewrite` replaces. */
  publishedOrigins: string[];
  rewrite(url: string): string;
  mcpNamespaces: string[];
  progress: Progress;
  now(): Date;
}

function parseUrl(text: string, what: string, kinds = "an http or https URL"): URL {
  const url = URL.parse(text.trim());
  if (url && /^https?:$/.test(url.protocol)) return url;
  const guess = /^[\w-]+(\.[\w-]+)*(:\d+)?(\/|$)/.test(text) && /[.:]/.test(text.split("/")[0] ?? "");
  const scheme = /^(localhost|127\.)/.test(text) ? "http" : "https";
  const advice = guess ? `Did you mean ${scheme}://${text}?` : "Give one such as https://docs.example.com/.";
  throw new InputError(redact(`${what} "${text}" is not ${kinds}. ${advice}`));
}

function parseRewrites(rules: string[], entry: URL): Map<string, string> {
  return new Map(
    rules.map((rule) => {
      const [from = "", to = entry.origin] = rule.split("=");
      const [source, target] = [from, to].map((text) => parseUrl(text, "The origin to rewrite")) as [URL, URL];
      if (source.pathname !== "/" || target.pathname !== "/") {
        throw new InputError(`--rewrite-origin takes origins without a path. Give ${source.origin}=${target.origin}.`);
      }
      return [source.origin, target.origin];
    }),
  );
}

function basicAuthorization({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined;
  return `Basic ${Buffer.from(decodePercents(`${username}:${password}`)).toString("base64")}`;
}

export function makePlan(workspace: Workspace, options: FetchOptions): Plan {
  const path = localPath(options.url);
  const given = path
    ? new URL(FOLDER_ORIGIN)
    : parseUrl(options.url, "The docs URL", "an http or https URL, nor a folder or file");
  if (!path && given.origin === FOLDER_ORIGIN) {
    throw new InputError(`${FOLDER_ORIGIN} stands for docs that were read from a folder. Give that folder's path.`);
  }
  if (options.api.trim() === "") throw new InputError("The API's name is empty. Give one with --api NAME.");
  const overrides = Object.entries(options).filter(
    ([key, value]) => key in fetchSettingsSchema.shape && value !== undefined,
  );
  const allowHosts = [...workspace.settings.fetch.allowHosts, ...(options.allowHosts ?? [])];
  const merged = { ...workspace.settings.fetch, ...Object.fromEntries(overrides), allowHosts };
  const rewrites = parseRewrites(options.rewriteOrigin ?? [], given);
  const rewrite = (url: string): string => {
    const { origin } = new URL(url);
    return (rewrites.get(origin) ?? origin) + url.slice(origin.length);
  };
  const folder = path ? new Folder(path, workspace.root, [...rewrites.keys()]) : undefined;
  return {
    api: options.api,
    ignoreLlmsTxt: options.ignoreLlmsTxt,
    sleep: options.sleep,
    entry: folder?.entry ?? new URL(rewrite(resolveLink(given.href) ?? given.href)),
    folder,
    authorization: basicAuthorization(given),
    settings: parseRecord(fetchSettingsSchema, merged, "The fetch options"),
    publishedOrigins: [...rewrites.keys()],
    rewrite,
    mcpNamespaces: options.mcpNamespaces ?? [],
    progress: options.progress ?? SILENT,
    now: workspace.now,
  };
}
