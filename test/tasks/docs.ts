import { shippedBanks } from "../../src/tasks/banks.js";
import { buildTaskSet } from "../../src/tasks/build.js";
import { sha256 } from "../../src/util/hash.js";

/** Pages of Markdown as a corpus holds them. */
export function docsOf(texts, origin = "https://docs.acme.test") {
  return [texts].flat().map((text, at) => {
    const hash = sha256(text);
    return {
      url: `${origin}/page${at + 1}`,
      title: "Acme",
      kind: "markdown",
      role: "reference",
      hash,
      body: hash,
      text,
    };
  });
}

const banks = shippedBanks();

/** Each fact's expected value by its template, with "conflict" or "rejected" where there is none. */
export async function factsOf(docs) {
  const { tasks, gaps, rejected } = await buildTaskSet("Acme", docs, { banks });
  return Object.fromEntries([
    ...tasks.filter(({ kind }) => kind === "fact").map(({ template, expected }) => [template, expected]),
    ...gaps.filter(({ cause }) => cause === "conflict").map(({ template }) => [template, "conflict"]),
    ...rejected.map(({ id, reason }) => [id, `rejected: ${reason}`]),
  ]);
}
