import { expect, it } from "vitest";
import { mergeBanks, parseBank, shippedBanks } from "../../src/tasks/banks.js";
import { reference, tasksOf } from "./operations/pages.js";

const bank = (id, kind, templates) => parseBank({ format: 1, id, version: "1.0.0", kind, templates }, `${id}.json`);

it("a workspace's banks of version 1.0.0 still give tasks", async () => {
  const question = "Write the HTTP request to the {api} API for this goal: {goal}. Include any authentication.";
  const feature = { question: "Can you {goal}?", goal: "register a webhook", names: ["webhook"], hints: ["callback"] };
  const banks = mergeBanks(shippedBanks(), [
    bank("requests", "request", [{ id: "request-list", asks: "list", question }]),
    bank("traps", "trap", [{ id: "trap-webhooks", ...feature }]),
  ]);
  const set = await tasksOf([reference({ "List orders": "GET /orders" }), "Webhooks are not supported."], { banks });
  expect([...set.requests, ...set.traps].map((task) => task.question)).toEqual([
    "Write the HTTP request to the Acme API for this goal: List orders. Include any authentication.",
    "Can you register a webhook?",
  ]);
  expect(set.stamp.banks).toEqual({ details: "2.0.0", facts: "2.0.0", requests: "1.0.0", traps: "1.0.0" });
});
