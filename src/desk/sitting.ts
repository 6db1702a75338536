// A tab can outlive its desk. Each page names the seat that it was made for, and no other seat answers it.
import type { Context } from "hono";
import type { Workspace } from "../records/workspace.js";
import { InputError } from "../util/errors.js";
import { hashOf } from "../util/hash.js";

/** The same after a restart for the same work and the same person. */
export const seatToken = ({ root }: Workspace, work: string, name: string, ...standing: string[]): string =>
  hashOf([root, work, name.toLowerCase(), ...standing]).slice(0, 12);

export function otherSeat(now: string): InputError {
  return new InputError(
    `Nothing was saved: this tab is from an earlier desk, and the desk now serves ${now}. Start it again as it was, or open its address anew.`,
  );
}

/** The script sends the token as a header, and a form in its address. */
export function refuseOtherSeat({ req }: Context, token: string, now: string): void {
  const claimed = req.header("desk-seat") || req.query("seat");
  if (claimed && claimed !== token) throw otherSeat(now);
}
