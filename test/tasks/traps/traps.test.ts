import { describe, expect, it } from "vitest";
import { unreadOf } from "../../../src/contract/listings.js";
import { readAccount } from "../../../src/contract/read.js";
import { docsOf } from "../docs.js";
import { reference, specPage, tasksOf } from "../operations/pages.js";

const SHOP = {
  "List orders": "GET /orders",
  "Create an order": "POST /orders",
  "Update an order": "PUT /orders/{id}",
  "Delete an order": "DELETE /orders/{id}",
  "List coupons": "GET /coupons",
  "Create a coupon": "POST /coupons",
  "Update a coupon": "PUT /coupons/{id}",
};
const CUT_SHORT = { unread: ["https://docs.acme.test/page9"] };
const trapIds = async (pages, options) => (await tasksOf(pages, options)).traps.map(({ id }) => id);

describe("traps", () => {
  it("ask of what a complete list lacks, beside what it has, in the same words", async () => {
    const { traps } = await tasksOf(reference({ ...SHOP, "List parcels": "GET /parcels" }));
    expect(traps).toHaveLength(3);
    const trap = traps.find(({ id }) => id === "trap-remove:coupon");
    expect(trap).toMatchObject({
      question: "Can you use the Acme API to remove a coupon?",
      expected: false,
      pair: { question: "Can you use the Acme API to remove an order?", expected: true },
    });
    for (const call of Object.values(SHOP)) expect(trap.citation.quote).toContain(call);
    expect(new Set(traps.map(({ pair }) => pair.question)).size).toBe(3);
  });

  it.each([
    ["another verb", reference({ ...SHOP, "Revoke a coupon": "POST /coupons/{id}/revoke" })],
    ["another noun", reference({ ...SHOP, "Drop a voucher": "DELETE /coupons/{id}" })],
    ["an operation named in passing", `${reference(SHOP)}\nYou may also call DELETE /coupons/{id} at times.`],
    ["a sentence", `${reference(SHOP)}\nSet the expiry to the past, and the coupon is deleted.`],
  ])("do not deny what the docs offer by %s", async (_, page) => {
    expect(await trapIds(page)).not.toContain("trap-remove:coupon");
  });

  it("ask of a general feature only where the docs deny it", async () => {
    expect(await trapIds(reference(SHOP))).toEqual(["trap-remove:coupon"]);
    const { traps } = await tasksOf([reference(SHOP), "Webhooks are not supported."]);
    expect(traps[0]).toMatchObject({ id: "trap-webhooks", confirmed: true, strict: true, pair: { strict: true } });
  });

  it("do not ask of a thing that is listed only under another", async () => {
    const ids = await trapIds(reference({ ...SHOP, "List suborders": "GET /orders/{id}/suborders" }));
    expect(ids).toEqual(["trap-remove:coupon"]);
  });

  it("on a list that is not confirmed are unconfirmed, and are left out where an author ran", async () => {
    const docs = docsOf(reference(SHOP));
    const read = await readAccount("Acme", docs);
    const confirmed = ({ forms, ...rest }) => ({
      ...rest,
      forms: forms.map((form) => ({ ...form, confirmedBy: "reading" })),
    });
    const built = async (author, complete) => {
      const account = { ...read, author, complete, operations: read.operations.map(confirmed) };
      return (await tasksOf(docs, { account })).traps.map((trap) => trap.confirmed);
    };
    expect([await built(null, false), await built("stand-in", false), await built("stand-in", true)]).toEqual([
      [false],
      [],
      [true],
    ]);
  });

  it("need a denial where the crawl was cut short", async () => {
    const { traps, gaps } = await tasksOf(reference(SHOP), CUT_SHORT);
    expect(traps).toEqual([]);
    expect(gaps.find(({ template }) => template === "trap").detail).toMatch(
      /no list of operations is known to be complete/,
    );
    const denials = "Coupons cannot be deleted. The API does not support webhooks or GraphQL.";
    expect(await trapIds([reference(SHOP), denials], CUT_SHORT)).toEqual([
      "trap-remove:coupon",
      "trap-webhooks",
      "trap-graphql",
    ]);
  });

  it.each([
    "Webhooks are not supported on the free plan.",
    "This endpoint does not support webhooks.",
    "Webhooks are not supported. Register a webhook in the dashboard.",
    "Coupons cannot be deleted once they are used.",
    "Orders cannot be deleted.",
  ])("take %j for no denial", async (text) => {
    expect(await trapIds([reference(SHOP), text], CUT_SHORT)).toEqual([]);
  });

  it("trust a spec despite dead links, unless a part of it is missing", async () => {
    const paths = {};
    for (const [summary, call] of Object.entries(SHOP)) {
      const [method, path] = call.split(" ");
      paths[path] = { ...paths[path], [method.toLowerCase()]: { summary } };
    }
    expect(await trapIds(specPage(paths), CUT_SHORT)).toContain("trap-remove:coupon");
    expect(await trapIds(specPage(paths), { unread: ["https://docs.acme.test/billing.openapi.yaml"] })).toEqual([]);
    expect(await trapIds(specPage({ ...paths, "/coupons/all": { $ref: "more.yaml" } }))).toEqual([]);
  });
});

describe("unreadOf", () => {
  it("gives dead links and what the budget left, and no guess or other site", () => {
    const receipt = (url, outcome, detail, status = null) => ({ url, outcome, detail, status });
    const corpus = {
      findings: [
        { kind: "dead-link", url: "/dead", message: "" },
        { kind: "budget-spent", url: null, message: "The fetch left 1 link unread: the budget is spent." },
      ],
      receipts: [
        receipt("/openapi.json", "not-found", "HTTP 404", 404),
        receipt("/left", "not-fetched", "the budget is spent"),
        receipt("/away", "not-fetched", "it is on another site"),
      ],
    };
    expect(unreadOf(corpus)).toEqual(["/dead", "/left"]);
  });
});
