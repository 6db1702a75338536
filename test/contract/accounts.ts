import { readAccount } from "../../src/contract/read.js";
import { docsOf } from "../tasks/docs.js";

/** The account of pages, each given as Markdown or whole. */
export function accountOf(pages, options) {
  const all = [pages].flat();
  const [texts, whole] = [
    all.filter((page) => typeof page === "string"),
    all.filter((page) => typeof page !== "string"),
  ];
  return readAccount("Acme", [...docsOf(texts), ...whole], options);
}

/** Each fact's value or values by its template, with "conflict" where the docs disagree. */
export async function factsIn(pages) {
  const { facts, gaps } = await accountOf(pages);
  return Object.fromEntries([
    ...facts.map(({ template, values }) => [template, values.length > 1 ? values : values[0]]),
    ...gaps.filter(({ cause }) => cause === "conflict").map(({ template }) => [template, "conflict"]),
  ]);
}

/** What a form requires outside its path, as "place name". */
export const requiredBy = ({ parameters, bodies }) => [
  ...parameters.filter((each) => each.required && each.in !== "path").map((each) => `${each.in} ${each.name}`),
  ...(bodies[0]?.schema.required ?? []).map((name) => `body ${name}`),
];
