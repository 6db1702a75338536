import { parseTarget, type Target } from "../../paths.js";

/** A method with a path, and the words beside them. */
export interface NamedRoute extends Target {
  method: string;
  label: string;
}

const ONE = "(?:GET|POST|PUT|PATCH|DELETE|DEL|HEAD|OPTIONS)";
const METHODS = `\\[?${ONE}(?:(?: ?[/|,] ?| or | )${ONE}\\b){0,5}\\]?`;
/** A placeholder may hold spaces. */
const TARGET = "(?:<[\\w :-]{1,40}>|\\{\\w{1,20} [\\w ]{1,20}\\}|[^\\s\"'|<>，。；（）、]){1,500}";
const LABEL =
  "(?:(?:https? |api |request )?(?:end ?point|url|uri|path|route|request|method|verb|definition|syntax|resource)s?(?: (?:url|path|type))?|(?:请求|接口)?(?:方法|方式|路径|地址|接口|url)|メソッド|エンドポイント|パス|m[ée]t(?:odo|hode)|ruta|pfad|chemin|метод|адрес)";
const LEAD = `^(?:${LABEL} ?[:：] ?|\\d[\\d.]{0,8} |\\.\\. http:)?`;

const METHOD_FIRST = new RegExp(
  `${LEAD}(${METHODS})(?::{1,2} | [-–] | {1,12}|(?=/|https?:))(${TARGET})(?: HTTP/[\\d.]{1,3})?(.*)$`,
  "i",
);
const METHOD_LAST = new RegExp(`${LEAD}(${TARGET}) (?:[-–:] )?\\(?(${METHODS})\\)?$`);
const TITLE_FIRST = new RegExp(`^(.{3,100}?)(?: ?[:：] ?| [-–—] | ?[[(（]| )(${METHODS}) (${TARGET})$`);
const METHODS_ALONE = new RegExp(`${LEAD}(${METHODS})$`, "i");
const TARGET_ALONE = new RegExp(`${LEAD}(${TARGET})$`, "i");
const LABEL_ALONE = new RegExp(`^:?${LABEL} ?[:：]?$`, "i");
const IN_SENTENCE = new RegExp(
  `\\b(${ONE})(?: (?:request|call)s? (?:to|on|at|against)(?: the)?| to)? (${TARGET})`,
  "g",
);
const ANY_METHOD = new RegExp(ONE, "i");

export const isLabel = (text: string): boolean => LABEL_ALONE.test(text);

function methodsOf(text: string): string[] {
  return (text.toUpperCase().match(/[A-Z]{3,}/g) ?? []).map((method) => (method === "DEL" ? "DELETE" : method));
}

/** Without a leading slash, only `orders/:id` after a method in capitals is taken for a path. */
function targetOf(written: string, mayBeRelative = false): Target | undefined {
  let text = written.replace(/[.,;:!]{1,3}$/, "");
  for (const [open, close] of ["()", "[]"] as const) {
    if (text.endsWith(close ?? "") && !text.includes(open ?? "")) text = text.slice(0, -1);
  }
  const isRooted =
    /^(?:\/(?!\/)|https?:\/\/|[$<{[A-Z][^/]{1,42}\/|[\w.-]{1,80}\.[a-z]{2,12}\/)/.test(text) &&
    !/^[A-Z][a-z]/.test(text);
  const isRelative = mayBeRelative && /^[a-z][\w.-]*\/./.test(text);
  return (isRooted || isRelative) && !METHODS_ALONE.test(text.replace(/^\//, "").toUpperCase())
    ? parseTarget(text)
    : undefined;
}

export function calls(methods: string[], target: Target | undefined, label = ""): NamedRoute[] {
  return target ? methods.map((method) => ({ ...target, method, label })) : [];
}

/** The methods of a line that holds nothing else. */
export function methodsAlone(text: string): string[] {
  const found = text.length < 80 ? METHODS_ALONE.exec(text.replace(/^: /, ""))?.[1] : undefined;
  return found ? methodsOf(found) : [];
}

/** The path or URL of a line that holds nothing else. */
export function targetAlone(text: string): Target | undefined {
  const found = text.includes("/") ? TARGET_ALONE.exec(text.replace(/^: /, ""))?.[1] : undefined;
  return found ? targetOf(found) : undefined;
}

/** A component such as `<Endpoint method="GET" path="/orders">` or `<Route method="GET">/orders</Route>`. */
function fromAttributes(text: string): NamedRoute[] {
  const method = /\b(?:method|verb)=["'{]{1,2}(\w{3,7})["']/.exec(text)?.[1] ?? "";
  const target =
    /\b(?:path|url|endpoint|route|label)=["'{]{1,2}([^"']{1,500})["']/.exec(text)?.[1] ??
    /^<[^<>]{1,200}>([^<>]{1,500})<\//.exec(text)?.[1] ??
    "";
  const summary = /\b(?:summary|title)="([^"]{1,200})"/.exec(text)?.[1];
  return calls(methodsAlone(method), targetOf(target), summary);
}

/** The calls that a line is there to name: it holds a method and a path, and at most a title beside them. */
export function callsOfLine(text: string, isCode: boolean): NamedRoute[] {
  if (!text.includes("/") || !ANY_METHOD.test(text)) return [];
  if (!isCode && /^(?:<[A-Za-z]|\{[%{]|::)/.test(text)) return fromAttributes(text);
  const [, methods = "", target = "", rest = ""] = METHOD_FIRST.exec(text) ?? [];
  const isShouted = methods === methods.toUpperCase();
  const label = /^(?:$|\s{2,}(?:[-–—#]|\/\/|→)?|\s?(?:[-–—:：#(（→]|\/\/))\s*(.*)$/.exec(
    target.endsWith(":") ? `:${rest}` : rest,
  )?.[1];
  if (methods && label !== undefined && (isShouted || rest === "")) {
    return calls(methodsOf(methods), targetOf(target, isShouted), label.replace(/^([^()]*)\)$/, "$1"));
  }
  if (isCode) return [];
  const [, path = "", after = ""] = METHOD_LAST.exec(text) ?? [];
  if (after) return calls(methodsOf(after), targetOf(path));
  const [, title = "", before = "", last = ""] =
    (text.length < 250 && !/[.。]$/.test(text) && TITLE_FIRST.exec(text)) || [];
  return title.includes("/") || title.split(" ").length > 8 ? [] : calls(methodsOf(before), targetOf(last), title);
}

/** The purpose in "To cancel an order, send DELETE …" or in "DELETE … cancels an order". */
function purposeOf(before: string, after: string): string {
  const stated = /(?:^|\. )To ([^.,]{3,80}), (?:send|call|use|make|issue)(?: an?)? $/.exec(before)?.[1];
  return stated ?? (before === "" ? /^ ([a-z]+s [^.]{3,80})\./.exec(after)?.[1] : undefined) ?? "";
}

/** Calls that a sentence mentions in passing. */
export function callsInSentence(text: string): NamedRoute[] {
  return [...text.matchAll(IN_SENTENCE)].flatMap(({ 0: found, 1: method = "", 2: target = "", index }) =>
    calls(methodsOf(method), targetOf(target), purposeOf(text.slice(0, index), text.slice(index + found.length))),
  );
}
