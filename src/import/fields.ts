import { keyword } from "../tables/values.js";
import { didYouMean, InputError } from "../util/errors.js";

export const REQUIRED_FIELDS = ["api", "task", "model", "condition", "passed"] as const;
const OPTIONAL_FIELDS = ["replicate", "kind", "template", "question", "expected", "answer", "doc", "error"] as const;
export const FIELDS: readonly string[] = [...REQUIRED_FIELDS, ...OPTIONAL_FIELDS];

/** Where the fields of a cell come from, when not from the columns of their own names. */
export interface Mapping {
  columns: ReadonlyMap<string, string>;
  constants: ReadonlyMap<string, string>;
}

function byField(flag: string, given: Readonly<Record<string, string>>): Map<string, string> {
  const values = new Map<string, string>();
  for (const [name, value] of Object.entries(given)) {
    const field = keyword(name);
    if (!FIELDS.includes(field)) {
      throw new InputError(
        `${flag} ${name}=${value}: "${name}" is not a field.${didYouMean(name, FIELDS)} The field comes first, and is one of ${FIELDS.join(", ")}.`,
      );
    }
    if (values.has(field)) throw new InputError(`${flag} names "${field}" twice. Give it once.`);
    values.set(field, value.trim());
  }
  return values;
}

export function makeMapping(map: Readonly<Record<string, string>>, set: Readonly<Record<string, string>>): Mapping {
  const mapping = { columns: byField("--map", map), constants: byField("--set", set) };
  const both = [...mapping.columns.keys()].find((field) => mapping.constants.has(field));
  if (both) throw new InputError(`"${both}" is given by both --map and --set. Use one of them.`);
  return mapping;
}

/** The columns that a results table cannot do without. */
export function neededColumns({ columns, constants }: Mapping): string[] {
  const own = REQUIRED_FIELDS.filter((field) => !columns.has(field) && !constants.has(field));
  return [...new Set([...own, ...columns.values()])];
}

export function mappingAdvice(missing: string[]): string {
  const field = missing.find((name) => FIELDS.includes(name));
  return field
    ? `Name the column that holds it with --map ${field}=COLUMN, or give all rows one value with --set ${field}=VALUE.`
    : "Check the name given to --map.";
}
