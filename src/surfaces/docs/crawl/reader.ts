import type { Page } from "../../../records/corpus.js";
import type { Derived } from "../../../records/derived.js";
import { decode } from "../../../util/decode.js";
import { sha256 } from "../../../util/hash.js";
import { type Answer, type Client, note } from "../net/client.js";
import { Miss } from "../net/miss.js";
import type { Ask } from "../net/requester.js";
import { type PageContent, PageError, PastPageLimit } from "../page/content.js";
import { readResponse } from "../page/read.js";
import { redact } from "../redact.js";
import { roleOf } from "./role.js";
import { type Flaw, flawOf } from "./unreadable.js";

/** What the last fetch made of each response. */
export type Contents = Derived<PageContent | undefined>;

/** An answer, read. */
export interface Visit {
  answer: Answer;
  /** Absent where there was no body, or it is no document. */
  content?: PageContent;
  role?: Page["role"];
  flaw?: Flaw;
  /** Why the body could not be read. */
  error?: string;
  /** The files that a spec refers to, by the address that it gives. */
  parts?: Map<string, Answer>;
  /** Those that a fault or a limit kept back. */
  lostParts?: Answer[];
}

export type Readable = Visit & Required<Pick<Visit, "content" | "role">>;

export function isReadable(visit: Visit): visit is Readable {
  return visit.content !== undefined && visit.flaw === undefined;
}

/** Why a visit gave no page. */
export function faultOf({ answer, flaw, error }: Visit): string {
  return answer.miss?.message ?? flaw?.reason ?? error ?? `it is no document (${answer.receipt.type ?? "no type"})`;
}

export const textOf = (answer: Answer): string => decode(answer.bytes, answer.receipt.type);

export const NOT_FOUND =
  /\b404\b|not found|(does ?n[o']t|no longer) exists?|no such|(could|can) ?n[o']t (be )?f(ou|i)nd/i;
const INVENTED = "doclift-no-such-page";

/** A text less what an error page varies: an echo of the path, ids and times. */
function withoutEcho({ answer, content }: Visit): string {
  const { pathname } = new URL(answer.receipt.url);
  const name = pathname.split("/").findLast(Boolean) ?? "";
  const echoes = [encodeURIComponent(pathname), pathname.slice(1), name, name.replace(/\.\w+$/, "")].filter(Boolean);
  const pattern = echoes.map((echo) => echo.replace(/\W/g, "\\$&")).join("|");
  const text = (content?.text ?? textOf(answer)).replace(new RegExp(`(?<!\\w)(${pattern})(?!\\w)`, "g"), "");
  return text.replace(/\b[a-f\d-]{8,64}\b|[^\p{L}]/gu, "");
}

/** Turns URLs into visits, each once. */
export class Reader {
  readonly client: Client;
  readonly #contents: Contents;
  readonly #visits = new Map<Answer, Visit>();
  readonly #controls = new Map<string, string>();

  constructor(client: Client, contents: Contents) {
    this.client = client;
    this.#contents = contents;
  }

  async visit(url: string, ask?: Ask): Promise<Visit> {
    return this.read(await this.client.get(url, ask));
  }

  read(answer: Answer): Visit {
    const visit = this.#visits.get(answer) ?? readAnswer(answer, this.#contents);
    this.#visits.set(answer, visit);
    return visit;
  }

  /** What the site answers for an invented sibling of `url`. One is asked per origin and `kind`. */
  async control(url: string, kind = /\.(txt|md|json)$/i.exec(new URL(url).pathname)?.[0] ?? ""): Promise<Visit> {
    const key = `${new URL(url).origin} ${kind}`;
    const invented = this.#controls.get(key) ?? new URL(INVENTED + kind, url).href;
    this.#controls.set(key, invented);
    const control = await this.visit(invented);
    note(control.answer, "control", "an invented path, to learn how the site says that nothing is there");
    return control;
  }

  /** Whether a 200 is only what the site answers for any path. */
  async isCatchAll(visit: Visit): Promise<boolean> {
    const control = await this.control(visit.answer.receipt.url);
    if (control.answer.miss) return false;
    const title = control.content?.title ?? "";
    // An error page may suggest other pages for each path.
    if (NOT_FOUND.test(title) && title === visit.content?.title) return true;
    return control.answer.bytes.equals(visit.answer.bytes) || withoutEcho(control) === withoutEcho(visit);
  }
}

function contentOf({ bytes, receipt: { type }, url }: Answer, contents: Contents): PageContent | undefined {
  // A page's links may repeat a secret of its address, which no file may hold.
  if (redact(url) !== url) return readResponse({ bytes, type, url });
  const { earlier, keep } = contents.at([sha256(bytes), type, url]);
  return earlier ?? keep(readResponse({ bytes, type, url }));
}

function readAnswer(answer: Answer, contents: Contents): Visit {
  if (answer.miss) return { answer };
  try {
    const content = contentOf(answer, contents);
    if (!content) {
      note(answer, "not-docs", faultOf({ answer }));
      return { answer };
    }
    const flaw = flawOf(content, answer);
    if (flaw) note(answer, flaw.kind, flaw.reason);
    if (flaw?.kind === "challenge" || flaw?.kind === "login") {
      answer.miss = new Miss(flaw.kind === "login" ? "denied" : "challenge", flaw.reason);
      return { answer };
    }
    return { answer, content, flaw, role: roleOf(answer.url, content) };
  } catch (error) {
    if (!(error instanceof PageError)) throw error;
    note(answer, "unreadable", error.message);
    answer.receipt.limit = error instanceof PastPageLimit ? "cut-off" : null;
    return { answer, error: error.message };
  }
}

export function markSoft404(visit: Visit): void {
  visit.flaw = { kind: "soft-404", reason: "the site answers any path with this page" };
  note(visit.answer, visit.flaw.kind, visit.flaw.reason);
}

/** A fault that may be ours, or may pass: the docs must not be graded on it. */
export function mayBeOurs({ answer: { miss }, error }: Visit): boolean {
  return error !== undefined || (miss !== undefined && !miss.isDead && !miss.isBlock);
}
