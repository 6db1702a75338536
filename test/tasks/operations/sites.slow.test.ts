import { beforeAll, expect, it } from "vitest";
import { describeShared, sharedPath } from "../../support/shared.js";
import { tempWorkspace } from "../../support/workspace.js";
import { measureSites, total } from "./sites.js";

describeShared("tasks on real sites", () => {
  let sites = [];
  beforeAll(async () => {
    sites = await measureSites(sharedPath(), tempWorkspace());
  }, 600_000);

  it("finds facts that agree with the keys", () => {
    const sum = (field) => sites.reduce((all, { facts }) => all + facts[field], 0);
    expect(sum("keyed")).toBe(105);
    expect(sum("agreeing") / sum("produced")).toBeGreaterThanOrEqual(0.96);
    expect(sum("agreeing") / sum("keyed")).toBeGreaterThanOrEqual(0.91);
  });

  it("finds all the keyed operations", () => {
    expect(total(sites, "keyed")).toBe(39);
    expect(total(sites, "missed")).toBe(0);
  });

  // The other sites' specs leave out operations that their prose documents.
  it.each([
    ["listmonk", 55, 3],
    ["mem0", 37, 0],
  ])("reads from the prose of %s %i operations or more, of which its spec lacks at most %i", (name, least, most) => {
    const { prose, unspecified } = sites.find(({ api }) => api === name);
    expect(prose.length).toBeGreaterThanOrEqual(least);
    expect(unspecified.length).toBeLessThanOrEqual(most);
  });

  it("gives every site eleven request tasks or more", () => {
    expect(sites.filter(({ requests }) => requests.length < 11).map(({ api }) => api)).toEqual([]);
  });

  it("sets traps on the sites' own resources, since none denies a feature", () => {
    const templates = new Set(sites.flatMap(({ traps }) => traps.map(({ template }) => template)));
    expect(templates).toEqual(new Set(["trap-remove", "trap-change"]));
    expect(total(sites, "traps")).toBeGreaterThanOrEqual(9);
  });

  it("gives away no method or path", () => {
    const asked = sites.flatMap(({ requests }) => requests).filter(({ grader }) => grader === "request");
    expect(asked.length).toBeGreaterThanOrEqual(185);
    for (const { question: whole, expected } of asked) {
      const question = expected.key.values.reduce((text, { value }) => text.replace(`"${value}"`, ""), whole);
      expect(question).not.toContain("/");
      expect(question.toUpperCase().split(/\W/)).not.toContain([expected].flat()[0].method);
    }
  });
});
