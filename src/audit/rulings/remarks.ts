// What an auditor must be told of a cell beside its question and answer, in the same words on the desk and in sheets.
import { describeMasks, describePassRate } from "../../evidence/counted.js";
import type { Evidence } from "../records.js";

export function twinRemarks({ twin }: Evidence): string[] {
  if (!twin) return [];
  const rates = ({ closed, open }: typeof twin.own): string =>
    `${describePassRate(closed)} without the docs, ${describePassRate(open)} with them`;
  return [
    `A masked twin of ${twin.of}, asked on a copy of the docs in which names carry a tag. Only the tagged name is right.`,
    ...(twin.masks.length > 0 ? [`Here ${describeMasks(twin.masks)}.`] : []),
    `Passes on the original: ${rates(twin.original)}.`,
    `Passes on the twin: ${rates(twin.own)}.`,
  ];
}

export function keyRemarks({ confirmed, unreadable }: Evidence): string[] {
  return [
    confirmed === false && "Its key is unconfirmed.",
    unreadable === true && "The reply holds no answer that can be read.",
  ].filter((remark) => remark !== false);
}

export function firstVerdict({ before }: NonNullable<Evidence["permit"]>): string {
  return `At first: ${before.outcome}. ${before.reason ?? ""}`.trim();
}
