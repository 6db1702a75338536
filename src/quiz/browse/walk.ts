// One question's turns. They follow from the replies alone, so stored replies bring a reader back to where it was.

import { isFinished } from "../../graders/reply.js";
import type { Question } from "../../records/task.js";
import { type Call, STEP_RESULTS, STEPS, type Step } from "../../records/trace.js";
import { remembered, sumBy } from "../../util/collections.js";
import { sha256 } from "../../util/hash.js";
import { joinSpans } from "../../util/span.js";
import { count, excerpt } from "../../util/text.js";
import { answeringCitations, isShown } from "../cited.js";
import { type Asking, joinViews, questionText } from "../prompt.js";
import { type Browser, type View, type Visit, wordsOf } from "./browser.js";
import { type Request, requestIn, requestText } from "./request.js";

/** The most that a step adds to the question. */
export const LONGEST_LOG_LINE = 400;
const LONGEST_ECHO = 250;

export const browsingSystem = ({ system }: Browser): string => `${system}
You start with one page of it and find the rest yourself, in at most ${STEPS} replies, the answer included. To see more, give no answer yet, and end your reply with one line of one of these forms:
OPEN URL
OPEN URL PART
FIND URL TEXT
OPEN shows a page; a long page comes in numbered parts. FIND lists the lines of one whole page that hold the text, each with its part. A URL may be relative. Only the documentation's own pages can be opened.`;

interface Taken {
  asked: string | null;
  visit: Visit;
}

/** The latest views that fit the budget, each once. */
function inSight(taken: readonly Taken[], budget: number): View[] {
  const views = taken.flatMap(({ visit }) => visit.view ?? []);
  const kept = views.filter(({ hash }, at) => views.findLastIndex((other) => other.hash === hash) === at);
  while (kept.length > 1 && sumBy(kept, ({ text }) => text.length + 2) > budget) kept.shift();
  return kept;
}

function logLine({ asked, visit: { view, result, parts } }: Taken, at: number, views: readonly View[]): string {
  const gone = view && !views.some(({ hash }) => hash === view.hash) ? ", and since dropped to make room" : "";
  const last = result === "no-part" ? `; its last is ${parts}` : "";
  return `${at}. ${asked} (${STEP_RESULTS[result]}${gone}${last})`;
}

function turnText(browser: Browser, question: Question, taken: readonly Taken[], views: readonly View[]): string {
  const { doors } = browser;
  const left = STEPS - taken.length;
  return [
    ...(doors.length > 0 ? [`The site also has: ${doors.join(" ")}`] : []),
    ...(taken.length > 1 ? ["You have asked for:"] : []),
    ...taken.slice(1).map((each, at) => logLine(each, at + 1, views)),
    questionText(question),
    left === 0
      ? "This is your last reply, so answer now."
      : `Or, to read more first, end with an OPEN or FIND line instead. You have ${count(left, "reply", "replies")} after this one.`,
  ].join("\n");
}

/** The prompt that follows these steps, the first of which is the start. */
function askingAfter(browser: Browser, asked: Question, taken: readonly Taken[]): Asking {
  const views = inSight(taken, browser.budget);
  const texts = views.map(({ text }) => text);
  const prompt = {
    system: browsingSystem(browser),
    docs: joinViews(texts),
    question: turnText(browser, asked, taken, views),
  };
  const latest = taken.at(-1) as Taken;
  const { view, ...visit } = latest.visit;
  const step: Step = { asked: latest.asked, ...visit, characters: view?.text.length ?? 0 };
  const seen = taken.flatMap((each) => each.visit.view ?? []);
  const shown = {
    // A quote may run from one part into the next.
    passages: joinSpans(
      seen.flatMap(({ passages }) => passages),
      ({ page }) => page,
    ),
    text: joinViews(seen.map(({ text }) => text)),
  };
  const citedAt = taken.length === 1 ? browser.spotOf(asked.citation) : undefined;
  const record = {
    ...(taken.length > 1 && { turn: taken.length }),
    ...prompt,
    docs: sha256(prompt.docs),
    views: views.map(({ hash }) => hash),
    step,
    passages: view?.passages ?? [],
    citedShown: answeringCitations(asked).some((citation) => isShown(citation, shown)),
    ...(citedAt && { citedAt }),
  };
  return { prompt, record, views: texts };
}

/** The latest page that showed the address whole. */
function giverOf(address: string, taken: readonly Taken[]): string | undefined {
  return taken.findLast(({ visit }) => wordsOf(visit.view?.text ?? "").includes(address))?.visit.url;
}

function take(browser: Browser, request: Request, taken: readonly Taken[]): Taken {
  const bases = taken.flatMap(({ visit }) => visit.url ?? []).reverse();
  const { view, ...visit } = browser.follow(request, bases);
  const isRepeat = inSight(taken, browser.budget).some(({ hash }) => hash === view?.hash);
  const asked = excerpt(requestText(request), LONGEST_ECHO).toWellFormed();
  const linkedFrom = visit.url === undefined ? giverOf(request.url, taken) : undefined;
  if (linkedFrom) return { asked, visit: { ...visit, linkedFrom } };
  return { asked, visit: isRepeat ? { ...visit, result: "repeat" } : { ...visit, ...(view && { view }) } };
}

const firsts = new WeakMap<Browser, Map<Question, Asking>>();

/** It is the same for every replicate. */
export function firstAsking(browser: Browser, question: Question): Asking {
  const known = firsts.get(browser) ?? new Map<Question, Asking>();
  firsts.set(browser, known);
  return remembered(known, question, () => askingAfter(browser, question, [{ asked: null, visit: browser.start() }]));
}

/** Yields each prompt, takes the call that was made of it, and returns the calls once the reader has ended. */
export function* walk(browser: Browser, question: Question): Generator<Asking, Call[], Call> {
  const taken: Taken[] = [{ asked: null, visit: browser.start() }];
  const calls: Call[] = [];
  for (;;) {
    const call = yield taken.length === 1 ? firstAsking(browser, question) : askingAfter(browser, question, taken);
    const request = call.error === undefined && isFinished(call.stop) ? requestIn(call.reply) : undefined;
    if (!request) return [...calls, call];
    if (taken.length === STEPS) return [...calls, { ...call, outOfSteps: true }];
    calls.push(call);
    taken.push(take(browser, request, taken));
  }
}
