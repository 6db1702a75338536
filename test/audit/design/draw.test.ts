import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { allocate, drawSample, ticket } from "../../../src/audit/design/draw.js";
import { countStrata, mergeStrata, placeUnits } from "../../../src/audit/design/strata.js";

const strataOf = (sizes) => Object.entries(sizes).map(([name, [units, cells = units]]) => ({ name, units, cells }));

const frames = fc
  .array(fc.record({ stratum: fc.constantFrom("a", "b", "c", "d"), failed: fc.nat(6) }), {
    minLength: 1,
    maxLength: 80,
  })
  .map((units) => units.map(({ stratum, failed }, at) => ({ id: `u${at}`, stratum, cells: Array(failed).fill("x") })));

function draw(frame, seed, sizes) {
  const strata = mergeStrata(countStrata(frame), sizes[0]);
  return drawSample(placeUnits(frame, strata), strata, seed, sizes);
}

it("makes a ticket as sha256sum does", () => {
  expect(ticket("2026", "acme")).toBe("30c04e6200c78370bcfc5a299ca4862986c0af5c082924808a6f5db9d3d0a023");
  expect(ticket("2026", "acme|auth-header|small-model|open|1")).toMatch(/^d7978bbe19b36764db322e892412db8e/);
});

describe("allocation", () => {
  it("gives two units first, then follows the failed cells", () => {
    const strata = strataOf({ A: [50, 0], B: [50, 70], C: [1, 900], F: [50, 30] });
    expect(Object.fromEntries(allocate(strata, 7))).toEqual({ A: 2, B: 2, C: 1, F: 2 });
    expect(Object.fromEntries(allocate(strata, 13))).toEqual({ A: 2, B: 7, C: 1, F: 3 });
  });

  it("breaks ties by name", () => {
    expect(Object.fromEntries(allocate(strataOf({ b: [9], a: [9] }), 5))).toEqual({ a: 3, b: 2 });
  });

  it("merges the smallest stratum into its smaller neighbour", () => {
    const strata = strataOf({ A: [9], B: [3], C: [5], D: [20], F: [4] });
    const names = (size) => mergeStrata(strata, size).map(({ name }) => name);
    expect(names(10)).toEqual(["A", "B", "C", "D", "F"]);
    expect(names(8)).toEqual(["A", "B + C", "D", "F"]);
    expect(names(7)).toEqual(["A", "B + C", "D + F"]);
    expect(names(1)).toEqual(["A … F"]);
  });

  it("keeps a merged stratum apart from one that has its name", () => {
    const merged = mergeStrata(strataOf({ a: [2], b: [2], "a + b": [9] }), 4);
    expect(new Set(merged.map(({ name }) => name)).size).toBe(2);
  });
});

describe("a draw", () => {
  it("takes each stratum's lowest tickets, as many as were asked", () => {
    fc.assert(
      fc.property(frames, fc.string(), fc.integer({ min: 8, max: 40 }), (frame, seed, size) => {
        const sample = draw(frame, seed, [size]);
        expect(sample).toHaveLength(Math.min(size, frame.length));
        for (const name of "abcd") {
          const drawn = sample.filter(({ stratum }) => stratum === name).map((unit) => unit.ticket);
          const all = frame.filter(({ stratum }) => stratum === name).map(({ id }) => ticket(seed, id));
          expect(drawn).toEqual(all.sort().slice(0, drawn.length));
        }
      }),
    );
  });

  it("contains every smaller one", () => {
    fc.assert(
      fc.property(frames, fc.string(), fc.integer({ min: 1, max: 40 }), fc.nat(40), (frame, seed, size, more) => {
        const small = draw(frame, seed, [size]);
        expect(draw(frame, seed, [size, size + more]).filter(({ round }) => round === 1)).toEqual(small);
        if (size < 8) return;
        const large = draw(frame, seed, [size + more]).map(({ id }) => id);
        expect(large).toEqual(expect.arrayContaining(small.map(({ id }) => id)));
      }),
    );
  });

  it("does not depend on the order of the frame", () => {
    fc.assert(
      fc.property(frames, fc.integer({ min: 1, max: 30 }), (frame, size) => {
        expect(draw(frame.toReversed(), "s", [size])).toEqual(draw(frame, "s", [size]));
      }),
    );
  });
});
