import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cautiousInterval } from "../../../src/audit/conclusion/cautious.js";
import { concludeAudit } from "../../../src/audit/conclusion/conclude.js";
import { overturnedGrades } from "../../../src/audit/conclusion/overturn.js";
import { auditStatus } from "../../../src/audit/conclusion/status.js";
import { sampleAudit } from "../../../src/audit/rounds/sample.js";
import { recordRulings } from "../../../src/audit/rulings/rulings.js";
import { kornGraubard } from "../../../src/stats/korn-graubard.js";
import { storeCells } from "../../support/workspace.js";
import { apiCells, INDEX, ruleAll, workspaceWith } from "../support.js";

async function drawn(cells, options = {}) {
  const workspace = workspaceWith(cells);
  const audit = await sampleAudit(workspace, "a", { design: "api", size: 100, seed: "s", ...options });
  return {
    workspace,
    audit,
    conclude: () => concludeAudit(workspace, "a"),
    rule: (...args) => ruleAll(workspace, audit, ...args),
  };
}

describe("the error rate", () => {
  it("weights each stratum by its share of the frame", async () => {
    const cells = [...apiCells("big", "f".repeat(90)), ...apiCells("small", "f".repeat(10))];
    const { rule, conclude } = await drawn(cells, { design: "cell", size: 4, strata: ["api"] });
    await rule(({ api }) => (api === "small" ? "instrument-error" : "doc-failure"));
    expect(await conclude()).toMatchObject({ ruled: 4, errors: 2, errorRate: { estimate: 0.1 }, overturned: null });
  });

  it("counts unsure as an error, and is also given without it and without slips", async () => {
    const { rule, conclude } = await drawn(apiCells("acme", "ffffffff"));
    const rulings = ["unsure", "instrument-error grader", "instrument-error model-slip", "instrument-error model-slip"];
    await rule((_, at) => rulings[at] ?? "doc-failure missing");
    const conclusion = await conclude();
    expect(conclusion.errorRate).toMatchObject({ estimate: 0.5, low: 0.5, high: 0.5, method: "census" });
    expect(conclusion.withoutUnsure.errorRate.estimate).toBe(3 / 8);
    expect(conclusion.withoutSlips.errorRate.estimate).toBe(2 / 8);
    expect([conclusion.overturned.count, conclusion.withoutSlips.overturned.count]).toEqual([1, 0]);
  });

  it("gets a cautious interval where a large stratum showed no error", async () => {
    const cells = [...apiCells("big", "f".repeat(500)), ...apiCells("small", "ffffff")];
    const { audit, rule, conclude } = await drawn(cells, { design: "cell", size: 40, strata: ["api"] });
    const planted = (api) => audit.evidence.find((item) => item.api === api).id;
    await rule(({ id }) => (id === planted("small") ? "instrument-error" : "doc-failure"));
    const { errorRate, cautious, paragraph } = await conclude();
    expect(errorRate.high).toBeLessThan(0.03);
    expect(cautious.high).toBeGreaterThan(0.09);
    expect(paragraph).toContain("a cautious one is");
    await rule(({ id }) => (id === planted("big") ? "instrument-error" : "doc-failure"));
    expect((await conclude()).cautious).toBeNull();
  });

  it("gets a cautious interval where the undrawn cells are judged by a single API", () => {
    const unit = (errors, cells) => ({ errors, cells });
    const whole = { unitsInFrame: 3, sampled: [unit(9, 10), unit(4, 4), unit(5, 10)] };
    const cautious = (...sampled) => {
      const strata = [whole, { unitsInFrame: 5, sampled }];
      return cautiousInterval(strata, [24, 16], kornGraubard(strata));
    };
    expect(cautious(unit(5, 7), unit(0, 0)).low).toBeLessThan(0.5);
    expect(cautious(unit(5, 7), unit(1, 3))).toBeNull();
  });

  it("is null where the sample holds no failed cell", async () => {
    const { conclude } = await drawn(apiCells("acme", "pppppp"));
    expect(await conclude()).toMatchObject({ ruled: 0, errorRate: { estimate: null, low: null, high: null } });
  });
});

