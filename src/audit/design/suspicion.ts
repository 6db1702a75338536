// How likely a failed cell is an instrument error, from mechanical signs. They read the trace, never an attribute or a
// ruling. They only decide strata, so a poor guess costs rulings and cannot bias the estimate.

import { acceptedAnswers } from "../../checks/references.js";
import { cannotSay, findsNothing } from "../../graders/lenient/stance.js";
import { sumBy } from "../../util/collections.js";
import { contentWords, isNumber, trigramShare, wordShare } from "./likeness.js";

/** A failed open-book cell. */
export interface Failure {
  model: string;
  question: string | null;
  expected: string | null;
  answer: string | null;
  /** How many models answered this task. */
  models: number;
  citedNotShown: boolean | null;
  unreadable: boolean | null;
}

/**
 * Log-odds for each sign, which runs from 0 to about 1. The first seven were fitted to the Natural Questions part of
 * EVOUNA. The last two exist only in doclift's own scans, and are set by judgement.
 */
const WEIGHTS = {
  holdsReferenceWords: 2.3,
  holdsReferenceLetters: 2.3,
  withinReference: 1.7,
  modelsAgree: 1.5,
  long: 1.4,
  otherNumber: -0.6,
  declines: -0.8,
  citedNotShown: 3,
  unreadable: 2,
};
const BASE = -2.8;
type Sign = keyof typeof WEIGHTS;

const MOST_LEVELS = 12;
const MOST_PEERS = 10;

interface Reading {
  failure: Failure;
  words: string[];
  /** The words that the question does not hold. */
  fresh: string[];
  distinct: Set<string>;
}

function sharedWords(a: Reading, b: Reading): number {
  const [fewer, more] = a.distinct.size < b.distinct.size ? [a, b] : [b, a];
  return wordShare([...fewer.distinct], more.distinct);
}

function signsOf(own: Reading, references: string[][], peers: Reading[]): Record<Sign, number> {
  const { failure, words, fresh, distinct } = own;
  const all = new Set(words);
  const best = (likeness: (reference: string[]) => number): number => Math.max(0, ...references.map(likeness));
  const clashes = (reference: string[]): boolean =>
    reference.some((word) => isNumber(word) && !all.has(word)) &&
    fresh.some((word) => isNumber(word) && !reference.includes(word));
  const otherNumber = references.length > 0 && references.every(clashes);
  const declines = cannotSay(failure.answer ?? "") || findsNothing(failure.answer ?? "");
  const others = peers.filter((peer) => peer.failure.model !== failure.model);
  const heard = others.slice(0, MOST_PEERS);
  const alike = sumBy(heard, (peer) => sharedWords(own, peer)) / Math.max(1, heard.length);
  return {
    holdsReferenceWords: otherNumber ? 0 : Math.sqrt(best((reference) => wordShare(reference, all))),
    holdsReferenceLetters: best((reference) => trigramShare(reference, fresh.length > 0 ? fresh : words)) ** 2,
    withinReference: best((reference) => wordShare([...distinct], new Set(reference))),
    modelsAgree: (alike * others.length) / Math.max(1, failure.models - 1),
    long: Math.log1p(distinct.size) / 4,
    otherNumber: Number(otherNumber),
    declines: Number(declines),
    citedNotShown: Number(failure.citedNotShown === true),
    unreadable: Number(failure.unreadable === true && !declines),
  };
}

/** The suspicion, from 0 to 1, of each of one task's failed cells. */
export function suspicions(failures: readonly Failure[]): number[] {
  const asked = new Set(contentWords(failures[0]?.question ?? ""));
  const lessAsked = (words: string[]): string[] => words.filter((word) => !asked.has(word));
  const references = acceptedAnswers(failures[0]?.expected ?? "")
    .map(contentWords)
    .map((words) => (lessAsked(words).length > 0 ? lessAsked(words) : words))
    .filter((words) => words.length > 0);
  const readings = failures.map((failure): Reading => {
    const words = contentWords(failure.answer ?? "");
    const fresh = lessAsked(words);
    return { failure, words, fresh, distinct: new Set(fresh) };
  });
  // One answer a model, since replicates agree with each other whatever the truth.
  const peers = [...new Map(readings.map((reading) => [reading.failure.model, reading])).values()];
  return readings.map((reading) => {
    const signs = signsOf(reading, references, peers);
    const logOdds = BASE + sumBy(Object.keys(WEIGHTS) as Sign[], (sign) => WEIGHTS[sign] * signs[sign]);
    return 1 / (1 + Math.exp(-logOdds));
  });
}

/** Names the band of a suspicion. A small sample gets few bands, or their first two units would use it up. */
export function suspicionBand(suspicion: number, size: number): string {
  const levels = Math.min(MOST_LEVELS, Math.max(1, Math.floor(size / 8)));
  return `suspicion ${String(Math.min(levels, 1 + Math.floor(suspicion * levels))).padStart(2, "0")}`;
}
