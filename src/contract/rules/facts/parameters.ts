import { plain } from "../../pages/blocks.js";
import { type ClaimSite, placeOf } from "./claim.js";
import { type FactPassage, type FactSources, isCode } from "./passages.js";

/** A named parameter or field, however the docs lay it out. */
export interface NamedField extends ClaimSite {
  name: string;
  /** With a table's default and maximum written in, as in "default: 20". */
  description: string;
  /** Shared by the parameters of one operation or section. */
  group: string;
  outline: string;
  isResponse: boolean;
  /** Of a spec's parameter: what its schema's own keywords give. */
  keywords?: { default?: string | undefined; maximum?: string | undefined };
}

const NAME = String.raw`\$?[A-Za-z_][\w.-]{0,40}(?:\[[\w.]{0,20}\][\w.]{0,20}){0,2}`;
const ONLY_NAME = new RegExp(
  String.raw`^\??(${NAME})(?:\*|\?|=\S*| ?\(.*| (?:optional|required|integer|string|number).*)?$`,
  "i",
);
const TYPE = "(?:optional|required|integer|int|int32|int64|number|string)";
/** A name that opens a list item, a definition, a heading or a line of its own. */
const LEADING_NAME = new RegExp(
  String.raw`^(?:[-*+] +|#+ )?(?:[*\x60]{1,3}\??(${NAME})(?:=[^\x60\s]{0,20})?:?[*\x60]{1,3}|(${NAME})(?=$|\s*[:：(–—]| - | [*_\x60]{0,2}${TYPE}\b))`,
);
const COMPONENT = /^<(Param|Response|Property)\w*\s[^>]{0,200}?\b(?:query|body|name|path)=["']([^"']{1,60})["']/;
const NAME_COLUMN =
  /^(?:(?:query |body )?(?:param\w*|name|field|argument|attribute|property|key|option|filter)s?(?: name)?|参数名?称?|名称|字段名?)$/i;
const LABELLED_COLUMN = /^(?=.{2,25}$).*(?:default|max|range|默认|最大|デフォルト)/i;
const RESPONSE = /respon|returns|attributes|properties|响应|返回/i;
const MOST_FOLLOWING = 6;

type Entry = Pick<NamedField, "name" | "description" | "end">;

function rowEntry({ block, end }: FactPassage): Entry | undefined {
  if (block.kind !== "row") return undefined;
  const [header, cells] = [block.header.map(plain), block.cells.map(plain)];
  const column = Math.max(
    0,
    header.findIndex((title) => NAME_COLUMN.test(title)),
  );
  const name = ONLY_NAME.exec(cells[column] ?? "")?.[1];
  const parts = cells.map((cell, at) => (LABELLED_COLUMN.test(header[at] ?? "") ? `${header[at]}: ${cell}` : cell));
  return name ? { name, description: parts.filter((_, at) => at !== column).join("; "), end } : undefined;
}

function leadingName(passage: FactPassage): string | undefined {
  if (/^(?:integer|number|string)\b/.test(passage.text)) return undefined;
  if (isCode(passage) || passage.start !== passage.block.start) return undefined;
  const found = LEADING_NAME.exec(passage.text);
  const name = COMPONENT.exec(passage.text)?.[2] ?? found?.[1] ?? found?.[2];
  return /^(?:description|default|max|maximum|min|minimum|type|example|note|range|required|optional|integer|number|string)$/i.test(
    name ?? "",
  )
    ? undefined
    : name;
}

/** The description runs to the end of the block, and on into the next ones where the name stands nearly alone. */
function listedEntry(passages: FactPassage[], at: number): Entry | undefined {
  const first = passages[at] as FactPassage;
  const name = leadingName(first);
  if (!name) return undefined;
  const own = [first];
  const isAlone = first.block.text.length < name.length + 45 || first.text.startsWith("<");
  for (const next of passages.slice(at + 1, at + 1 + MOST_FOLLOWING)) {
    const isProse = next.block.kind === "paragraph" || next.block.kind === "item";
    const isNested =
      next.block.kind === "item" && first.block.kind === "item" && next.block.indent > first.block.indent;
    const continues = (isAlone || isNested) && isProse && next.outline === first.outline && next.doc === first.doc;
    const isSibling = next.block.kind === "item" && first.block.kind === "item" && !isNested;
    if (next.block !== first.block && (!continues || isSibling || leadingName(next) || next.text.startsWith("</")))
      break;
    own.push(next);
  }
  const words = own.map((passage) => passage.words).join(" ");
  // "`page` defaults to 1 and `per_page` to 50" is a sentence about two parameters.
  if (/^`[^`]+` [a-z]+ [^.]*\band `/.test(first.text)) return undefined;
  return { name, description: words.slice(words.indexOf(name) + name.length), end: (own.at(-1) as FactPassage).end };
}

function proseParameters(passages: FactPassage[]): NamedField[] {
  return passages.flatMap((passage, at) => {
    const { block, doc, outline, operation } = passage;
    const entry = block.kind === "row" ? rowEntry(passage) : listedEntry(passages, at);
    if (!entry) return [];
    const section = block.kind === "heading" ? block.headings.slice(0, -1) : block.headings;
    const title = section.at(-1) ?? "";
    const isResponse = passage.text.startsWith("<Response") || (RESPONSE.test(title) && !/request|pagina/i.test(title));
    const isGuide = operation === undefined && /paginat|paging|分页/i.test(outline);
    const place = placeOf(passage, isGuide ? undefined : "operation");
    return { ...place, ...entry, group: [doc.url, ...section].join("\n"), outline, isResponse };
  });
}

function specParameters({ specs }: FactSources): NamedField[] {
  return specs.flatMap(({ doc, spec }) =>
    spec.operations
      .filter(({ deprecated }) => !deprecated)
      .flatMap(({ method, path, parameters }) =>
        parameters
          .filter((field) => field.in === "query" || field.in === "body")
          .map(({ name, start, end, ...field }) => ({
            doc,
            start,
            end,
            reach: "operation" as const,
            name,
            description: [
              field.default && `default: ${field.default}`,
              field.maximum && `maximum: ${field.maximum}`,
              plain(field.description),
            ]
              .filter(Boolean)
              .join("; "),
            group: `${doc.url} ${method} ${path}`,
            outline: "",
            isResponse: false,
            keywords: { default: field.default, maximum: field.maximum },
          })),
      ),
  );
}

export function findParameters(reading: FactSources): NamedField[] {
  return [...specParameters(reading), ...proseParameters(reading.passages)];
}
