import type { Workspace } from "../../records/workspace.js";
import type { Selection } from "../../score/cohort.js";
import { sumBy } from "../../util/collections.js";
import { InputError } from "../../util/errors.js";
import {
  fixedSizeForLimit,
  type LimitSizes,
  POWER,
  sequentialSizeForLimit,
  sizeForMargin,
  sizeForOverturned,
} from "../design/sizes.js";
import type { FrameKind } from "../records.js";
import { gradeBands } from "./sample.js";

/** One claim, of `limit`, `margin` and `overturned`. Rates run from 0 to 1. */
export interface AuditClaim extends Selection {
  /** That the error rate is below this. */
  limit?: number | undefined;
  /** That the error rate is known to within this. */
  margin?: number | undefined;
  /** That at most so many grades are wrong. */
  overturned?: number | undefined;
  /** The rate that you expect: by default a fifth of the limit, or a half for a margin. */
  expect?: number | undefined;
  /** The failed cells in the frame. With it, no workspace is needed. */
  failures?: number | undefined;
  frame?: FrameKind | undefined;
}

export type AuditSizes = { failures: number } & (
  | {
      limit: number;
      expected: number;
      power: number;
      sequential: LimitSizes & { median: number | null };
      cell: LimitSizes;
    }
  | { margin: number; expected: number; rulings: number }
  | { frame: number; overturned: number; apis: number; rulings: number }
);

function forLimit(failures: number, limit: number, expected = limit / 5): AuditSizes {
  if (expected >= limit)
    throw new InputError("No sample can certify a limit that the rate reaches. Give a lower --expect.");
  const sequential = sequentialSizeForLimit(failures, limit, expected);
  return { failures, limit, expected, power: POWER, sequential, cell: fixedSizeForLimit(failures, limit, expected) };
}

function forMargin(failures: number, margin: number, expected = 0.5): AuditSizes {
  return { failures, margin, expected, rulings: sizeForMargin(failures, margin, expected) };
}

function checkClaim({ limit, margin, overturned, expect, failures }: AuditClaim): void {
  if ([limit, margin, overturned].filter((claim) => claim !== undefined).length !== 1) {
    throw new InputError("Name one claim: --limit 5%, --margin 5% or --overturned 10.");
  }
  if (overturned !== undefined && failures !== undefined) {
    throw new InputError("Grades are counted in the workspace. Leave out the number of failures.");
  }
  const isCount = (value: number | undefined, least: number): boolean =>
    value === undefined || (Number.isSafeInteger(value) && value >= least);
  if (!isCount(failures, 1) || !isCount(overturned, 0)) {
    throw new InputError("Give the failures as a whole number from 1 up, and overturned grades from 0 up.");
  }
  const isRate = (value = 0.5): boolean => value > 0 && value < 1;
  if (!isRate(limit) || !isRate(margin) || !(expect === 0 || isRate(expect))) {
    throw new InputError("Give each rate between 0 and 1, such as 0.05 for 5%.");
  }
}

/** How many rulings a claim needs. */
export async function planAudit(workspace: Workspace | undefined, claim: AuditClaim): Promise<AuditSizes> {
  checkClaim(claim);
  const { limit, margin = 0, overturned, expect, frame = "reference" } = claim;
  if (claim.failures === undefined && !workspace) throw new InputError("Give a workspace, or the number of failures.");
  const bands = workspace && claim.failures === undefined ? await gradeBands(workspace, frame, claim) : [];
  const failures = claim.failures ?? sumBy(bands, (band) => band.cells);
  if (overturned !== undefined) {
    const { apis, rulings } = sizeForOverturned(bands, overturned);
    return { failures, frame: sumBy(bands, (band) => band.units), overturned, apis, rulings };
  }
  return limit === undefined ? forMargin(failures, margin, expect) : forLimit(failures, limit, expect);
}
