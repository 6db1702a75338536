import { canonicalJson, sha256 } from "../util/hash.js";

export interface CellKey {
  api: string;
  task: string;
  model: string;
  condition: "closed" | "open";
  replicate: number;
}

function encodeField(field: string): string {
  return field.replaceAll("%", "%25").replaceAll("|", "%7C");
}

/** `API|TASK|MODEL|CONDITION|REPLICATE`: a cell's name within its scan. */
export function cellId(cell: CellKey): string {
  return `${encodeField(cell.api)}|${encodeField(cell.task)}|${encodeField(cell.model)}|${cell.condition}|${cell.replicate}`;
}

/** What an audit calls a need of an API. */
export const needKey = (api: string, need: string): string => `${encodeField(api)}|need|${encodeField(need)}`;

/** The inverse of `cellId`. */
export function cellKeyOf(id: string): CellKey {
  const [api = "", task = "", model = "", condition, replicate] = id
    .split("|")
    .map((field) => field.replaceAll("%7C", "|").replaceAll("%25", "%"));
  return { api, task, model, condition: condition === "closed" ? "closed" : "open", replicate: Number(replicate) };
}

const PLAIN_NAME = /^[a-z0-9][a-z0-9_-]{0,79}$/;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/** A file name for any name. Different names stay apart, also on file systems that ignore case. */
export function slug(name: string): string {
  if (PLAIN_NAME.test(name) && !WINDOWS_DEVICE.test(name)) return name;
  const readable = name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .slice(0, 60)
    .replace(/^-|-$/g, "");
  return `${readable || "x"}-${sha256(name).slice(0, 8)}`;
}

/** The offline lexical reader, which is not a language model. */
export const BASELINE = "baseline";

/** A model's name in cells: its spec less the server's address or the program, which may change between runs. */
export function modelName(spec: string): string {
  return spec.replace(spec.startsWith("command:") ? /@.*$/s : /@https?:\/\/.*$/, "");
}

/** A hash of what was built from some docs. A local server's port changes from run to run, and is no part of it. */
export function contentId(content: object, docs: readonly { url: string }[]): string {
  const origins = new Set(
    docs.flatMap(({ url }) => /^https?:\/\/(?:localhost|127\.0\.0\.1|\[::1\]):\d+/.exec(url) ?? []),
  );
  return sha256(
    [...origins].reduce((text, origin) => text.replaceAll(`${origin}/`, "/"), canonicalJson(content)),
  ).slice(0, 16);
}
