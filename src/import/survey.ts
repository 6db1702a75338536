import { distance } from "fastest-levenshtein";
import type { Cell } from "../records/cell.js";
import { keyword } from "../tables/values.js";
import { groupBy } from "../util/collections.js";
import { listSome } from "../util/errors.js";
import { compareText } from "../util/hash.js";
import { FIELDS } from "./fields.js";

/** Counts the cells of an import, and notices what is allowed but probably not meant. */
export class Survey {
  cells = 0;
  invalid = 0;
  readonly apis = new Set<string>();
  readonly models = new Set<string>();
  readonly attributes = new Set<string>();
  readonly #filled = new Set<string>();

  add(cell: Cell): void {
    this.cells++;
    if (cell.outcome === "invalid") this.invalid++;
    this.apis.add(cell.api);
    this.models.add(cell.model);
    for (const name in cell.attributes) this.attributes.add(name);
    for (const field of FIELDS) if (cell[field as keyof Cell] !== undefined) this.#filled.add(field);
  }

  warnings(): string[] {
    return [...lookalikes("APIs", this.apis), ...lookalikes("models", this.models), ...this.#nearFields()];
  }

  /** A column named "errors" would otherwise let errors count as fails. */
  #nearFields(): string[] {
    const unused = FIELDS.filter((field) => field !== "passed" && !this.#filled.has(field));
    return [...this.attributes].sort(compareText).flatMap((name) => {
      const key = keyword(name);
      const field = unused.find((word) => distance(key, word) <= 1 || (word === "error" && /^err(or)?(m|$)/.test(key)));
      return field
        ? [`The column "${name}" was kept as an attribute. If it is the ${field}, use --map ${field}=${name}.`]
        : [];
    });
  }
}

function lookalikes(what: string, names: Set<string>): string[] {
  const groups = [
    ...groupBy([...names].sort(compareText), (name) => name.toLowerCase().replace(/[\s_-]+/g, "")).values(),
  ];
  const alike = groups
    .filter((group) => group.length > 1)
    .map((group) => group.map((name) => `"${name}"`).join(" and "));
  if (alike.length === 0) return [];
  return [`These names differ only in case or spacing, and count as different ${what}: ${listSome(alike, 4)}.`];
}
