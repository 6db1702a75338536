import type { z } from "zod";
import type { CitedForm, CitedWay } from "../../records/contract.js";
import { checkWay, signatureOf, type writtenWaySchema } from "./access.js";
import { sift } from "./consult.js";
import type { Excerpt } from "./excerpt.js";
import { checkForm, type WrittenForm } from "./forms.js";

/** Forms, and the ways that they take beyond those of the general sections. */
export interface Alternatives {
  forms: CitedForm[];
  ways: CitedWay[];
  faults: string[];
}

/** Checks a reply's forms and further ways. Such a way is named by what it sends, so that two replies cannot clash. */
export function checkAlternatives(
  reply: { forms: WrittenForm[]; ways: z.output<typeof writtenWaySchema>[] },
  passages: Excerpt,
  general: Excerpt,
  known: readonly CitedWay[],
): Alternatives {
  const faults: string[] = [];
  const knownAs = (way: Pick<CitedWay, "id" | "credentials">): string | undefined =>
    known.find((other) => signatureOf(other) === signatureOf(way))?.id;
  const ids = new Map(reply.ways.map((way) => [way.id, knownAs(way) ?? (signatureOf(way) || "nothing")]));
  const further = reply.ways.filter((way) => knownAs(way) === undefined);
  const ways = sift(further, (way) => checkWay(way, passages), faults).map((way) => ({
    ...way,
    id: ids.get(way.id) as string,
  }));
  const renamed = reply.forms.map(({ access, ...form }) => ({
    ...form,
    access: access && { ...access, ways: access.ways.map((id) => ids.get(id) ?? id) },
  }));
  return {
    forms: sift(renamed, (form) => checkForm(form, passages, general, [...known, ...ways]), faults),
    ways,
    faults,
  };
}
