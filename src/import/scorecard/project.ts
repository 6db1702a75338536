import { keyword } from "../../tables/values.js";
import { InputError } from "../../util/errors.js";
import type { Card } from "./card.js";

/** "Acme Docs (acme.dev)" goes by either half. */
function namesOf(project: string): string[] {
  return [project, ...project.split(/[()]/)].map(keyword).filter(Boolean);
}

/** "@acme/cli" is "cli" but not "@other/cli". */
export function sameProject(a: string, b: string): boolean {
  const unscoped = (own: string, other: string): string => (other.includes("/") ? own : own.replace(/^@?[\w-]+\//, ""));
  return a === b || namesOf(unscoped(a, b)).some((name) => namesOf(unscoped(b, a)).includes(name));
}

/** The project that the cards are about, as the latest names it; null if none does. */
export function commonProject(cards: readonly Card[]): string | null {
  const named = cards.filter((card): card is Card & { project: string } => card.project !== null);
  const last = named.at(-1);
  const other = last && named.find(({ project }) => !sameProject(project, last.project));
  if (!other) return last?.project ?? null;
  throw new InputError(
    `These are different projects: "${other.project}" (${other.source}) and "${last.project}" (${last.source}). A delta compares one project with itself; if it was renamed, give its name with --project.`,
  );
}
