import type { Doc } from "../../../records/corpus.js";
import { type Block, blocksOf } from "../../pages/blocks.js";
import { parseTarget } from "../../paths.js";
import { parseCurl } from "../../request/curl.js";
import { parseHttp } from "../../request/http.js";
import type { ParsedRequest } from "../../request/parsed.js";
import { calls, callsInSentence, callsOfLine, isLabel, methodsAlone, type NamedRoute, targetAlone } from "./calls.js";
import { type Line, linesOf, readable } from "./lines.js";

/** One place where a page names an operation. */
export interface Mention extends NamedRoute {
  /**
   * `declared`: on a line of its own, with its documentation around it. `listed`: in a table or list of operations.
   * `example`: in a curl command. `passing`: in a sentence.
   */
  form: "declared" | "listed" | "example" | "passing";
  doc: Doc;
  /** The index of its block. */
  at: number;
  start: number;
  end: number;
  /** What an example sends. */
  request?: ParsedRequest;
}

export const isNamed = ({ form }: Mention): boolean => form === "declared" || form === "listed";

type Found = Omit<Mention, "doc">;

const LONGEST_COMMAND = 6000;
const NEXT_REQUEST = /\n[ \t]{0,20}(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\b/i;
/** Under such a heading stand operations that the API does not have. */
const ABSENT =
  /\b(?:not (?:yet )?(?:supported|implemented)|unsupported|removed|change ?log|release notes|roadmap)\b|更新日志/i;

/** The title of a column that says what each operation is for. */
const PURPOSE =
  /^$|descri|name|summary|purpose|action|operation|\buse|usage|title|what|function|task|beschreibung|说明|描述|功能|名称|用途|説明|概要|описание/i;

function place(found: NamedRoute[], form: Mention["form"], { at, start }: Line, end: number): Found[] {
  return found.map((call) => ({ ...call, form, at, start, end }));
}

function inRow(line: Line, header: string[], isAlone: boolean): Found[] {
  const cells = line.text.split("\t");
  const methods = cells.map(methodsAlone).find((each) => each.length > 0) ?? [];
  const named = cells.map((cell) =>
    cell.split("\n").flatMap((text) => [...callsOfLine(text, false), ...calls(methods, targetAlone(text))]),
  );
  const column = named.findIndex((each) => each.length > 0);
  const found = named[column] ?? [];
  // A table of one operation's traits, such as "Endpoint | GET /orders", lists nothing.
  if (cells.length === 2 && isLabel(cells[0] ?? "")) return place(found, "declared", line, line.end);
  if (isAlone && methods.length > 0) return place(found, "declared", line, line.end);
  const others = [...cells.keys()].filter((at) => at !== column && methodsAlone(cells[at] ?? "").length === 0);
  const labels = others.filter((at) => PURPOSE.test(readable(header[at] ?? ""))).map((at) => cells[at] ?? "");
  const label = labels.find((cell) => /[ \p{Lo}]/u.test(cell)) ?? "";
  // A table of rate limits or scopes names operations in passing.
  const form = others.length === 0 || labels.length > 0 ? "listed" : "passing";
  return place(
    found.map((call) => ({ ...call, label: call.label || label })),
    form,
    line,
    line.end,
  );
}

function inLine(line: Line, blocks: Block[]): Found[] {
  const block = blocks[line.at] as Block;
  // A table of a row or two gives one operation's method and path.
  if (block.kind === "row")
    return inRow(
      line,
      block.header,
      [-2, 2].every((step) => blocks[line.at + step]?.kind !== "row"),
    );
  const found = callsOfLine(line.text, line.kind === "code");
  const isListed = line.kind !== "heading" && found.some(({ label }) => label !== "") && !/^[<{:]/.test(line.text);
  const placed = place(found, isListed ? "listed" : "declared", line, line.end);
  if (line.kind !== "code") return placed;
  return placed.map((mention) => {
    const offset = line.start - block.start;
    const rest = block.text.slice(offset, offset + LONGEST_COMMAND);
    const request = parseHttp(mention.method, `?${mention.query}`, rest.slice(0, NEXT_REQUEST.exec(rest)?.index));
    return request.headers.size + request.body.length > 0 ? { ...mention, request } : mention;
  });
}

/** A method and a path that stand on neighbouring lines, or a method under a heading that is a path. */
function apart(lines: Line[], blocks: Block[]): Found[] {
  const said = lines.filter(({ text }) => !isLabel(text));
  const textOf = (line?: Line): string => line?.text.replace("\t", ": ") ?? "";
  const used = new Set<Line>();
  return said.flatMap((line, index) => {
    const methods = methodsAlone(textOf(line));
    if (methods.length === 0) return [];
    const [before, after] = [said[index - 1], said[index + 1]];
    const other = [before, after].find((each) => each && !used.has(each) && targetAlone(textOf(each)));
    if (other) {
      used.add(other);
      const [first, last] = other === before ? [other, line] : [line, other];
      return place(calls(methods, targetAlone(textOf(other))), "declared", first, last.end);
    }
    const above = line.kind === "code" ? undefined : blocks[line.at]?.headings.findLast((title) => targetAlone(title));
    const heading =
      above &&
      said.slice(Math.max(0, index - 400), index).findLast(({ kind, text }) => kind === "heading" && text === above);
    return heading
      ? place(calls(methods, targetAlone(above)), "declared", { ...line, start: heading.start }, line.end)
      : [];
  });
}

function inCommands(block: Block, at: number): Found[] {
  const starts = [...block.text.matchAll(/(?<![\w/.-])curl(?=\s)/g)].map(({ index }) => index);
  return starts.flatMap((from, index) => {
    const command = block.text.slice(from, Math.min(starts[index + 1] ?? Infinity, from + LONGEST_COMMAND)).trimEnd();
    return parseCurl(command).flatMap((request) => {
      const start = block.start + from;
      const found = calls(methodsAlone(request.method), parseTarget(request.url));
      return found.map((call) => ({
        ...call,
        form: "example" as const,
        at,
        start,
        end: start + command.length,
        request,
      }));
    });
  });
}

/** Every mention of an operation on a page, in order. */
export function mentionsIn(doc: Doc): Mention[] {
  const blocks = blocksOf(doc);
  const lines = blocks.flatMap(linesOf);
  const named = lines.flatMap((line) => {
    const found = inLine(line, blocks);
    return found.length > 0 || line.kind === "code"
      ? found
      : place(callsInSentence(line.text), "passing", line, line.end);
  });
  const examples = blocks.flatMap((block, at) => (block.kind === "code" ? inCommands(block, at) : []));
  return [...named, ...apart(lines, blocks), ...examples]
    .filter(({ at }) => !blocks[at]?.headings.some((title) => title.length < 40 && ABSENT.test(title)))
    .map((found) => ({ ...found, doc }))
    .sort((a, b) => a.start - b.start);
}
