// A download leaves its page behind, so its name and contents must say what it is, and repeat the page's notices.
import { toCsv } from "../../util/csv.js";
import { printableJson } from "../../util/files.js";
import type { Chart, Table } from "../cells.js";
import { light, SANS } from "../palette.js";
import { type Drawing, textWidth } from "./chart.js";

export interface Download {
  label: string;
  name: string;
  mediaType: string;
  content: string;
}

const MOST_WORDS = 7;
const LONGEST_NAME_PART = 50;
const TEXT = { fontSize: 12, lineHeight: 17, margin: 6, narrowest: 320 };

/** The first words of the first phrase, as every file system and link can hold them. */
function namePart(text: string): string {
  const [phrase = ""] = text.toLowerCase().split(/[.,] /);
  const words =
    phrase
      .replaceAll("ρ", "rho")
      .normalize("NFKD")
      .replace(/['’\p{M}]/gu, "")
      .match(/[a-z0-9]+/g) ?? [];
  return words.slice(0, MOST_WORDS).join("-").slice(0, LONGEST_NAME_PART);
}

/** Names a page's downloads, without an extension, and no two charts or two tables alike. */
export function fileNamer(title: string, notices: string[]): (cell: Chart | Table) => string {
  const label = notices.some((notice) => /^simulated/i.test(notice)) && "simulated";
  const page = namePart(title);
  const taken = { chart: new Set<string>(), table: new Set<string>() };
  return (cell) => {
    const subject = namePart(cell.caption ?? (cell.kind === "chart" ? (cell.alt.split(": ")[0] as string) : ""));
    const stem = [label, !subject.startsWith(`${page}-`) && page, subject || cell.kind].filter(Boolean).join("-");
    let name = stem;
    for (let copy = 2; taken[cell.kind].has(name); copy++) name = `${stem}-${copy}`;
    taken[cell.kind].add(name);
    return name;
  };
}

function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(TEXT, longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function xmlText(text: string): string {
  return text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`).replace(/[\p{Cc}\uFFFE\uFFFF]/gu, "\uFFFD");
}

/** The drawing on white, with the lines beneath it. */
function captionedSvg({ svg, height }: Drawing, lines: string[], width: number): string {
  const { fontSize, lineHeight, margin } = TEXT;
  const whole = height + lines.length * lineHeight + margin;
  const texts = lines.map(
    (line, at) => `<text x="${margin}" y="${height + (at + 1) * lineHeight}">${xmlText(line)}</text>`,
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${whole}" viewBox="0 0 ${width} ${whole}">`,
    `<rect width="${width}" height="${whole}" fill="#fff"/>`,
    svg,
    `<g font-family='${SANS}' font-size="${fontSize}" fill="${light("ink")}">${texts.join("")}</g></svg>`,
  ].join("");
}

function captionedSpec({ spec }: Drawing, lines: string[]): object {
  if (lines.length === 0) return spec;
  const { title = "" } = spec;
  const own = typeof title === "string" || Array.isArray(title) ? { text: title } : title;
  const subtitle = [("subtitle" in own && own.subtitle) || [], lines].flat();
  // Vega-Lite draws no subtitle beneath an empty title.
  return { ...spec, title: { ...own, text: own.text || " ", subtitle } };
}

export function chartDownloads({ caption }: Chart, drawing: Drawing, name: string, notices: string[]): Download[] {
  const width = Math.max(drawing.width, TEXT.narrowest);
  const lines = [caption ?? [], notices].flat().flatMap((text) => wrapped(text, width - 2 * TEXT.margin));
  return [
    { label: "SVG", name: `${name}.svg`, mediaType: "image/svg+xml", content: captionedSvg(drawing, lines, width) },
    {
      label: "Vega-Lite",
      name: `${name}.vl.json`,
      mediaType: "application/json",
      content: printableJson(captionedSpec(drawing, lines), 0),
    },
  ];
}

/** The notices, up to their colons, fill a last column: a comment line would trip other programs. */
export function tableDownload({ columns, data }: Table, name: string, notices: string[]): Download {
  const keys = [...new Set(columns.map(({ key }) => key))];
  const notice = notices.map((text) => text.split(": ")[0]).join("; ");
  const column = keys.includes("notice") ? "doclift_notice" : "notice";
  const content = notice
    ? toCsv(
        [...keys, column],
        data.map((row) => ({ ...row, [column]: notice })),
      )
    : toCsv(keys, data);
  return { label: "CSV", name: `${name}.csv`, mediaType: "text/csv", content };
}
