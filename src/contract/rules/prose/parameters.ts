import type { Place } from "../../../records/form.js";
import type { Block } from "../../pages/blocks.js";
import { readable } from "./lines.js";
import type { OperationSection } from "./sections.js";

/** A parameter as a table, a list or a component describes it. */
export interface Described {
  name: string;
  /** Undefined where the docs do not say. */
  in?: Exclude<Place, "cookie">;
  /** Undefined where the docs say neither. */
  required?: boolean;
  /** As JSON Schema names it, where a table states a simple one. */
  type?: string;
  description?: string;
  start: number;
  end: number;
}

interface Entry {
  name: string;
  /** All that is said of it. */
  text: string;
  /** What a column or an attribute says of being required. */
  mark?: boolean;
  place?: string;
  type?: string;
  description?: string;
}

const PLACES: [RegExp, Described["in"]][] = [
  [/\bpath\b|\broute\b|路径/i, "path"],
  [/header|请求头|ヘッダ/i, "header"],
  [/query|查询|クエリ/i, "query"],
  [/body|\bform|json|payload|\bdata\b|请求体|ボディ/i, "body"],
];
const INPUT =
  /^(?:(?:required|optional|supported|available|common|the|http|request|input|query|string|url|path|body|form|form-?data|data|json|post|object|parameters?|params?|arguments?|args|attributes?|fields?|headers?|properties|payload|options|schema)\b[ :()/-]{0,3}){1,5}$|^[^返响]{0,6}(?:参数|请求体|请求头|字段|パラメータ)|^(?:param[eèá]tr|параметр)/i;
const OUTPUT =
  /\b(?:responses?|returns?|results?|output|errors?|status codes?|antwort|réponse|respuesta)\b|响应|返回|レスポンス|ответ/i;
const REQUIRED_COLUMN =
  /^(?:is )?(?:required|mandatory|req\.?|obligat|requis|requerido|erforderlich|pflicht|обязат)|必[填须需选須传]/i;
const YES = /^(?:y|yes|true|required|mandatory|x|\*|[✓✔✅☑]\ufe0f?|是|必[填须需选須传]|○|oui|ja|s[ií]|sim|да)$/i;
/** "Required" as a mark beside a name, and not as a word of a sentence. */
const MARK =
  /(?:^|[([<*_,.:;–—-] ?|\b(?:string|integer|int|number|boolean|bool|array|object|file)(?:\[\])? ?)(?:required|mandatory)(?= ?(?:$|[)\]>*_,.:;–—\t-])| [A-Z])|\t(?:required|mandatory)\b|\b(?:field|parameter) is required\.|必[填須]/i;
const CONDITION =
  /\boptional\b|\b(?:not|conditionally|only) required|required\W{0,3}(?:if|when|unless|for|only|with|without|in|on|except|to)\b|\b(?:either|unless|at least one of|one of them)\b|deprecated|read-?only|可选|非必|时必|选填|二选一/i;
const TYPES = new Map([
  ["string", "string"],
  ["integer", "integer"],
  ["int", "integer"],
  ["number", "number"],
  ["boolean", "boolean"],
  ["bool", "boolean"],
]);
/** What stands between an entry's name and its description, as in " (string, required): ". */
const TRAITS =
  /^(?:\([^()]{0,80}\)|[\s:*,.–—-]|(?:required|optional|string|integer|number|boolean)\b(?= ?(?:$|[^\sa-z])))*/i;
const NAME = /^[A-Za-z_$][\w$-]{0,60}(?:\[\])?$/;
/** Clients send these by themselves. */
export const ROUTINE_HEADER = /^(?:content-\w+|accept(?:-\w+)?|host|user-agent)$/i;

const placeIn = (text: string): Described["in"] => PLACES.find(([words]) => words.test(text))?.[1];

function fromRow({ cells, header }: Extract<Block, { kind: "row" }>): Entry | undefined {
  const [titles, values] = [header.map(readable), cells.map(readable)];
  const cellUnder = (title: RegExp): string | undefined => values[titles.findIndex((each) => title.test(each))];
  if (/^(?:code|status|value|method|状态码)/i.test(titles[0] ?? "")) return undefined;
  const named =
    cellUnder(/^(?:name|parameter|param|field|attribute|key|property|argument|名称|参数名?|字段名?)$/i) ??
    values[0] ??
    "";
  const [, name = "", rest = ""] = /^([^\s:*(]*)(.*)$/.exec(named) ?? [];
  const [required, optional] = [cellUnder(REQUIRED_COLUMN), cellUnder(/^optional/i)];
  const marks = [
    required === undefined ? undefined : YES.test(required),
    optional ? /^(?:no|false)$/i.test(optional) : undefined,
  ];
  const text = [
    rest,
    ...cells.slice(1).map((cell) => readable(cell.replace(/[*_`]{1,2}(required|mandatory)[*_`]{1,2}/i, "($1)"))),
  ].join("\t");
  const place = cellUnder(/^(?:in|location|located in|param(?:eter)? type|位置)$/i) ?? titles[0];
  const type = TYPES.get(cellUnder(/^(?:data ?)?type$|^(?:数据)?类型$/i)?.toLowerCase() ?? "");
  const description = cellUnder(/^descri|^meaning|说明|描述/i);
  return { name, text, mark: marks.find((mark) => mark !== undefined), place, type, description };
}

function fromComponent(text: string, next?: Block): Entry | undefined {
  const attributes = /^<(?:Param\w*|Property|Field|Api\w*Param\w*) ([^<>]{1,400})/.exec(text)?.[1] ?? "";
  const [, place, name] = /\b(body|query|path|header|name)="([^"]*)"/.exec(attributes) ?? [];
  const mark = /\brequired(?!=(?:\{false\}|"false"))\b/.test(attributes.replace(/"[^"]{6,}"/g, ""));
  const isDescribed = next?.kind === "paragraph" && !next.text.startsWith("<") && !/\/>|<\//.test(text);
  return name ? { name, text: "", mark, place, description: isDescribed ? readable(next.text) : "" } : undefined;
}