describe("a grade", () => {
  const revised = async (cells) => {
    const { rule, conclude } = await drawn(cells);
    await rule(({ task }) => (task === "t0" ? "instrument-error" : "doc-failure"));
    return (await conclude()).overturned.apis[0];
  };

  it("stands where neither correction changes it", async () => {
    expect(await revised(apiCells("acme", "fffppppppp"))).toMatchObject({ asPasses: { score: 80 }, overturned: false });
  });

  it("is overturned where dropping the errors leaves too few tasks", async () => {
    expect(await revised(apiCells("acme", "fffff"))).toMatchObject({
      asPasses: { grade: "F" },
      dropped: { status: "insufficient-coverage" },
      overturned: true,
    });
  });

  it("is not shielded by replicates that nobody ruled", async () => {
    const api = await revised(apiCells("acme", Array(3).fill("ffpppppppp")));
    expect(api).toMatchObject({ before: { grade: "B" }, asPasses: { grade: "A" }, overturned: true });
  });

  it("is overturned where the verdict of unreachable docs does not hold", async () => {
    const { plan, sample } = (await drawn(apiCells("acme", "pppppp"))).audit;
    const results = { tasks: [], runs: [], noDocs: { status: "docs-unreachable", reason: "login" } };
    expect(overturnedGrades(plan, [{ ...sample[0], results }], (id) => id === "acme").count).toBe(1);
  });
});

describe("concluding", () => {
  it("is refused while a cell is unruled or disputed", async () => {
    const { workspace, audit, rule, conclude } = await drawn(INDEX, { size: 10 });
    const cell = audit.evidence[0].id;
    await rule(() => "doc-failure");
    await recordRulings(workspace, "a", { name: "first" }, [{ cell, ruling: null }]);
    await expect(conclude()).rejects.toThrow(/1 of \d+ cells is unruled/);
    await rule(() => "doc-failure");
    await recordRulings(workspace, "a", { name: "second" }, [{ cell, ruling: "instrument-error" }]);
    await expect(conclude()).rejects.toThrow("disagree on 1 cell");
    await recordRulings(workspace, "a", { name: "third", role: "adjudicator" }, [{ cell, ruling: "instrument-error" }]);
    expect((await conclude()).errors).toBe(1);
  });

  it("labels a model's rulings, and lets a person's replace them", async () => {
    const { rule, conclude } = await drawn(apiCells("acme", "ffpppp"));
    await rule(() => "instrument-error", { name: "judge", kind: "model" });
    expect(await conclude()).toMatchObject({ errors: 2, paragraph: expect.stringContaining("model-labelled") });
    await expect(rule(() => "unsure", { name: "judge", kind: "person" })).rejects.toThrow("as a model");
    await rule(() => "doc-failure");
    expect(await conclude()).toMatchObject({ errors: 0, notices: [], decidedBy: { person: 2, model: 0 } });
  });

  it("is untouched by later results, and out of date after a later ruling", async () => {
    const { workspace, audit, rule, conclude } = await drawn(INDEX, { size: 10 });
    await rule((_, at) => (at % 4 ? "doc-failure" : "instrument-error"));
    const first = await conclude();
    storeCells(workspace, apiCells(audit.sample[0].id, "pppppp"), { id: "later", createdAt: "2027-01-01T00:00:00Z" });
    expect(await conclude()).toEqual(first);
    expect(auditStatus(audit).standing).toBe("concluded");
    await rule(() => "doc-failure");
    expect(auditStatus(audit).standing).toBe("draft");
  });

  it.each(["frame.jsonl", "sample.jsonl", "evidence.jsonl"])("is refused when %s lost a line", async (file) => {
    const { audit, rule, conclude } = await drawn(INDEX, { design: "cell", size: 10 });
    await rule(() => "doc-failure");
    const path = join(audit.folder, file);
    writeFileSync(path, readFileSync(path, "utf8").replace(/^.*\n/, ""));
    await expect(conclude()).rejects.toThrow(file);
  });
});
