import { sumBy } from "../../util/collections.js";
import { SEPARATOR_LENGTH } from "../prompt.js";
import type { Budgets, Pages, Reading } from "./reading.js";

export const fitsWhole = (pages: Pages, { docsBudget }: Budgets): boolean =>
  sumBy(pages.values(), (text) => text.length + SEPARATOR_LENGTH) - SEPARATOR_LENGTH <= docsBudget;

/** Every page, and so the same prefix for every question. */
export const whole: Reading = {
  open(pages) {
    const all = [...pages].map(([page, text]) => ({ page, start: 0, end: text.length }));
    return () => all;
  },
};
