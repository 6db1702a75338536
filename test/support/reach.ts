// Finds how a source file could open a connection or start a program. It catches a slip, and is no sandbox.
import { parseAst } from "vitest/node";

/** Modules that do neither. Any other counts, so a new dependency is looked at before it is used freely. */
const OFFLINE = new Set(
  `node:assert node:buffer node:console node:crypto node:events node:fs node:os node:path node:querystring
  node:readline node:stream node:string_decoder node:timers node:url node:util node:zlib
  @exodus/bytes ajv commander csv-parse csv-stringify diff doclift fastest-levenshtein fflate fzstd graphql
  hast-util-from-parse5 hono html-encoding-sniffer htmlparser2 ipaddr.js jsonc-parser jstat markdown-it minisearch
  p-limit parse5 preact preact-render-to-string read-excel-file rehype-remark remark-gfm remark-stringify shlex
  simple-statistics string-width unified vega-lite write-excel-file yaml zod`.split(/\s+/),
);
/** What may be taken from the others. `createRequire` is followed to what it loads. */
const OFFLINE_NAMES = {
  "node:http": ["STATUS_CODES"],
  "node:net": ["isIP"],
  "node:module": ["createRequire"],
  "node:v8": ["serialize", "deserialize"],
};
const GLOBALS = ["fetch", "WebSocket", "EventSource", "XMLHttpRequest", "eval", "Function", "require", "createRequire"];
const OF_PROCESS = ["getBuiltinModule", "binding", "dlopen", "execve"];
const COMPUTED = "a computed import";

function loading(source) {
  if (typeof source?.value !== "string") return [COMPUTED];
  if (/^hono\/(client|proxy)/.test(source.value)) return [source.value];
  const name = /^(@[^/]+\/)?[^/]*/.exec(source.value)[0];
  return name.startsWith(".") || OFFLINE.has(name) ? [] : [name];
}

function importing(node) {
  const isType = (each) => (each.importKind ?? each.exportKind) === "type";
  const isOffline = ({ imported, local }) =>
    imported?.name === local.name && OFFLINE_NAMES[node.source.value]?.includes(local.name);
  const harmless = node.specifiers?.length > 0 && node.specifiers.every((each) => isType(each) || isOffline(each));
  return isType(node) || harmless ? [] : loading(node.source);
}

function member({ object, property, computed }) {
  const name = computed ? property.value : property.name;
  if (object.name === "process" && OF_PROCESS.includes(name)) return [`process.${name}`];
  if (!["globalThis", "global"].includes(object.name)) return within([object, computed && property]);
  if (name === undefined) return [object.name];
  return GLOBALS.includes(name) ? [`globalThis.${name}`] : [];
}

function bound(pattern) {
  if (pattern?.type === "Identifier") return [pattern.name];
  if (pattern?.properties) return pattern.properties.flatMap(({ value }) => bound(value));
  return pattern?.left ? bound(pattern.left) : [];
}

/** The parameters of a function or the variables of a block, which hide globals of their names. */
function declaredBy({ type, params, body }) {
  if (type !== "BlockStatement") return Array.isArray(params) ? params.flatMap(bound) : [];
  return body.flatMap(({ declarations = [] }) => declarations).flatMap(({ id }) => bound(id));
}

function within(node) {
  if (!node || typeof node !== "object") return [];
  if (node.type === "ImportExpression") return loading(node.source);
  if (node.source?.type) return importing(node);
  if (node.callee?.callee?.name === "createRequire") return loading(node.arguments[0]);
  if (node.type === "MemberExpression") return member(node);
  if (node.type === "Identifier") return [...GLOBALS, "globalThis", "global"].filter((name) => name === node.name);
  // A property's own name refers to nothing.
  const found = Object.entries(node).flatMap(([field, child]) =>
    field === "key" && !node.computed ? [] : within(child),
  );
  const own = declaredBy(node).filter((name) => GLOBALS.includes(name));
  return found.filter((name) => !own.includes(name));
}

/** The modules and globals through which `text` could reach outside its process. */
export function reachOf(file, text) {
  return [...new Set(within(parseAst(text, { lang: file.endsWith("x") ? "tsx" : "ts" }).body))].sort();
}
