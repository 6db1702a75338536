import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { deltaScorecard, formatDeltaScorecard } from "../../../src/delta/public.js";
import { InputError } from "../../../src/util/errors.js";
import { AFTER, BEFORE, card } from "./cards.js";

const cluster = (name, targets, fields = {}) => ({
  name,
  findings: Object.entries(targets).map(([dimension, targetScore]) => ({ dimension, targetScore, ...fields.each })),
  dependencies: fields.dependencies,
});
const changes = (delta) => Object.fromEntries(delta.dimensions.map((each) => [each.name, [each.change, each.delta]]));

describe("totals", () => {
  it("reproduce the worked example", () => {
    const delta = deltaScorecard(BEFORE, AFTER);
    expect(delta.before).toMatchObject({ raw: 3, max: 24, scaled: 4, rating: "human-only" });
    expect(delta.after).toMatchObject({ raw: 17, max: 24, scaled: 21, rating: "agent-ready" });
    expect(delta.nextSteps[4].reaches).toEqual({ raw: 22, max: 24, scaled: 28, rating: "agent-first" });
    expect(formatDeltaScorecard(delta)).toMatch(/Scaled {2}4\/30 → 21\/30 \(\+17\)\nRaw +3\/24 → 17\/24 \(\+14\)/);
    expect(formatDeltaScorecard(BEFORE, AFTER)).toBe(formatDeltaScorecard(delta));
  });

  it("round halves up, where that decides a band", () => {
    const { before, after } = deltaScorecard(card([1, 1, 1, 0]), card([3, 3, 3, 0]));
    expect([before.scaled, before.rating, after.scaled, after.rating]).toEqual([
      8,
      "agent-tolerant",
      23,
      "agent-first",
    ]);
  });

  it("come from the rows, and a printed total that disagrees is flagged", () => {
    const overall = { rawScore: 18, maxApplicable: 24, scaledScore: 23, rating: "agent-first" };
    const { after, warnings } = deltaScorecard(BEFORE, { ...AFTER, overall });
    expect(after.scaled).toBe(21);
    expect(warnings).toEqual([expect.stringMatching(/printed total \(18\/24, 23 of 30, agent-first\).* 17\/24/)]);
  });

  it("are undefined with nothing scored", () => {
    expect(deltaScorecard(card([null]), card([1]))).toMatchObject({ before: { scaled: null, rating: null } });
  });

  it("give no raw change where the maximum changed, but one over the common dimensions", () => {
    const delta = deltaScorecard(card([3, 2, null]), card([3, 3, 0]));
    expect(delta.change).toEqual({ raw: null, scaled: -5 });
    expect(delta.common).toMatchObject({ dimensions: 2, before: { scaled: 25 }, after: { scaled: 30 } });
    expect(formatDeltaScorecard(delta)).toContain("The maximum went from 6 to 9");
  });
});

describe("dimensions", () => {
  it("are matched across the three sets, and moves from or to N/A are no mere zero", () => {
    const april = card({
      "multi-agent": 1,
      "testing-evaluation": 2,
      "cli-design": null,
      "mcp-server": 2,
      "api-surface": null,
    });
    const later = card({
      testing: 1,
      "data-retrievability": 0,
      "cli-design": 3,
      "mcp-server": null,
      "api-surface": null,
    });
    const delta = deltaScorecard(april, later);
    expect(changes(delta)).toEqual({
      "api-surface": ["unchanged", null],
      "cli-design": ["added", null],
      "mcp-server": ["removed", null],
      "multi-agent": ["removed", null],
      testing: ["regressed", -1],
      retrievability: ["added", null],
    });
    expect(delta.regressions).toContain("Testing fell from 2 to 1.");
  });

  it("are read from the flat form, where a failed one leaves the sums", () => {
    const dimensions = [
      { name: "Discovery & AEO", score: 2, confidence: "High" },
      { name: "Testing", score: null, status: "failed" },
    ];
    const flat = { project: "acme-api", raw_score: 2, max_applicable: 3, scaled_score: 20, rating: "Agent-ready" };
    const delta = deltaScorecard(card({ "discovery-aeo": 1 }), { ...flat, dimensions });
    expect(delta.dimensions[0]).toMatchObject({ name: "discovery-aeo", delta: 1, confidenceAfter: "high" });
    expect(delta.warnings).toEqual([expect.stringContaining("the audit of Testing failed")]);
  });

  it("mirror when the cards are swapped", () => {
    const scores = fc.array(fc.constantFrom(0, 1, 2, 3, null), { minLength: 1, maxLength: 10 });
    const opposite = { improved: "regressed", regressed: "improved", added: "removed", removed: "added" };
    const property = fc.property(scores, scores, (a, b) => {
      const [there, back] = [deltaScorecard(card(a), card(b)), deltaScorecard(card(b), card(a))];
      expect(there.dimensions.map(({ change }) => opposite[change] ?? change)).toEqual(
        back.dimensions.map(({ change }) => change),
      );
    });
    fc.assert(property);
  });
});

