// A tool list in a file: results or JSON-RPC replies, an array of tools, or several of these in a row.
import { createScanner } from "jsonc-parser";
import { parseForeignJson } from "../../tables/json.js";
import { readText } from "../../tables/text.js";
import { InputError } from "../../util/errors.js";
import { isObject, type JsonObject } from "../../util/objects.js";
import type { Listing } from "./tools.js";

/** As Python's SDK and the model providers spell them. */
const SPELLINGS = { input_schema: "inputSchema", output_schema: "outputSchema" };
const HINT_SPELLINGS = {
  read_only_hint: "readOnlyHint",
  destructive_hint: "destructiveHint",
  idempotent_hint: "idempotentHint",
  open_world_hint: "openWorldHint",
};

/** No line of JSON starts so: the frame of an event stream, as curl saves one, a Markdown fence or a comment. */
const WRAPPING = /(?<=^|\n)(?:data:|(?:(?:event|id|retry|):|```|[ \t]*(?:\/\/|#)).*)/g;

const respelled = (object: JsonObject, spellings: Record<string, string>): JsonObject =>
  Object.fromEntries(
    Object.entries(object).map(([key, value]) => [Object.hasOwn(spellings, key) ? spellings[key] : key, value]),
  );

function toolOf(entry: unknown): unknown {
  if (!isObject(entry)) return entry;
  const { annotations } = entry;
  return {
    ...respelled(entry, SPELLINGS),
    ...(isObject(annotations) && { annotations: respelled(annotations, HINT_SPELLINGS) }),
  };
}

/** Pages that were appended to one file, each on one line or on many. */
function documentsOf(text: string): string[] {
  const scanner = createScanner(text, true);
  const documents: string[] = [];
  let [start, depth] = [0, 0];
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const sign = text.charAt(scanner.getTokenOffset());
    if (sign === "{" || sign === "[") depth++;
    else if ((sign === "}" || sign === "]") && --depth === 0) {
      documents.push(text.slice(start, scanner.getPosition()));
      start = scanner.getPosition();
    }
  }
  return [...documents, text.slice(start)].filter((each) => each.trim() !== "");
}

/** Plain JSON first, since the lenient reader would turn a schema's 64-bit bound into text. */
function parse(text: string, where: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return parseForeignJson(text, where);
  }
}

export async function readSavedList(path: string): Promise<Listing> {
  const text = (await readText(path)).replace(WRAPPING, "");
  if (text.trim() === "") throw new InputError(`${path} is empty. Save the result of tools/list in it.`);
  if (!/^\s*[[{]/.test(text)) {
    throw new InputError(`${path} is no saved tool list, which is JSON. To start a server, give its whole command.`);
  }
  const documents = documentsOf(text);
  const values = documents.flatMap((each, at) =>
    parse(each.trimStart(), documents.length > 1 ? `${path}, JSON value ${at + 1}` : path),
  );
  const listing: Listing = { entries: [], findings: [] };
  let next: unknown;
  for (const value of values) {
    const part = isObject(value) && isObject(value.result) ? value.result : value;
    if (Array.isArray(part)) listing.entries.push(...part);
    else if (!isObject(part)) listing.entries.push(part);
    else if ("error" in part && !("name" in part)) {
      throw new InputError(`${path} holds an error in place of tools. Save the list again.`);
    } else if (Array.isArray(part.tools) || "serverInfo" in part || "capabilities" in part) {
      if (Array.isArray(part.tools)) {
        listing.entries.push(...part.tools);
        next = part.nextCursor ?? part.next_cursor;
      }
      listing.info ??= part.serverInfo;
      if (typeof part.instructions === "string") listing.instructions = part.instructions;
      if (typeof part.protocolVersion === "string") listing.protocol = part.protocolVersion;
    } else if (!("jsonrpc" in part)) listing.entries.push(part);
  }
  if (next) throw new InputError(`${path} ends with a nextCursor, so it lacks tools. Append the later pages to it.`);
  const entries = listing.entries.map(toolOf);
  if (!entries.some((entry) => isObject(entry) && "inputSchema" in entry)) {
    throw new InputError(`${path} holds no tool with an inputSchema. Save the result of tools/list.`);
  }
  return { ...listing, entries };
}
