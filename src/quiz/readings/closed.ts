import { SYSTEM } from "../prompt.js";
import type { Reading } from "./reading.js";

/** No docs: what the model already knows. */
export const closed: Reading = {
  system: SYSTEM.closed,
  open: () => () => null,
};
