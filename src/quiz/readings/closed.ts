import { SYSTEM } from "../prompt.js";
import type { Reading } from "./reading.js";

/** No docs: what the model already knows. */
export const closed: Reading = {
  condition: "closed",
  system: SYSTEM.closed,
  suits: () => true,
  open: () => () => null,
};
