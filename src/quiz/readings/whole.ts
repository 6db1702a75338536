import { sumBy } from "../../util/collections.js";
import { SEPARATOR_LENGTH, SYSTEM } from "../prompt.js";
import type { Reading } from "./reading.js";

/** Every page, and so the same prefix for every question. */
export const whole: Reading = {
  condition: "open",
  system: SYSTEM.open,
  suits: (pages, { docsBudget }) =>
    sumBy(pages.values(), (text) => text.length + SEPARATOR_LENGTH) - SEPARATOR_LENGTH <= docsBudget,
  open(pages) {
    const all = [...pages].map(([page, text]) => ({ page, start: 0, end: text.length }));
    return () => all;
  },
};
