import { faultsOf } from "../../checks/check.js";
import type { Snapshot } from "../../snapshot/snapshot.js";
import { drawFaults } from "../design/integrity.js";
import type { Plan } from "../records.js";
import { type Audit, FILES, openAudit, readSignoff } from "../store.js";
import { computeConclusion, fileHashes, isSigned, storedConclusion } from "./conclude.js";
import type { Conclusion } from "./conclusion.js";
import { particulars } from "./paragraph.js";

/** Equal, but for the last digits of a number, which another Node release may round otherwise. */
function alike(a: unknown, b: unknown): boolean {
  if (typeof a === "number" && typeof b === "number") return Math.abs(a - b) < 1e-9;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return a === b;
  const keys = new Set([...Object.keys(a), ...Object.keys(b)]);
  return [...keys].every((key) => alike(Reflect.get(a, key), Reflect.get(b, key)));
}

const figuresIn = (texts: readonly string[]): string[] => texts.join(" ").match(/\d+(?:[.,]\d+)*%?/g) ?? [];

/** A later release may word a conclusion otherwise. Its stored words stand, as long as each of their figures is recomputed. */
function inStoredWords(plan: Plan, again: Conclusion, stored: Conclusion): Conclusion {
  const hold = (words: readonly string[], today: readonly string[]): boolean => {
    const figures = new Set(figuresIn(today));
    return figuresIn(words).every((figure) => figures.has(figure));
  };
  return {
    ...again,
    adjudicated: stored.adjudicated === undefined ? undefined : again.adjudicated,
    paragraph: hold([stored.paragraph], [again.paragraph, ...particulars(plan, again).flat()])
      ? stored.paragraph
      : again.paragraph,
    notices: hold(stored.notices, again.notices) ? stored.notices : again.notices,
    lowGrades: again.lowGrades.map((grade, at) => {
      const { properties } = stored.lowGrades[at] ?? grade;
      return hold(properties, grade.properties) ? { ...grade, properties } : grade;
    }),
  };
}

export function conclusionFaults(audit: Audit): string[] {
  const stored = storedConclusion(audit);
  if (!stored) return [];
  const hashes = fileHashes(audit);
  const changed = Object.keys({ ...hashes, ...stored.basis }).filter((file) => hashes[file] !== stored.basis[file]);
  if (changed.length > 0) return changed.map((file) => `${file} has changed since ${FILES.conclusion} was written`);
  // The checks describe the whole workspace on that day, so they are taken as stored.
  const computed = computeConclusion(audit, stored.checks);
  const isOfFirstRelease = stored.adjudicated === undefined;
  const again = isSigned(audit) || isOfFirstRelease ? inStoredWords(audit.plan, computed, stored) : computed;
  const fields = (Object.keys(again) as (keyof Conclusion)[]).filter((field) => !alike(again[field], stored[field]));
  return fields.map((field) => `"${field}" in ${FILES.conclusion} is not what the rulings give`);
}

/** Recomputes an audit's frame hash, sample and conclusion from its files, and names each thing that differs. */
export function verifyAudit({ workspace }: Pick<Snapshot, "workspace">, id: string): string[] {
  return faultsOf(() => {
    const audit = openAudit(workspace, id);
    const broken =
      readSignoff(audit) && !isSigned(audit) ? [`the audit is no longer what ${FILES.signoff} signed`] : [];
    return [...drawFaults(audit), ...conclusionFaults(audit), ...broken];
  });
}
