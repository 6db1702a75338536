import type { Reading } from "./reading.js";

/** No docs: what the model already knows. */
export const closed: Reading = {
  open: () => () => null,
};
