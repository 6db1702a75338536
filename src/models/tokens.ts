import type { Prices } from "../records/quiz-settings.js";
import { memoized, sumBy } from "../util/collections.js";
import { type Prompt, promptLength, type Reply, type Usage } from "./model.js";

/** Docs hold much code, which takes more tokens than prose. Bytes, not characters, allow for other scripts. */
const BYTES_PER_TOKEN = { usual: 3.5, most: 2.5 };
export type Caution = keyof typeof BYTES_PER_TOKEN;
const [UNSEEN, SPACE, DIGIT] = [0, 1, 2];
/** Each code point's kind, once it has been met: a space, a digit, a letter or a sign. */
const KINDS = new Uint8Array(0x110000);
const kindOf = (point: number): number =>
  1 + [/\s/, /\p{N}/u, /\p{L}/u, /./su].findIndex((kind) => kind.test(String.fromCodePoint(point)));
const CUT_BELOW = 0.6;

export const tokensIn = (bytes: number, caution: Caution): number => Math.ceil(bytes / BYTES_PER_TOKEN[caution]);

export function estimateTokens({ system, docs, question }: Prompt, caution: Caution): number {
  const bytes = sumBy([system, docs ?? "", question], (text) => Buffer.byteLength(text));
  return tokensIn(bytes, caution);
}

/** Every call to a server is counted, and one pattern for it cost half as much as the call. */
function piecesIn(text: string): number {
  let [pieces, last, run] = [0, SPACE, 0];
  for (let at = 0; at < text.length; at++) {
    const point = text.codePointAt(at) as number;
    if (point > 0xffff) at++;
    if (KINDS[point] === UNSEEN) KINDS[point] = kindOf(point);
    const kind = KINDS[point] as number;
    run = kind === last ? run + 1 : 0;
    if (kind === DIGIT ? run % 3 === 0 : run === 0 && kind !== SPACE) pieces++;
    last = kind;
  }
  return pieces;
}

/** Calls that are neighbours mostly show the same docs. */
const piecesInShared = memoized(16, piecesIn);

/** Runs of letters, of signs, and of up to three digits. Tokenizers split at least there, so this is close to a lower bound. */
export function countPieces({ system, docs, question }: Prompt): number {
  return piecesInShared(system) + piecesInShared(docs ?? "") + piecesIn(question);
}

/** Some servers drop part of a long prompt and answer 200; only their token count shows it. */
export function checkReceipt(prompt: Prompt, reply: Reply): Reply {
  const { input } = reply.usage;
  const byLength = promptLength(prompt) / 4;
  if (prompt.docs === null || reply.error !== undefined || input === null || input >= CUT_BELOW * byLength)
    return reply;
  const least = Math.floor(Math.min(byLength, countPieces(prompt)));
  if (input >= CUT_BELOW * least) return reply;
  const error = `The prompt was cut: the server counted ${input} tokens of at least ${least}. Widen its window, or lower the model's docsBudget.`;
  return { ...reply, error };
}

/** Null where the prices or the counts are unknown. */
export function costOf(usage: Usage, prices: Prices | undefined): number | null {
  if (prices === undefined) return null;
  if (Object.values(prices).every((price) => price === 0)) return 0;
  if (usage.input === null || usage.output === null) return null;
  const [read, written] = [usage.cached ?? 0, usage.cacheWrite ?? 0];
  const input =
    Math.max(0, usage.input - read - written) * prices.input +
    read * (prices.cacheRead ?? prices.input) +
    written * (prices.cacheWrite ?? prices.input);
  return (input + usage.output * prices.output) / 1e6;
}

/** A sum is unknown if any of its parts is. */
export function sumCosts(costs: readonly (number | null)[]): number | null {
  return costs.includes(null) ? null : sumBy(costs, (cost) => cost ?? 0);
}

/** With the calls that checked it. One that the provider turned down costs nothing; one that timed out may have. */
export function costOfReply({ usage, checkUsage = [], turnedDown }: Reply, prices: Prices | undefined): number | null {
  const costs = [...(turnedDown ? [] : [usage]), ...checkUsage].map((each) => costOf(each, prices));
  return sumCosts(costs);
}
