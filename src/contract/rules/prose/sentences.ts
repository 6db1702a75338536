import { type Block, blocksOf } from "../../pages/blocks.js";
import { callsInSentence } from "./calls.js";
import { readable } from "./lines.js";
import type { Mention } from "./mentions.js";
import type { Described } from "./parameters.js";
import type { OperationSection } from "./sections.js";

const listOf = (name: string): string => `(?<names>${name}(?:(?:, |,? and )${name}){0,9})`;
const MARKED = listOf(String.raw`\x60[A-Za-z_]\w{0,60}\x60`);
const ANY = listOf(String.raw`\x60?[a-z_]\w{0,60}\x60?`);
const FIELDS = "(?:fields?|param(?:eter)?s?|attributes?)";
const PLACE = "(?<place>body|query)";
const START = String.raw`(?<=^|[.!] |\n)`;
const END = String.raw`(?=\.(?:\s|$)|\n|$)`;
const REQUIRING = [
  `${START}Required(?: ${PLACE})?(?: ${FIELDS})?: ${ANY}${END}`,
  `${START}(?:The )?${MARKED} (?:${FIELDS} )?(?:is|are) required${END}`,
].map((source) => new RegExp(source, "g"));
/** What follows "Required:" where it is no parameter. */
const NO_NAME = /^(?:yes|no|true|false|none|nothing|auth\w*|admin|login)$/i;
const LONGEST_BLOCK = 1200;
const MOST_BLOCKS = 6;

/** An operation in a list or a sentence has only its own block; one with a section also has the opening paragraphs. */
function blocksOn(mention: Mention, blocks: Block[]): Block[] {
  const own = blocksOf(mention.doc)[mention.at];
  if (own && (own.kind === "item" || mention.form === "passing" || mention.form === "listed")) return [own];
  const end = blocks.findIndex(({ kind, start }) => start > mention.start && kind === "heading");
  return blocks.slice(0, end < 0 ? MOST_BLOCKS : Math.min(end, MOST_BLOCKS)).filter(({ kind }) => kind === "paragraph");
}

/** The parameters that whole sentences require, as in "Required: name, size." */
export function requiredInSentences({ mention, blocks }: OperationSection): Described[] {
  return blocksOn(mention, blocks)
    .filter(({ text }) => text.length <= LONGEST_BLOCK && callsInSentence(readable(text)).length <= 1)
    .flatMap(({ text, start, end }) =>
      REQUIRING.flatMap((pattern) => [...text.replaceAll("**", "").matchAll(pattern)]).flatMap(({ groups = {} }) =>
        (groups.names ?? "")
          .replaceAll("`", "")
          .split(/,? and |, /)
          .filter((name) => !NO_NAME.test(name))
          .map((name) => ({ name, in: groups.place as Described["in"], required: true, start, end })),
      ),
    );
}
