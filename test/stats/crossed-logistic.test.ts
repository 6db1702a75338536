// Simulated tables (a row a string, "." where a cell is missing), and what R 4.5.3 makes of them:
// - given: lme4 2.0.6's conditional modes (nAGQ = 0) at the stated variances, with the slope as a random effect;
// - pql: the variances from nlme 3.1.170's lme, iterated on the working response with sigma fixed at 1;
// - laplace: lme4's own maximum-likelihood fit, which is another method.
import { describe, expect, test } from "vitest";
import { improveFit, startFit } from "../../src/stats/crossed-logistic.js";
import CASES from "./crossed-logistic.json" with { type: "json" };

function fitted({ passes, trials, base, span, traits, weights }) {
  const observations = passes.flatMap((line, row) =>
    [...line].flatMap((count, column) =>
      count === "." ? [] : { row, column, passes: Number(count), trials, weight: weights[column], base, span },
    ),
  );
  const fit = startFit(passes.length, Float64Array.from(traits));
  for (let sweep = 0; sweep < 300; sweep++) improveFit(fit, observations);
  return { ...fit, variances: [fit.rows.variance, fit.columns.variance] };
}

const widestGap = (ours, theirs) => Math.max(...theirs.map((value, at) => Math.abs(value - ours[at])));

describe.each(CASES)("$name", (table) => {
  test("the effects are lme4's at the same variances", () => {
    const { rows, columns, variances } = fitted(table);
    const { given } = table;
    expect(widestGap(variances, given.variances)).toBeLessThan(1e-5);
    expect(widestGap(rows.values, given.rows)).toBeLessThan(1e-5);
    expect(widestGap(columns.values, given.columns)).toBeLessThan(1e-5);
    expect(widestGap([rows.mean, columns.slope], [given.mean, given.slope])).toBeLessThan(1e-5);
  });

  test("it shrinks a little more than maximum likelihood, as quasi-likelihood is known to", () => {
    const { rows, variances } = fitted(table);
    expect(widestGap(rows.values, table.laplace.rows)).toBeLessThan(0.16);
    for (const [at, variance] of table.laplace.variances.entries()) {
      expect(variances[at] / variance).toBeGreaterThan(0.7);
      expect(variances[at] / variance).toBeLessThan(1);
    }
  });
});

test.each(CASES.filter(({ pql }) => pql))("$name: the variances are within 0.03 of nlme's", (table) => {
  expect(widestGap(fitted(table).variances, table.pql)).toBeLessThan(0.03);
});
