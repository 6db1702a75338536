import { z } from "zod";
import { fence } from "../../models/fence.js";
import type { Citation, Rejection } from "../../records/task.js";
import { linesOf } from "../pages/blocks.js";
import { cite } from "../pages/citation.js";
import { type Ask, type Checked, consult, sift } from "./consult.js";
import { holds } from "./excerpt.js";
import { literalsOf, methodSchema, pathSchema } from "./forms.js";
import { outlineOf } from "./outline.js";
import { type Section, textOf, whole } from "./sections.js";

/** An operation that the author saw in the outline. */
export interface Listed {
  method: string;
  path: string;
  section: Section;
  citation: Citation;
}

export interface Survey {
  /** The sections that speak for the whole API, most telling first. */
  general: Section[];
  listed: Listed[];
  rejected: Rejection[];
}

const replySchema = z.object({
  general: z.array(z.int()),
  operations: z.array(z.tuple([methodSchema, pathSchema, z.int()])),
});

const question = (
  api: string,
): string => `This is an outline of the docs of the ${api} API, or a part of it: numbered sections, each with the lines that may name a route.

Reply with {"general": [NUMBER, …], "operations": [["METHOD", "/path", NUMBER], …]}.

"general": up to 15 sections that say what holds for the whole HTTP API, the most important first: base URLs and versions, authentication and signing, how requests are written, errors, pagination and rate limits. A section brings its subsections. If only single operations show authentication or paging, add one or two of those.

"operations": every HTTP operation of this API that has a description here, with the section that describes it (the heading above its request, parameters and response). Write the path as its reference does, without host or query, starting with "/", with each parameter or example id as {name}. Count the requests that log in or fetch a token, even if only a guide describes them. List an operation again for each further section that describes it as a reference would. Leave out other services' APIs, WebSocket topics, pages of a web interface, requests that this API sends to its user, and routes that a changelog or a tutorial only mentions.`;

function checkListed(sections: readonly Section[], [method, path, number]: [string, string, number]): Listed | string {
  const section = sections[number - 1];
  if (!section) return `${method} ${path}: there is no section ${number}.`;
  const literals = literalsOf(path);
  const stretch = whole(section);
  const line = linesOf({ start: stretch.start, text: textOf(stretch) }).find(
    ({ text }) => text.includes("/") && literals.every((literal) => holds(text, literal)),
  );
  if (!line) return `${method} ${path}: no line of section ${number} gives this path.`;
  return { method, path, section, citation: cite(section.doc, line) };
}

function check(sections: readonly Section[], reply: z.output<typeof replySchema>): Checked<Omit<Survey, "rejected">> {
  const faults: string[] = [];
  const general = sift(reply.general, (number) => sections[number - 1] ?? `There is no section ${number}.`, faults);
  return { value: { general, listed: sift(reply.operations, (each) => checkListed(sections, each), faults) }, faults };
}

/** Has the author list the operations and the general sections. Undefined while a reply is awaited. */
export async function survey(
  ask: Ask,
  api: string,
  sections: readonly Section[],
  outlined: readonly Section[],
  budget: number,
): Promise<Survey | undefined> {
  const parts = await Promise.all(
    outlineOf(outlined, budget).map((outline, at) =>
      consult(ask, {
        id: `outline:${at + 1}`,
        role: "author",
        docs: fence(outline.trim()),
        question: question(api),
        schema: replySchema,
        check: (reply) => check(sections, reply),
      }),
    ),
  );
  const done = parts.filter((part) => part !== undefined);
  if (done.length < parts.length) return undefined;
  // Each part ranks its own sections, so they take turns.
  const ranked = done.flatMap(({ value }) => (value?.general ?? []).map((section, rank) => ({ section, rank })));
  return {
    general: ranked.sort((a, b) => a.rank - b.rank).map(({ section }) => section),
    listed: done.flatMap(({ value }) => value?.listed ?? []),
    rejected: done.flatMap(({ rejected }) => rejected),
  };
}
