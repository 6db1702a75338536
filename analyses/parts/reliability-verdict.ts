import { count, type NotebookCell, type ReliabilityStudy, verdict } from "doclift";
import { beside, listed, plain, whole } from "./wording.js";

/** The usual bar for a measure that is used to compare. */
const RELIABLE = 0.8;

/** The smallest design that reaches the target, for each number of replicates. */
export function neededDesigns({ designs }: ReliabilityStudy, target: number): ReliabilityStudy["designs"] {
  const enough = designs.filter(({ sameLetter }) => sameLetter >= target);
  return enough.filter((design) => design === enough.find(({ replicates }) => replicates === design.replicates));
}

export function neededSentence(study: ReliabilityStudy, target: number): string {
  const { designs, medianEligible } = study;
  // More replicates are worth naming only where they save tasks.
  const needed = neededDesigns(study, target)
    .filter((design, at, all) => design.tasks !== all[at - 1]?.tasks)
    .map(
      ({ tasks, replicates }) =>
        `${tasks === designs[0]?.tasks ? "at most" : "about"} ${tasks} with ${count(replicates, "replicate")}`,
    );
  const size = needed.length > 0 ? listed(needed, "or") : `more than ${designs.at(-1)?.tasks}`;
  return `For two scans on different tasks to agree on ${whole(target)} of letters, the eligible tasks for each API would have to number ${size}; the median is now ${medianEligible}.`;
}

/** What was seen, and then what is predicted. They answer different questions, and each says which. */
function rescanSentences({ betweenRuns, betweenScans, changeChance }: ReliabilityStudy): string[] {
  const changed = ({ n, sameLetter }: NonNullable<typeof betweenRuns>): string =>
    `${Math.round(n * (1 - sameLetter))} of ${count(n, "API")}`;
  return [
    betweenScans && `Since the previous scan, the letter changed for ${changed(betweenScans)}.`,
    betweenRuns &&
      `Graded on one run alone, the letter differs between the first and second for ${changed(betweenRuns)}.`,
    changeChance === null
      ? "With one run, the chance that asking the same tasks again changes a letter cannot be predicted."
      : `A published letter rests on the median of all its runs, and repeating them all is predicted to change ${whole(changeChance)} of those.`,
  ].filter((sentence) => sentence !== null);
}

/** Whether a design no larger than this cohort's own reaches the target. */
function hasStableLetters(study: ReliabilityStudy, target: number): boolean {
  const runs = study.apis.map((api) => api.runs).sort((a, b) => a - b)[(study.apis.length - 1) >> 1] ?? 1;
  return neededDesigns(study, target).some(
    ({ tasks, replicates }) => tasks <= (study.medianEligible ?? 0) && replicates <= runs,
  );
}

/** `byComprehension` says that the published ranking is the one that split halves test. */
export function reliabilityVerdict(study: ReliabilityStudy, target: number, byComprehension: boolean): NotebookCell {
  const { n, rho, low, high } = study.splitHalf;
  const letters = [...rescanSentences(study), neededSentence(study, target)].join(" ");
  const ranking = byComprehension ? "The ranking" : "The ranking by comprehension";
  if (n < 4) {
    return verdict(
      "Reliability is unknown",
      `Split halves need 4 scored APIs, and this cohort has ${n}. ${letters}`,
      "unsure",
    );
  }
  if (rho === null) {
    return verdict(
      "Reliability is unknown",
      `The ${n} APIs are too alike in comprehension to be ranked. ${letters}`,
      "unsure",
    );
  }
  if (low === null || high === null) {
    return verdict(
      `${ranking} is noisy`,
      `Two halves of the tasks tend to rank the APIs in opposite orders. ${letters}`,
      "bad",
    );
  }
  const explanation = `Split-half reliability is ${plain(rho)} (95% interval ${beside(low, RELIABLE)} to ${beside(high, RELIABLE)}), against a bar of ${RELIABLE}. ${letters}`;
  if (high < RELIABLE) return verdict(`${ranking} is noisy`, explanation, "bad");
  if (low < RELIABLE) return verdict(`${ranking} is not shown to be reliable`, explanation, "unsure");
  if (hasStableLetters(study, target)) return verdict(`${ranking} and the letters are reliable`, explanation, "good");
  return verdict(`${ranking} is reliable, but single letters are not shown to be`, explanation, "unsure");
}
