// What --strata may name.
import { median } from "simple-statistics";
import type { Cohort } from "../../score/cohort.js";
import type { ApiScore } from "../../score/score.js";
import { sqlText } from "../../snapshot/database.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { keyword } from "../../tables/values.js";
import { didYouMean, InputError, listSome } from "../../util/errors.js";

/** A value that the whole API has, an SQL expression over `cells`, or the level of suspicion. */
export type Field = { name: string } & ({ ofApi(score: ApiScore): string } | { sql: string } | { suspicion: true });

const CELL_FIELDS = ["task", "model", "replicate", "kind", "template"];
/** An imported column of the same name comes first, since an import has no twins and no unreadable replies. */
const SCAN_FIELDS = new Map([
  ["masked", "if(twin_of IS NULL, 'original', 'masked twin')"],
  ["unreadable", "if(unreadable, 'unreadable', 'readable')"],
]);
const ATTRIBUTE = "attributes.";

export function apiFields(cohort: Cohort): Map<string, (score: ApiScore) => string> {
  const fames = cohort.apis.flatMap(({ score }) => (score.status === "scored" ? (score.fame ?? []) : []));
  const middle = fames.length > 0 ? median(fames) : 0.5;
  return new Map<string, (score: ApiScore) => string>([
    ["api", ({ api }) => api],
    ["scan", ({ scan }) => scan],
    ["status", ({ status }) => status],
    ["grade", ({ grade }) => grade ?? "ungraded"],
    ["fame", ({ fame }) => (fame !== null && fame > middle ? "high fame" : "low fame")],
  ]);
}

export async function resolveFields(snapshot: Snapshot, cohort: Cohort, names: readonly string[]): Promise<Field[]> {
  const ofApis = apiFields(cohort);
  const builtIn = [...ofApis.keys(), ...CELL_FIELDS, "suspicion"];
  const stored = names.every((name) => builtIn.includes(name))
    ? []
    : await snapshot.query<{ name: string }>(
        "SELECT DISTINCT unnest(map_keys(attributes)) AS name FROM cells ORDER BY 1",
      );
  const attributes = stored.map(({ name }) => name);
  return names.map((name) => {
    const ofApi = ofApis.get(name);
    if (ofApi) return { name, ofApi };
    if (name === "suspicion") return { name, suspicion: true };
    if (CELL_FIELDS.includes(name)) return { name, sql: `${name}::VARCHAR` };
    const typed = name.startsWith(ATTRIBUTE) ? name.slice(ATTRIBUTE.length) : name;
    const key = attributes.includes(typed) ? typed : attributes.find((each) => keyword(each) === keyword(typed));
    if (key !== undefined) return { name, sql: `attributes[${sqlText(key)}]` };
    const sql = SCAN_FIELDS.get(name);
    if (sql) return { name, sql };
    const choices = [...builtIn, ...SCAN_FIELDS.keys(), ...attributes];
    throw new InputError(
      `--strata: "${name}" is no field or attribute.${didYouMean(name, choices)} Choose from: ${listSome(choices, 30)}.`,
    );
  });
}
