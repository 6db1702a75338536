// The changes that would bring a browsing reader to the answers that it never saw.

import type { Corpus } from "../../records/corpus.js";
import { DESCRIPTIONS, type Surface, surfaceOf } from "../../records/surface.js";
import type { TaskSet } from "../../records/task.js";
import { PART_SIZE, STEPS } from "../../records/trace.js";
import { groupBy } from "../../util/collections.js";
import { count } from "../../util/text.js";
import type { Path } from "../path.js";
import type { Change } from "./fix.js";

const MOST_LONG_PAGES = 3;

/** A fix less what its failures will say. `fault` opens its reason. */
export type Detour = Pick<Change, "id" | "need" | "title" | "write" | "page"> & { fault: string };

/** The characters of a stored page, by its hash. */
export type LengthOf = (page: string) => number;

const nameOf = (url: string): string => URL.parse(url)?.pathname ?? url;

const PART = count(PART_SIZE, "character");

function tooLong(url: string, fault: string, surface: Surface): Detour {
  const write = DESCRIPTIONS[surface].navigation.long(PART);
  return {
    id: `length:${url}`,
    need: "navigation",
    title: `Split ${nameOf(url)}, which is too long`,
    page: url,
    write,
    fault,
  };
}

/**
 * What kept a reader from the cited passage: the page's length, a link that leads nowhere, or the lack of a link.
 * Nothing did where it came to a short page, whose parts are due to our list of links or to a small budget.
 */
export function detourOf({ steps, citedAt }: Path, pageLength: number, surface: Surface = "docs"): Detour | undefined {
  const spare =
    steps.length < STEPS ? ` It stopped at step ${steps.length} of ${STEPS}, so the fault may be the model's.` : "";
  if (citedAt && steps.some(({ url }) => url === citedAt.url)) {
    if (pageLength <= PART_SIZE) return undefined;
    return tooLong(
      citedAt.url,
      `The reader came to this page, but not to the answer among its ${citedAt.parts} parts.${spare}`,
      surface,
    );
  }
  const broken = steps.find(({ result, linkedFrom }) => (result === "dead" || result === "blocked") && linkedFrom);
  const place = citedAt ? ` The answer is at ${citedAt.url}.` : "";
  // The links between tools, or between commands, are ours.
  if (broken?.linkedFrom && surface === "docs") {
    return {
      id: `links:${broken.linkedFrom}`,
      need: "navigation",
      title: `Mend the links of ${nameOf(broken.linkedFrom)} that lead nowhere`,
      page: broken.linkedFrom,
      write: "Point each link at a page that a plain fetch can read, and remove the others.",
      fault: `The reader followed a link from this page, and it led nowhere (${broken.asked}).${place}`,
    };
  }
  const lost = `Starting here, the reader never came to the page with the answer.${place}${spare}`;
  const index = { need: "navigation", page: steps[0]?.url ?? null, fault: lost } as const;
  if (citedAt?.listed) {
    const write = DESCRIPTIONS[surface].navigation.unclear;
    return { ...index, id: "index:wording", title: "Say in the index what each page holds", write };
  }
  const write = DESCRIPTIONS[surface].navigation.unlinked;
  return { ...index, id: "index", title: "Make the index lead to the answers", write };
}

/** The cited pages that no reader could read through within its steps, whether or not one failed there. */
export function lengthChanges(corpus: Corpus, taskSet: TaskSet | undefined, lengthOf: LengthOf): Change[] {
  const cited = groupBy(taskSet?.tasks ?? [], ({ citation }) => citation.page);
  return corpus.pages
    .flatMap(({ url, hash }) =>
      cited.has(hash) ? { url, length: lengthOf(hash), tasks: cited.get(hash)?.length ?? 0 } : [],
    )
    .filter(({ length }) => length > STEPS * PART_SIZE)
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_LONG_PAGES)
    .map(({ url, length, tasks }) => {
      const size = `It has ${count(length, "character")}, more than a reader can read in its ${STEPS} steps`;
      const { fault, ...change } = tooLong(
        url,
        `${size}, and holds the answer to ${count(tasks, "task")}. That costs reading, and so far no points.`,
        surfaceOf(corpus),
      );
      return { ...change, why: fault };
    });
}
