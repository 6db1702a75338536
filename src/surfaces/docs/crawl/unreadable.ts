import { challenged, challengeInBody } from "../net/challenge.js";
import type { PageContent } from "../page/content.js";
import { statesContract } from "./role.js";

/** Why a page that was served holds nothing to read. */
export interface Flaw {
  kind: "challenge" | "login" | "shell" | "empty" | "consent" | "soft-404" | "moved";
  reason: string;
}

const SHORT = 400;
const WAITING = /\bloading\b|(enable|turn on|requires?|without|needs?) javascript|javascript (is|must)/i;
const CONSENT =
  /cookie|privacy|consent|personal (data|information)|all rights reserved|terms of|\b(accept|reject|decline|preferences)\b|©/i;

function isConsentOnly(text: string): boolean {
  if (!/cookie|privacy/i.test(text) || /\b(requests?|endpoints?|headers?|tokens?)\b/i.test(text)) return false;
  const sentences = text.replace(/^#.*$/gm, "").split(/(?<=[.!?])\s+|\n+/);
  const others = sentences.filter((sentence) => !CONSENT.test(sentence));
  return others.join("").length < 0.4 * sentences.join("").length;
}

/** The text decides. Mount points and markers only explain, since healthy pages carry them too. */
export function flawOf({ text, markup }: PageContent, bytes: Buffer): Flaw | undefined {
  const prose = text.replace(/^#.*$/gm, "").trim();
  if (statesContract(text)) return undefined;
  if (markup?.refresh && prose.length < SHORT) return { kind: "moved", reason: `it refreshes to ${markup.refresh}` };
  const vendor = markup && prose.length < 3 * SHORT && !text.includes("`") ? challengeInBody(bytes) : undefined;
  if (vendor) return { kind: "challenge", reason: challenged(vendor) };
  if (markup && prose.length < SHORT) {
    if (markup.asksPassword && /\b(log|sign) ?(in|on)\b|password/i.test(text))
      return { kind: "login", reason: "it needs a login" };
    const scripted = markup.scriptUrls.length + markup.scripts.length > 0;
    if (scripted && (markup.mount || prose === "" || (prose.length < 150 && WAITING.test(prose)))) {
      const mount = markup.mount ? ` (an empty ${markup.mount})` : "";
      return { kind: "shell", reason: `it is a JavaScript shell${mount}, with no docs unless scripts run` };
    }
  }
  if (text.trim() === "") return { kind: "empty", reason: "no docs found: it has no readable text" };
  return isConsentOnly(text)
    ? { kind: "consent", reason: "no docs found: it holds only cookie and privacy text" }
    : undefined;
}
