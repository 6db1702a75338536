import type { Receipt } from "../../../records/corpus.js";
import { isPastALimit } from "../../../records/receipt-limit.js";

export type MissKind =
  | "not-found"
  | "denied"
  | "challenge"
  | "robots"
  | "redirect-loop"
  | "over-limit"
  | "failed"
  | "refused"
  | "not-fetched";

/** Why a URL gave no body. The kind and the message go on its receipt. */
export class Miss extends Error {
  readonly kind: MissKind;

  constructor(kind: MissKind, message: string) {
    super(message);
    this.kind = kind;
  }

  /** The site keeps a plain fetch out. */
  get isBlock(): boolean {
    return this.kind === "denied" || this.kind === "challenge" || this.kind === "robots";
  }

  /** Nothing is there. Any other miss leaves open what the URL holds. */
  get isDead(): boolean {
    return this.kind === "not-found" || this.kind === "redirect-loop";
  }
}

export class Timeout extends Miss {
  constructor(seconds: number) {
    super("failed", `timed out after ${seconds} s`);
  }
}

/** Stored receipts are told by these very words. */
export const LEAVES_FOLDER = "a symbolic link leads out of the folder";

/** A fault or a limit of ours kept it out. A dead link, a block and a spec that does not parse are the site's own. */
export function isLost(receipt: Receipt): boolean {
  const { outcome, detail } = receipt;
  if (outcome === "unreadable") return isPastALimit(receipt);
  return detail === LEAVES_FOLDER || outcome === "failed" || outcome === "over-limit";
}
