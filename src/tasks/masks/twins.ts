import { grade } from "../../graders/grade.js";
import type { Account } from "../../records/contract.js";
import type { Doc } from "../../records/corpus.js";
import type { Citation, Task } from "../../records/task.js";
import { accepted } from "../../records/truth.js";
import { taskFault } from "../check.js";
import { type Mask, type MaskedPage, Masker, maskPage, moveCitation } from "./apply.js";
import { chooseMasks } from "./choose.js";
import { commandMasks } from "./commands.js";
import { namesOf } from "./names.js";
import { maskAsked } from "./question.js";
import { wordsOf } from "./tokens.js";
import { toolMasks } from "./tools.js";

/** Numbers, choices, and a yes or no hold no name. */
const NAMING = new Set(["name", "header", "url", "request", "graphql", "call", "command"]);

/** Masks only the pages that are cited, and each of them once. */
class MaskedPages {
  private readonly docs: Map<string, Doc>;
  private readonly masker: Masker;
  private readonly masked = new Map<string, MaskedPage>();

  constructor(docs: readonly Doc[], masker: Masker) {
    this.docs = new Map(docs.map((doc) => [doc.url, doc]));
    this.masker = masker;
  }

  of({ url }: Citation): MaskedPage | undefined {
    const doc = this.docs.get(url);
    if (doc && !this.masked.has(url)) this.masked.set(url, maskPage(doc, this.masker));
    return this.masked.get(url);
  }

  /** Whether a cited page shows the name with its tag. A segment that is quoted must be quoted in a path, not as a piece. */
  show(name: string, citations: Citation[]): boolean {
    const wanted = name.toLowerCase();
    const isQuoted = name.startsWith("/") && citations.some(({ quote }) => wordsOf(quote).includes(name.slice(1)));
    return citations.some((citation) =>
      this.of(citation)?.insertions.some(
        (each) =>
          (!isQuoted || (each.start >= citation.start && each.end <= citation.end)) &&
          each.name.toLowerCase() === wanted,
      ),
    );
  }
}

/** The task's twin, or why it has none. */
function twinOf(task: Task, masker: Masker, pages: MaskedPages, general: Citation[]): Task | string {
  const { grader, expected } = task;
  if (grader === "name" || grader === "header" || grader === "url") {
    if (accepted(expected).some((value) => masker.mask(value) === value)) return "A right answer stays as it is.";
  }
  const masked = maskAsked(task, masker);
  if (!masked) return "One of its goal's values may or may not be meant as a name.";
  if (masked.unknown.length === 0) return "Its answer holds no masked name that its question lacks.";
  const citations = [task.citation, ...(task.alsoCited ?? [])];
  const hidden = masked.unknown.find((name) => !pages.show(name, [...citations, ...general]));
  if (hidden) return `What it cites does not show ${hidden} masked.`;
  const cited = citations.flatMap((citation) => pages.of(citation) ?? []);
  if (cited.length < citations.length) return "It cites a page that is not among the docs.";
  const [citation, ...alsoCited] = citations.map((each, at) => moveCitation(each, cited[at] as MaskedPage));
  const twin: Task = {
    ...masked.task,
    id: `${task.id}~masked`,
    twinOf: task.id,
    citation: citation as Citation,
    ...(task.alsoCited && { alsoCited }),
  };
  const fault = taskFault([...new Set(cited.map(({ doc }) => doc))], twin);
  if (fault) return fault;
  return grade(twin, `ANSWER: ${task.reference}`).outcome === "fail" ? twin : "The original's answer does not fail it.";
}

function masksOf(account: Account, docs: readonly Doc[], asked: Task[], seed: string, written: string): Mask[] {
  const protocol = account.operations[0]?.protocol;
  if (protocol === "cli") return commandMasks(account, docs, seed, written);
  if (protocol === "mcp") return toolMasks(account, docs, asked, seed, written);
  return chooseMasks(namesOf(account, asked), docs, seed, written);
}

export interface Twins {
  twins: Task[];
  /** Empty where there is no twin. */
  masks: Mask[];
  /** By id, why a task whose answer is a name or a request has no twin. */
  without: Map<string, string>;
}

/** The masked twins of those tasks that can have one, and the masks that make their docs. */
export function twinsOf(account: Account, docs: readonly Doc[], tasks: readonly Task[], seed: string | number): Twins {
  const asked = tasks.filter(({ grader, pair }) => NAMING.has(grader) && !pair);
  const without = new Map<string, string>();
  if (asked.length === 0) return { twins: [], masks: [], without };
  const written = asked.map(({ question, reference }) => `${question}\n${reference}`).join("\n");
  const masks = masksOf(account, docs, asked, String(seed), written);
  const masker = new Masker(masks);
  const pages = new MaskedPages(docs, masker);
  const general = [...account.servers, ...account.ways].flatMap(({ citations }) => citations);
  const twins = asked.flatMap((task) => {
    const twin = twinOf(task, masker, pages, general);
    if (typeof twin !== "string") return twin;
    without.set(task.id, twin);
    return [];
  });
  return { twins, masks: twins.length > 0 ? masks : [], without };
}
