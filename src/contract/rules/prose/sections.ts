import { groupBy } from "../../../util/collections.js";
import { type Block, blocksOf } from "../../pages/blocks.js";
import { callsOfLine, isLabel, methodsAlone, targetAlone } from "./calls.js";
import { readable } from "./lines.js";
import type { Mention } from "./mentions.js";

/** The stretch of a page that documents one operation. */
export interface OperationSection {
  mention: Mention;
  blocks: Block[];
  /** The heading, where it is this operation's alone. */
  title: string;
  /** The heading above that one, where it too is this operation's alone. */
  outerTitle?: string;
  /** The first sentences of prose. */
  summaries: string[];
}

/** A heading for a part of an operation's documentation. */
const PART =
  /^(?:(?:an? |the )?(?:example|sample|http|https|api|rest|curl|code|basic|request|usage|endpoint|syntax|definition|url|call|shell|details)s?[ :]{0,2}){1,3}$|^(?:请求|示例|接口|调用|地址|说明|定义|信息|リクエスト|例){1,3}[:：]?$|^(?:anfrage|beispiel|requête|exemple|solicitud|petición|ejemplo|requisição|exemplo|запрос|пример):?$/i;

/** How far a section may reach on either side of its mention. */
const MOST_BLOCKS = 400;

interface Heading {
  at: number;
  /** The index of the first block after its section. */
  end: number;
  level: number;
  title: string;
  parent?: Heading;
}

/** For each block, the heading that it stands under. */
function outlineOf(blocks: Block[]): Heading[] {
  let open: Heading = { at: 0, end: blocks.length, level: 0, title: "" };
  return blocks.map((block, at) => {
    if (block.kind !== "heading") return open;
    for (; open.parent && open.level >= block.level; open = open.parent) open.end = at;
    open = { at, end: blocks.length, level: block.level, title: readable(block.text), parent: open };
    return open;
  });
}

const isPart = ({ title }: Heading): boolean => PART.test(title) || isLabel(title);
const isCall = ({ title }: Heading): boolean =>
  callsOfLine(title, false).length > 0 || methodsAlone(title).length > 0 || targetAlone(title) !== undefined;

function ownerOf(heading: Heading): Heading {
  return heading.parent && isPart(heading) ? ownerOf(heading.parent) : heading;
}

function isProse({ kind, text }: Block): boolean {
  const line = kind === "paragraph" && !/^\*\*[^*]*\*\*$/.test(text) ? readable(text) : "";
  return (
    /\p{L} |\p{Lo}/u.test(line) &&
    !/^[<{:]|[:：]$/.test(line) &&
    callsOfLine(line, false).length === 0 &&
    !targetAlone(line)
  );
}

/** The prose that opens a stretch, before any part such as its parameters. Backticks stay, since a goal may hold no code. */
function summariesOf(blocks: Block[]): string[] {
  const isOpening = (block: Block): boolean =>
    block.kind !== "row" &&
    (block.kind !== "heading" ||
      /^(?:description|summary|overview|描述|说明)/i.test(readable(block.text)) ||
      readable(block.text).includes("/"));
  const end = blocks.findIndex((block, at) => at > 0 && !isOpening(block));
  const opening = blocks.slice(0, end < 0 ? 8 : Math.min(end, 8)).filter(isProse);
  return opening.slice(0, 2).map(({ text }) =>
    readable(text.replaceAll("`", "\0"))
      .replaceAll("\0", "`")
      .replace(/^description: /i, ""),
  );
}

/** Mentions that follow each other with no prose between, as PUT and PATCH often do, share their documentation. */
function runsOf(mentions: Mention[], blocks: Block[], keyOf: (mention: Mention) => string): Mention[][] {
  const runs: Mention[][] = [];
  const keys = new Set<string>();
  for (const mention of mentions) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    const isNext = last && blocks.slice(last.at + 1, mention.at).every(({ text }) => text.length < 8);
    if (run && (isNext || keys.has(keyOf(mention)))) run.push(mention);
    else {
      runs.push([mention]);
      keys.clear();
    }
    keys.add(keyOf(mention));
  }
  return runs;
}

/** The section of each mention on a page. `keyOf` tells which mentions name the same operation. */
export function sectionsOf(mentions: Mention[], keyOf: (mention: Mention) => string): OperationSection[] {
  const blocks = blocksOf((mentions[0] as Mention).doc);
  const outline = outlineOf(blocks);
  const owner = ({ at }: Mention): Heading => ownerOf(outline[at] as Heading);
  const changes = mentions.filter((mention, at) => at === 0 || keyOf(mention) !== keyOf(mentions[at - 1] as Mention));
  // How many operations start under each heading, its subsections included.
  const counts = new Map<Heading, number>();
  for (const mention of changes) {
    for (let at: Heading | undefined = owner(mention); at; at = at.parent) counts.set(at, (counts.get(at) ?? 0) + 1);
  }
  const nextOther = new Map<Mention, Mention | undefined>();
  for (const [at, mention] of [...mentions.entries()].reverse()) {
    const next = mentions[at + 1];
    nextOther.set(
      mention,
      next && (keyOf(next) === keyOf(mention) || next.at === mention.at) ? nextOther.get(next) : next,
    );
  }

  return [...groupBy(mentions, (mention) => `${owner(mention).level} ${owner(mention).at}`).values()].flatMap(
    (group) => {
      const heading = owner(group[0] as Mention);
      const runs = runsOf(group, blocks, keyOf);
      const { parent } = heading;
      // "Cancel an order" may stand above a heading that is the call itself.
      const titled =
        isCall(heading) && parent && !isCall(parent) && counts.get(ownerOf(parent)) === 1 ? ownerOf(parent) : heading;
      return runs.flatMap((run, index) => {
        const first = run[0] as Mention;
        const isWhole = runs.length === 1 || (index === 0 && isCall(heading));
        const next = nextOther.get(run.at(-1) as Mention);
        const limit = next && (owner(next) === heading ? next.at : owner(next).at);
        const end = Math.min(
          (isWhole ? titled : heading).end,
          limit !== undefined && limit > first.at ? limit : Infinity,
        );
        const from = isWhole ? Math.max(titled.at, first.at - MOST_BLOCKS) : first.at;
        const own = blocks.slice(from, Math.min(end, first.at + MOST_BLOCKS));
        const lead = readable(blocks[first.at - 1]?.kind === "paragraph" ? (blocks[first.at - 1]?.text ?? "") : "");
        const title = isWhole
          ? isCall(titled)
            ? ""
            : titled.title
          : /[:：]$/.test(lead) && !PART.test(lead)
            ? lead
            : "";
        const outerTitle =
          isWhole && titled.parent && counts.get(titled.parent) === 1 ? titled.parent.title : undefined;
        const summaries = isWhole || title === "" ? summariesOf(own) : [];
        return [...groupBy(run, keyOf).values()].map(([mention]) => ({
          mention: mention as Mention,
          blocks: own,
          title,
          outerTitle,
          summaries,
        }));
      });
    },
  );
}