/** A list item or a definition that starts with a name. */
function fromProse(block: Block, next?: Block): Entry | undefined {
  const own = readable(block.text.replace(/[*_`]{1,2}(required|mandatory)[*_`]{1,2}/i, " ($1) "));
  const definition = next?.text.startsWith(":") && !own.includes(" ") ? ` ${readable(next.text)}` : "";
  const [, name = "", text = ""] = /^([^\s:*(,]{1,80})(.*)$/.exec(own + definition) ?? [];
  const isMarkedUp = /^(?:[-*+] +)?(?:`|\*\*)/.test(block.text);
  const isEntry =
    block.kind === "item"
      ? isMarkedUp || /^ ?[:(–—-]/.test(text)
      : /^ : |^ ?\(? ?(?:required|string|integer|number|boolean|array|object)\b/i.test(text) ||
        (isMarkedUp && /^ ?[:(–—-]/.test(text));
  return isEntry ? { name, text, description: text.replace(TRAITS, "") } : undefined;
}

/** The heading or short label that says what the entries after it are. */
function labelOf(block: Block): string | undefined {
  if (block.kind === "row" || block.kind === "code" || block.text.length > 120 || block.text.startsWith("<"))
    return undefined;
  const text = readable(block.text);
  if (block.kind === "heading") return text;
  const isLabel =
    /[:：]$/.test(text) || /^\*\*[^*]*\*\*$/.test(block.text) || INPUT.test(text) || /^responses?$/i.test(text);
  return isLabel && (block.kind === "paragraph" || INPUT.test(text) || OUTPUT.test(text)) ? text : undefined;
}

function isRequired({ text, mark }: Entry, label: string, hasFootnotes: boolean): boolean | undefined {
  if (CONDITION.test(text)) return mark === false || /^\W{0,4}optional/i.test(text) ? false : undefined;
  return (
    mark ??
    (MARK.test(text) ||
      (!hasFootnotes && /^ ?\*(?: |\t|$)/.test(text)) ||
      /^required (?!.*optional)/i.test(label) ||
      undefined)
  );
}

/** The top-level parameters that a section describes. Those of responses and nested objects are left out. */
export function parametersIn({ blocks, mention }: OperationSection): Described[] {
  const found: Described[] = [];
  let context = { label: "", isInput: true, isOutput: false, in: undefined as Described["in"], indent: Infinity };
  let nesting = 0;
  // A star after a name means "required", unless a footnote says something else.
  const hasFootnotes = blocks.some(({ text }) => /^(?:> )?\\\*(?! ?(?:= ?)?required)/i.test(text));
  for (const [at, block] of blocks.entries()) {
    if (/^<(?:Expandable|details)/.test(block.text)) nesting++;
    if (/^<\/(?:Expandable|details)/.test(block.text)) nesting--;
    const isTitle = at === 0 || (block.kind === "heading" && block.start <= mention.start && mention.start < block.end);
    const label = isTitle ? undefined : labelOf(block);
    if (label !== undefined && !fromComponent(block.text)) {
      const place = placeIn(label);
      const isNeutral = block.kind !== "heading" && !place && !/request|请求/i.test(label);
      const isOutput = OUTPUT.test(label) || (context.isOutput && (isNeutral || !/request|param|请求/i.test(label)));
      const isInput =
        INPUT.test(label) || (block.kind !== "heading" && /\b(?:parameters|following \w+)\b/i.test(label));
      context = { label, isInput, isOutput, in: place ?? (isNeutral ? context.in : undefined), indent: Infinity };
      continue;
    }
    if (block.kind === "item") context.indent = Math.min(context.indent, block.indent);
    if (
      block.kind === "code" ||
      block.kind === "heading" ||
      nesting > 0 ||
      (block.kind === "item" && block.indent > context.indent)
    )
      continue;
    const component = fromComponent(block.text, blocks[at + 1]);
    const entry = component ?? (block.kind === "row" ? fromRow(block) : fromProse(block, blocks[at + 1]));
    if (!entry || !NAME.test(entry.name) || context.isOutput || !(context.isInput || component)) continue;
    const place = placeIn(entry.place ?? "") ?? context.in;
    const end = blocks[at + 1]?.text.startsWith(":") ? (blocks[at + 1] as Block).end : block.end;
    found.push({
      name: entry.name,
      in: place,
      required: isRequired(entry, context.label, hasFootnotes),
      type: entry.type,
      description: entry.description,
      start: block.start,
      end,
    });
  }
  return found;
}