describe("clusters", () => {
  it("are resolved by reaching their targets, and share a point that several aimed at", () => {
    const findingClusters = [
      cluster("Tools", { "mcp-server": 2, "tool-design": 1 }),
      cluster("Errors", { "error-handling": 3, "tool-design": 2 }),
    ];
    const later = { ...AFTER, findingClusters: [cluster("Evals", { testing: 3 })] };
    expect(deltaScorecard({ ...BEFORE, findingClusters }, later).clusters).toEqual([
      { name: "Tools", status: "resolved", points: 2.5, remaining: [] },
      { name: "Errors", status: "open", points: 3.5, remaining: ["error-handling"] },
      { name: "Evals", status: "new", points: 0, remaining: ["testing"] },
    ]);
  });

  it("rank the next steps by severity, after what they depend on", () => {
    const findingClusters = [
      cluster("Evals", { testing: 3 }, { each: { severity: "critical" }, dependencies: ["Errors"] }),
      cluster("Errors", { "error-handling": 3 }, { each: { severity: "low" } }),
      cluster("Tools", { "tool-design": 3 }, { each: { severity: "high", fix: "Describe them." } }),
    ];
    const { nextSteps } = deltaScorecard(BEFORE, { ...AFTER, findingClusters });
    expect(nextSteps.slice(0, 4).map((step) => step.dimension)).toEqual([
      "tool-design",
      "error-handling",
      "testing",
      "api-surface",
    ]);
    expect(nextSteps[0]).toMatchObject({ fixes: ["Describe them."], reaches: { raw: 18, scaled: 23 } });
  });
});

describe("cards that cannot be compared", () => {
  it.each([
    [{ ...AFTER, project: "other-api" }, /different projects: "acme-api" .* "other-api"/],
    [card([4]), /api-surface: the score "4" is out of range/],
    [card([1.5]), /out of range/],
    [card([-1]), /out of range/],
    [card({ testing: 1, "testing-evaluation": 2 }), /scores Testing twice/],
    [{ dimensions: [{ name: "testing", scroe: 1 }] }, /there is no "score"/],
    [null, /not an Agent Surface scorecard/],
  ])("are refused with the cause (%#)", (later, message) => {
    expect(() => deltaScorecard(BEFORE, later)).toThrow(message);
  });

  it("never crash the comparison", () => {
    const junk = fc.jsonValue({ maxDepth: 2 });
    const findingClusters = fc.array(
      fc.record({
        name: junk,
        findings: fc.array(fc.record({ dimension: fc.constant("testing"), targetScore: junk })),
        dependencies: junk,
      }),
    );
    const cards = fc.record({
      date: junk,
      overall: junk,
      findings: junk,
      findingClusters,
      dimensions: fc.oneof(junk, fc.constant(AFTER.dimensions)),
    });
    const property = fc.property(cards, (later) => {
      try {
        expect(formatDeltaScorecard(BEFORE, later)).not.toMatch(/NaN|undefined/);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    });
    fc.assert(property);
  });
});
