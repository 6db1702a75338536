import { singular } from "../../contract/words.js";
import type { InputShape } from "../inputs/shape.js";
import type { Draw } from "./pattern.js";

/** A kind of value that a format or a name tells, with how to make one up as text or as a number. */
export interface Kind {
  format?: RegExp;
  /** Tested on the name's words, in the singular. */
  name?: RegExp;
  text?: (draw: Draw) => string;
  range?: [number, number];
  isId?: true;
  /** The schema itself names the format. */
  isExact?: true;
}

const oneOf =
  (...options: string[]) =>
  (draw: Draw): string =>
    options[draw(0, options.length - 1)] as string;
const hex = (draw: Draw, length: number): string => Array.from({ length }, () => draw(0, 15).toString(16)).join("");

const person = oneOf("mara", "tomas", "ines", "kofi", "yuki", "odile");
const colour = oneOf("Amber", "Cobalt", "Olive", "Scarlet", "Ivory", "Indigo");
const place = oneOf("Harbor", "Meadow", "Summit", "Orchard", "Canyon", "Lagoon");
const slug = (draw: Draw): string => `${colour(draw)}-${place(draw)}`.toLowerCase();
const date = (draw: Draw): string => `2031-0${draw(1, 9)}-${draw(13, 28)}`;
const dateTime = (draw: Draw): string => `${date(draw)}T${draw(10, 18)}:30:00Z`;

/** For a text of which nothing is known. */
export const anyText = (draw: Draw): string => `${colour(draw).toLowerCase()}-${draw(10, 99)}`;

/** The first that fits counts. */
const KINDS: Kind[] = [
  {
    format: /^uuid/,
    name: /\b(?:uuid|guid)$/,
    text: (draw) => `${hex(draw, 8)}-${hex(draw, 4)}-4${hex(draw, 3)}-a${hex(draw, 3)}-${hex(draw, 12)}`,
    isId: true,
  },
  {
    name: /\b(?:id|gid|sid|uid|pk|identifier|ref)$/,
    text: (draw) => `${oneOf("kx", "bt", "rn", "wq", "zd")(draw)}-${draw(1000, 9999)}`,
    range: [1000, 9999],
    isId: true,
  },
  { format: /email$/, name: /\bemail(?: address)?$/, text: (draw) => `${person(draw)}${draw(10, 99)}@example.com` },
  { format: /^(?:ur[il]|iri)/, name: /\b(?:ur[il]|website)$/, text: (draw) => `https://example.com/${slug(draw)}` },
  { format: /^date-time$/, name: /\b(?:date ?time|timestamp|\w+ at)$/, text: dateTime, range: [1.93e9, 1.94e9] },
  { format: /^date$/, name: /\bdate$/, text: date },
  { format: /^(?:ipv4|ip)$/, name: /\bip(?: address)?$/, text: (draw) => `203.0.113.${draw(2, 250)}` },
  { format: /hostname$/, name: /\b(?:domain(?: name)?|host ?name)$/, text: (draw) => `${slug(draw)}.example.com` },
  { format: /^phone/, name: /\bphone(?: number)?$/, text: (draw) => `+120255501${draw(10, 99)}` },
  { name: /\btime ?zone$/, text: oneOf("Europe/Lisbon", "Asia/Tokyo", "America/Denver") },
  { name: /\b(?:user ?name|login|handle)$/, text: (draw) => `${person(draw)}${draw(10, 99)}` },
  { name: /\b(?:first|given) name$/, text: oneOf("Mara", "Tomas", "Ines", "Kofi") },
  { name: /\b(?:last|family) name$/, text: oneOf("Okafor", "Lindqvist", "Moreau", "Tanaka") },
  { name: /\bfile ?name$/, text: (draw) => `${slug(draw)}.txt` },
  { name: /\b(?:slug|tag)$/, text: slug },
  { name: /^html$/, text: (draw) => `<p>${colour(draw)} ${place(draw)}</p>` },
  { name: /\b(?:name|title|label|subject|summary)$/, text: (draw) => `${colour(draw)} ${place(draw)}` },
  {
    name: /\b(?:description|note|comment|message|text|reason)$/,
    text: oneOf("Ready for review", "Moved to next week", "Checked this morning", "Needs a second look"),
  },
  { name: /^(?:q|query|search|keyword|search (?:term|query))$/, text: (draw) => place(draw).toLowerCase() },
  // Small, since a bound that only the prose gives is seldom below ten.
  { name: /^(?:limit|per page|page size|max (?:result|item)|quantity|qty)$/, range: [3, 9] },
  { name: /^page(?: number)?$/, range: [2, 6] },
  { name: /\byear$/, range: [2011, 2024] },
  { name: /\blat(?:itude)?$/, range: [35, 60] },
  { name: /\b(?:lon|lng|longitude)$/, range: [5, 30] },
];

/** What an input holds, by its format or else by its name. */
export function kindOf(words: string[], { keywords, type }: InputShape): Kind | undefined {
  const format = type === "integer" || type === "number" ? undefined : keywords.format;
  if (typeof format === "string") {
    const kind = KINDS.find((each) => each.format?.test(format));
    return kind && { ...kind, isExact: true };
  }
  const name = words.map((word) => (word === "ids" ? "id" : singular(word))).join(" ");
  return KINDS.find((kind) => kind.name?.test(name));
}
