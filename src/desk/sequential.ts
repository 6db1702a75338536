// What the desk says of a sequential test.
import { describeLimit } from "../audit/conclusion/paragraph.js";
import { nounOf } from "../audit/records.js";
import { resolveRulings } from "../audit/rulings/resolve.js";
import { readRulings } from "../audit/rulings/rulings.js";
import { certifiedAfter } from "../audit/rulings/sequential.js";
import { count } from "../util/text.js";
import { nextOpen, type Seat } from "./seat.js";

export const RESUMED =
  "Your rulings alone would stop the test, but one was overruled, which has moved the stop. It goes on.";

export interface TestState {
  certified: boolean;
  text: string;
}

/** An auditor with cells to go learns nothing here of the others' rulings. Undefined for the other designs. */
export function testState(seat: Seat): TestState | undefined {
  const { audit, who, resumed, stopped } = seat;
  const { id, limit, frame } = audit.plan;
  if (limit === undefined) return undefined;
  const claim = `the error rate is below ${describeLimit(limit)}`;
  const open = (text: string): TestState => ({ certified: false, text });
  if (who.role === "auditor" && !stopped && nextOpen(seat)) {
    return open(resumed ? RESUMED : `Your rulings do not certify so far that ${claim}. The test stops once they do.`);
  }
  const { findings, disputed } = resolveRulings(readRulings(audit));
  const stop = certifiedAfter(audit, findings);
  if (stop !== null) {
    return {
      certified: true,
      text: `Certified after ${count(stop, nounOf(audit.plan))}: ${claim}, at 95% confidence.`,
    };
  }
  const gap = audit.sample.find((unit) => !findings.has(unit.id));
  if (!gap) {
    const more =
      audit.sample.length < frame.units
        ? `"doclift audit extend ${id} --size N" adds to it.`
        : "The whole frame is ruled, so the conclusion gives the exact rate.";
    return open(`The budget has ended, and it is not certified that ${claim}. ${more}`);
  }
  const step = disputed.has(gap.id)
    ? `It waits on a dispute, which may move the stop: "doclift audit serve ${id} --adjudicate".`
    : `It needs further rulings: "doclift audit serve ${id}", without --adjudicate.`;
  return open(`It is not certified so far that ${claim}. ${step}`);
}
