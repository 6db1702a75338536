import { expect, test } from "vitest";
import { configureModel, configureModels, defaultSpecs } from "../../src/models/config.js";
import { openModel } from "../../src/models/open.js";
import { costOf } from "../../src/models/tokens.js";
import { settingsSchema } from "../../src/records/settings.js";

const settings = (given = {}) => settingsSchema.parse(given);

test("a model's name leaves out its address, and its id may hold colons and slashes", () => {
  expect(configureModel("openai:org/qwen:7b@http://127.0.0.1:8080/v1", settings())).toMatchObject({
    name: "openai:org/qwen:7b",
    provider: "server",
    id: "org/qwen:7b",
    baseUrl: "http://127.0.0.1:8080/v1",
    prices: undefined,
    tier: null,
  });
});

test.each([
  ["gpt-6-luna", /not a model spec/],
  ["antropic:x", /Did you mean "anthropic"/],
  ["openai:", /not a model spec/],
  ["openai:m@localhost:8080/v1", /lacks its scheme/],
  ["anthropic:m@http://127.0.0.1:1", /ANTHROPIC_BASE_URL/],
  ["openai:m@http://user:secret@127.0.0.1:1/v1", /^The address of openai:m holds a password/],
])("the spec %s is refused", (spec, message) => {
  expect(() => configureModel(spec, settings())).toThrow(message);
});

test("two servers under one id are refused", () => {
  const specs = ["openai:m@http://127.0.0.1:1/v1", "openai:m@http://127.0.0.1:2/v1"];
  expect(() => configureModels(specs, settings())).toThrow(/share the name openai:m/);
});

test("settings and tiers apply by name or bare id, and baseline has no tier", () => {
  const given = settings({ tiers: { middle: ["m", "baseline"] }, models: { "openai:m": { docsBudget: 900 } } });
  const spec = "openai:m@http://127.0.0.1:1/v1";
  expect(configureModel(spec, given)).toMatchObject({ tier: "middle", docsBudget: 900, passageBudget: 900 });
  expect(configureModel("baseline", given).tier).toBeNull();
  expect(configureModel("anthropic:claude-haiku-5-5", given).tier).toBe("small");
});

test("with no model given: the tiers that can be reached, else the providers with keys, else baseline", () => {
  const tiers = { small: "openai:m@http://127.0.0.1:1/v1", middle: ["anthropic:x", "an-imported-model"] };
  expect(defaultSpecs(settings({ tiers }), {})).toEqual([tiers.small]);
  expect(defaultSpecs(settings(), { ANTHROPIC_API_KEY: "k" }).map((spec) => spec.split(":")[0])).toEqual(
    Array(3).fill("anthropic"),
  );
  expect(defaultSpecs(settings(), { OPENAI_API_KEY: " " })).toEqual(["baseline"]);
});

test("a missing key is named before any call", async () => {
  await expect(openModel("anthropic:x", settings(), { OPENAI_API_KEY: "k" })).rejects.toThrow(/Set ANTHROPIC_API_KEY/);
});

test("settings cannot send a provider's key elsewhere, or replace the prompt", () => {
  expect(() => settings({ models: { m: { keyVariable: "OPENAI_API_KEY" } } })).toThrow(/DOCLIFT_KEY_/);
  expect(() => settings({ models: { m: { parameters: { messages: [] } } } })).toThrow(/sets model, messages/);
});

test("a cost prices cached tokens apart, and is unknown without prices or counts", () => {
  const usage = { input: 1_000_000, cached: 600_000, cacheWrite: 100_000, output: 200_000 };
  expect(costOf(usage, { input: 2, output: 10, cacheRead: 0.2, cacheWrite: 2.5 })).toBeCloseTo(0.6 + 0.12 + 0.25 + 2);
  expect(costOf(usage, { input: 2, output: 10 })).toBe(4);
  expect(costOf(usage, undefined)).toBeNull();
  expect(costOf({ ...usage, output: null }, { input: 2, output: 10 })).toBeNull();
});
