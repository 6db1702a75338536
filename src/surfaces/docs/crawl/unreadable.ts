import { challenged, challengeInBody } from "../net/challenge.js";
import type { Answer } from "../net/client.js";
import type { Markup, PageContent } from "../page/content.js";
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
/** Most languages borrow the word. */
const COOKIE = /cookie|куки|クッキー|쿠키|çerez|eväste|ciastecz|\bkakor\b|\bsüti|informasjonskaps/i;
/** A page with code, or with any of these, is never taken for a notice. */
const OF_AN_API = /`|\b(APIs?|SDKs?|JSON|OAuth|endpoints?|headers?|tokens?|keys?|parameters?|webhooks?|Set-Cookie)\b/i;
const REFUSAL = /\b(40[13]|denied|forbidden|rejected|blocked|unauthori[sz]ed|human|(ro)?bot|captcha)\b/i;
/** A label and then a long run of digits or hex, such as a support number or the visitor's address. */
const INCIDENT = /[:：#][\s*]*(?=(?:[a-f.-]*\d){7})(?!\d{4}-\d\d-\d\d\b|\+?\d{2,4}-\d{3,4}-\d{4}\b)[\da-f.-]{10,}/i;

function isConsentOnly(text: string): boolean {
  if (!/cookie|privacy/i.test(text) || /`|\b(requests?|endpoints?|headers?|tokens?)\b/i.test(text)) return false;
  const sentences = text.replace(/^#.*$/gm, "").split(/(?<=[.!?])\s+|\n+/);
  const others = sentences.filter((sentence) => !CONSENT.test(sentence));
  return others.join("").length < 0.4 * sentences.join("").length;
}

/** Whether all that a page says stands in a box that a button closes. */
function isPromptOnly(prose: string, { prompts }: Markup): boolean {
  const letters = (text: string): string => text.replace(/\P{L}/gu, "");
  const boxed = letters(prompts.join(""));
  const outside = prose.split("\n").filter((line) => !boxed.includes(letters(line)));
  return boxed !== "" && outside.join("").length < 0.4 * prose.length;
}

/** A consent notice in any language: a prompt that names cookies, or paragraphs that each do. */
function isNotice(prose: string, markup: Markup): boolean {
  const others = prose.split("\n").filter((line) => !COOKIE.test(line));
  return COOKIE.test(prose) && (isPromptOnly(prose, markup) || others.join("").length < 0.4 * prose.length);
}

/** A firewall's page is none of the site's: it links to no page there, and gives a refusal or an incident's number. */
function isBlockPage({ title, text, links }: PageContent, url: string): boolean {
  const { origin } = new URL(url);
  const isOwn = links.some(
    (link) => link.url.startsWith(`${origin}/`) && !/^\/(cdn-cgi\/|$)/.test(new URL(link.url).pathname),
  );
  const opening = /^(#.*\s+)*.*/.exec(text.trim())?.[0];
  return !isOwn && (REFUSAL.test(`${title}\n${opening}`) || INCIDENT.test(text));
}

/** The text decides. Mount points and markers only explain, since healthy pages carry them too. */
export function flawOf(content: PageContent, { bytes, url }: Answer): Flaw | undefined {
  const { text, markup } = content;
  const prose = text.replace(/^#.*$/gm, "").trim();
  if (statesContract(text)) return undefined;
  if (markup?.refresh && prose.length < SHORT) return { kind: "moved", reason: `it refreshes to ${markup.refresh}` };
  const vendor = markup && prose.length < 3 * SHORT && !text.includes("`") ? challengeInBody(bytes) : undefined;
  if (vendor) return { kind: "challenge", reason: challenged(vendor) };
  const scripted = markup !== undefined && markup.scriptUrls.length + markup.scripts.length > 0;
  const isPlain = markup !== undefined && prose.length < 4 * SHORT && !OF_AN_API.test(text);
  if (markup && prose.length < SHORT) {
    if (markup.asksPassword && /\b(log|sign) ?(in|on)\b|password/i.test(text))
      return { kind: "login", reason: "it needs a login" };
    if (scripted && (markup.mount || prose === "" || (prose.length < 150 && WAITING.test(prose)))) {
      const mount = markup.mount ? ` (an empty ${markup.mount})` : "";
      return { kind: "shell", reason: `it is a JavaScript shell${mount}, with no docs unless scripts run` };
    }
  }
  if (text.trim() === "") return { kind: "empty", reason: "no docs found: it has no readable text" };
  if (isConsentOnly(text) || (isPlain && isNotice(prose, markup)))
    return { kind: "consent", reason: "no docs found: it holds only cookie and privacy text" };
  if (!isPlain) return undefined;
  if (scripted && markup.hasSlot && isPromptOnly(prose, markup))
    return { kind: "shell", reason: "it is a JavaScript shell behind a prompt, with no docs unless scripts run" };
  return isBlockPage(content, url) ? { kind: "challenge", reason: "a block page was served in its place" } : undefined;
}
