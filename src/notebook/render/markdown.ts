import { flattenCells, type Inline, type NotebookCell, type NotebookPage, type Table } from "../cells.js";
import { asBlocks, type Element, inlineTree, isBlock, type Node, textOf } from "../prose.js";
import { type Location, resolveLink } from "./links.js";

export interface MarkdownPlace extends Location {
  /** The file that holds a chart's picture or a table's rows. */
  fileOf?(cell: NotebookCell): string | undefined;
}

const WRAPPERS: Record<string, string> = { em: "*", strong: "**", s: "~~" };
// An underscore inside a word is inert, and X_API_KEY should stay searchable.
const SPECIAL = /[\\`*[\]<>|~$]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<!\S)#|!$/gu;

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ");
}

function escapeText(text: string): string {
  return oneLine(text).replace(SPECIAL, "\\$&");
}

function backticks(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

function fence(text: string, language = "text"): string {
  const ticks = backticks(text, 3);
  return `${ticks}${language.replace(/\W/g, "")}\n${text.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\n\t]/gu, "\uFFFD")}\n${ticks}`;
}

function linked(label: string, href: string, place: MarkdownPlace): string {
  const target = resolveLink(href, place);
  if (target === undefined) return label;
  const mirror = target.includes("://") ? target : target.replace(/\.html(?=#|$)/, ".md");
  return `[${label}](${mirror.replace(/[()\\|`]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)})`;
}

function span(node: Node, place: MarkdownPlace): string {
  if (typeof node === "string") return escapeText(node);
  if (node.kind === "range") return "";
  if (node.kind === "badge") return escapeText(node.text);
  if (node.kind === "link") return linked(escapeText(node.text), node.href, place);
  if (node.tag === "code" || node.tag === "pre") {
    const text = oneLine(textOf(node.children)).trim();
    const ticks = backticks(text, 1);
    return text && (ticks.length > 1 ? `${ticks} ${text} ${ticks}` : ticks + text + ticks);
  }
  const inner = node.children.map((child) => span(child, place)).join("");
  if (node.href !== undefined) return linked(inner, node.href, place);
  const mark = WRAPPERS[node.tag];
  return mark && inner.trim() ? mark + inner.trim() + mark : inner + (isBlock(node) ? " " : "");
}

/** One line, which cannot be taken for the start of a list or a rule. */
function line(nodes: Node[], place: MarkdownPlace): string {
  const text = nodes.map((node) => span(node, place)).join("");
  return text
    .trim()
    .replace(/^[-+](?=[ -]|$)/, "\\$&")
    .replace(/^(\d+)([.)])(?= |$)/, "$1\\$2");
}

function grid(rows: string[][], numeric: boolean[] = []): string {
  const [header = [], ...body] = rows;
  const rule = header.map((_, at) => (numeric[at] ? "---:" : "---"));
  // A bar ends a table's cell even inside a code span.
  const safe = (text: string): string => text.replace(/(?<!\\)\|/g, "\\|");
  return [header, rule, ...body].map((row) => `| ${row.map(safe).join(" | ")} |`).join("\n");
}

const childrenOf = (node: Node): Node[] => (typeof node !== "string" && node.kind === "element" ? node.children : []);
const quoted = (text: string): string => text.replace(/^/gm, "> ").replace(/ $/gm, "");
const item = (marker: string, text: string): string =>
  marker + text.replace(/\n(?=.)/g, `\n${" ".repeat(marker.length)}`);
const joined = (parts: (string | false | undefined)[]): string => parts.filter(Boolean).join("\n\n");

function block({ tag, children }: Element, place: MarkdownPlace): string {
  if (tag === "hr") return "---";
  if (tag === "pre") return fence(textOf(children));
  if (tag === "blockquote") return quoted(blocks(children, place));
  if (tag === "table") {
    return grid(children.flatMap(childrenOf).map((row) => childrenOf(row).map((td) => line(childrenOf(td), place))));
  }
  if (tag === "ul" || tag === "ol") {
    return children
      .map((li, at) => item(tag === "ul" ? "- " : `${at + 1}. `, blocks(childrenOf(li), place)))
      .join("\n");
  }
  return (tag === "p" ? "" : `${"#".repeat(Number(tag[1]))} `) + line(children, place);
}

function blocks(nodes: Node[], place: MarkdownPlace): string {
  return joined(asBlocks(nodes).map((each) => block(each, place)));
}

function tableMarkdown(table: Table, place: MarkdownPlace): string {
  const { caption, columns, shown, data, sql } = table;
  const file = place.fileOf?.(table);
  const rows = shown.map((row) => row.map((value) => line(inlineTree(value), place)));
  const header = columns.map(({ label }) => escapeText(label));
  const numeric = columns.map((column) => column.numeric);
  return joined([
    caption && `**${line([caption], place)}**`,
    data.length === 0 ? "No rows." : grid([header, ...rows], numeric),
    shown.length < data.length && `The first ${shown.length} of ${data.length} rows.`,
    file && linked("These rows as CSV", file, place),
    sql && fence(sql, "sql"),
  ]);
}

function cellMarkdown(cell: NotebookCell, place: MarkdownPlace): string {
  const text = (value: Inline): string => blocks(inlineTree(value), place);
  const short = (value: Inline): string => line(inlineTree(value), place);
  const many = (cells: NotebookCell[]): string => joined(cells.map((each) => cellMarkdown(each, place)));
  switch (cell.kind) {
    case "prose":
      return text(cell);
    case "table":
      return tableMarkdown(cell, place);
    case "chart": {
      const file = place.fileOf?.(cell);
      return joined([
        file ? `!${linked(short(cell.alt), file, place)}` : `Chart: ${short(cell.alt)}`,
        text(cell.caption),
      ]);
    }
    case "figures":
      return cell.figures
        .map(
          ({ label, value, detail }) => `- ${short(label)}: **${short(value)}**${detail ? ` (${short(detail)})` : ""}`,
        )
        .join("\n");
    case "facts":
      return cell.facts.map(([name, value]) => `- ${short(name)}: ${short(value)}`).join("\n");
    case "list":
      return cell.items.map((each) => item("- ", text(each))).join("\n");
    case "verdict":
      return quoted(joined([`**${short(cell.headline)}**`, text(cell.explanation)]));
    case "note":
      return quoted(text(cell.text));
    case "quote":
      return quoted(joined([fence(cell.text), text(cell.source)]));
    case "code":
      return joined([cell.label && `${short(cell.label)}:`, fence(cell.text, cell.language)]);
    case "details":
      return joined([`**${short(cell.summary).replaceAll(/(?<!\\)\*\*/g, "")}**`, many(cell.cells)]);
    case "columns":
      return many(cell.columns.flat());
  }
}

export function pageMarkdown(page: NotebookPage, place: MarkdownPlace = {}): string {
  const cells = flattenCells(page.cells).map((cell) => cellMarkdown(cell, place));
  return `${joined([`# ${line([page.title], place)}`, blocks(inlineTree(page.lead), place), ...cells])}\n`;
}
