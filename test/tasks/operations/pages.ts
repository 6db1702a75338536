import { readResponse } from "../../../src/surfaces/docs/page/read.js";
import { readSpec } from "../../../src/surfaces/docs/spec/spec.js";
import { shippedBanks } from "../../../src/tasks/banks.js";
import { buildTaskSet } from "../../../src/tasks/build.js";
import { docsOf } from "../docs.js";

const banks = shippedBanks();

export const fenced = (code, language = "") => `\`\`\`${language}\n${code}\n\`\`\``;

export const fromHtml = (html) =>
  readResponse({ bytes: Buffer.from(`<main>${html}</main>`), type: "text/html", url: "https://docs.acme.test/" }).text;

/** A page for each operation's title, such as `{ "List orders": "GET /orders" }`. */
export const reference = (operations) =>
  Object.entries(operations)
    .map(([title, call]) => `## ${title}\n\n\`${call}\`\n`)
    .join("\n");

export function specPage(paths, fields = {}) {
  const source = JSON.stringify({ openapi: "3.1.0", info: { title: "Acme" }, paths, ...fields });
  const { text } = readSpec(source);
  return { ...docsOf(text)[0], url: "https://docs.acme.test/openapi.json", kind: "openapi", source };
}

export const schemaPage = (text) => ({
  ...docsOf(text)[0],
  url: "https://docs.acme.test/schema.graphql",
  kind: "graphql",
});

/** The tasks of pages, each given as Markdown or whole. */
export async function tasksOf(pages, options = {}) {
  const all = [pages].flat();
  const docs = [
    ...docsOf(all.filter((page) => typeof page === "string")),
    ...all.filter((page) => typeof page !== "string"),
  ];
  const set = await buildTaskSet("Acme", docs, { banks, ...options });
  const ofKind = (wanted) => set.tasks.filter(({ kind }) => kind === wanted);
  return { ...set, requests: ofKind("request"), traps: ofKind("trap") };
}
