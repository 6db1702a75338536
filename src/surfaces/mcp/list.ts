import type { CorpusFinding } from "../../records/corpus.js";
import { count } from "../../util/text.js";
import { Fault } from "./line.js";
import type { Session } from "./session.js";
import { nameOf } from "./tools.js";

const MOST_PAGES = 2000;

/** Every entry of a server's list. A list that may be incomplete is a fault: a tool that was not seen could answer a task. */
export async function listAll(session: Session): Promise<{ entries: unknown[]; findings: CorpusFinding[] }> {
  const pages: unknown[][] = [];
  const followed = new Set<string>();
  let cursor: string | undefined;
  while (pages.length < MOST_PAGES) {
    const reply = await session.listTools(cursor);
    const { tools, nextCursor } = "result" in reply ? reply.result : {};
    const isFirstAgain = Array.isArray(tools) && nameOf(tools[0]) === nameOf(pages[0]?.[0]);
    if (cursor === "" && (isFirstAgain || ("error" in reply && reply.error.code === -32602))) {
      const message = "The list ends with an empty nextCursor, which a client must follow. Leave it out.";
      return { entries: pages.flat(), findings: [{ kind: "empty-cursor", url: null, message }] };
    }
    const page = `page ${pages.length + 1} of its tools`;
    if ("error" in reply) {
      throw new Fault(`The server refused ${page} (error ${reply.error.code})`, { said: reply.error.message });
    }
    if (!Array.isArray(tools)) throw new Fault(`The server sent no list as ${page}`);
    pages.push(tools);
    if (nextCursor === undefined || nextCursor === null) return { entries: pages.flat(), findings: [] };
    if (typeof nextCursor !== "string") throw new Fault(`The cursor after ${page} is no string`);
    if (followed.has(nextCursor)) throw new Fault(`The list of tools never ends: ${page} repeats a cursor`);
    followed.add(nextCursor);
    cursor = nextCursor;
  }
  throw new Fault(`The list of tools had not ended after ${count(MOST_PAGES, "page")}`);
}
