import { beforeAll, expect, test } from "vitest";
import { Passages } from "../../../src/contract/author/passages.js";
import { buildContract, fetchDocs } from "../../../src/index.js";
import { completenessOf } from "../../../src/records/needs.js";
import { serveRoutes } from "../../support/site.js";
import { tempWorkspace } from "../../support/workspace.js";
import { docsOf } from "../../tasks/docs.js";
import { PAGE, standIn } from "../author/docs.js";

let page = PAGE;
let site;
beforeAll(async () => {
  site = await serveRoutes({ "/api.md": () => page });
});

async function read(changes = {}, text = PAGE) {
  page = text;
  const workspace = tempWorkspace();
  const corpus = await fetchDocs(workspace, { url: `${site.url}api.md`, api: "Pontoon" });
  const author = standIn((reply, { step, operation }) => {
    if (operation === undefined || operation === "POST /moorings") changes[step]?.(reply);
  });
  const { needs, rejected } = (await buildContract(workspace, corpus, { author })).contract;
  const need = (name) => needs.find((each) => each.need === name && /^(?:null|POST)/.test(each.operation));
  return { needs, need, author, reasons: rejected.map(({ reason }) => reason) };
}

const says = (need, verdict) => (reply) => Object.assign(reply.needs, { [need]: verdict });

test("what both readings look for in vain is missing", async () => {
  const { needs, need } = await read();
  expect(needs.filter(({ state }) => state === "missing").map((each) => each.need)).toEqual([
    ...["credentials", "error-format", "error-causes"],
    ...["response", "response", "response"],
  ]);
  expect(need("credentials").reason).toBe("Nothing says where a key comes from.");
  expect(completenessOf(needs)).toBeCloseTo((100 * (4 / 7 + 7 / 10)) / 2);
});

test.each([
  ["finds a passage", { state: "stated", quote: "Staff may send" }, "stated"],
  ["is unsure", { state: "unsure" }, "undetermined"],
  ["invents a passage", { state: "stated", quote: "Ask the harbour office." }, "undetermined"],
  ["leaves it out", undefined, "undetermined"],
])("where the confirmer %s, the docs are not blamed", async (_, verdict, state) => {
  expect((await read({ "confirm-needs": says("credentials", verdict) })).need("credentials").state).toBe(state);
});

test("an author's invented quote states nothing, and a need that always applies is not waived", async () => {
  const invented = await read({ needs: says("credentials", { state: "stated", quote: "Keys grow on trees." }) });
  expect(invented.need("credentials").state).toBe("undetermined");
  expect(invented.reasons).toEqual([expect.stringContaining("is not in the passages")]);
  const waived = await read({ needs: says("error-format", { state: "not-applicable" }) });
  expect(waived.need("error-format").state).toBe("undetermined");
});

test("both readings are told which linked pages were not read", async () => {
  const { author } = await read({}, `${PAGE}\nSee [errors](/api/errors.md).\n`);
  const searches = author.asked.filter(({ step }) => step.endsWith("needs"));
  expect(searches.map(({ prompt }) => prompt.question.includes("/api/errors.md"))).toEqual([true, true]);
});

test("an operation lacks only what both readings name", async () => {
  const { need } = await read({
    operation: ({ needs }) => Object.assign(needs, { unexplained: ["vessel_name", "stay_nights", "tonnage"] }),
    confirm: ({ needs }) => Object.assign(needs, { unexplained: ["stay_nights", "tonnage"], response: "elsewhere" }),
  });
  expect(need("meanings")).toMatchObject({ state: "stated", share: 0.5, lacking: ["stay_nights"] });
  expect(need("response").state).toBe("undetermined");
});

test("a contradiction counts once its quotes stand and a confirmer agrees", async () => {
  const text = `${PAGE}\n## Sundries\n\nStay below 30 calls in any minute, or be turned away.\n`;
  const propose = (quote) => (reply) =>
    Object.assign(reply, {
      contradictions: [{ need: "rate-limits", quotes: ["90 requests per minute", quote], reason: "90 against 30." }],
    });
  const found = await read({ needs: propose("Stay below 30 calls") }, text);
  expect(found.need("rate-limits")).toMatchObject({
    state: "contradicted",
    contradictions: [
      { kind: "pages", quotes: [{ quote: "90 requests per minute" }, { quote: "Stay below 30 calls" }] },
    ],
  });
  const deny = (reply) => Object.assign(reply, { contradicts: false });
  const denied = await read({ needs: propose("Stay below 30 calls"), contradiction: deny }, text);
  const invented = await read({ needs: propose("Stay below 10 calls") }, text);
  expect([denied, invented].map(({ need, reasons }) => [need("rate-limits").state, reasons.length])).toEqual([
    ["stated", 1],
    ["stated", 1],
  ]);
});

test("a contradiction on one operation spoils that operation's need, and none of the whole API", async () => {
  const text = `${PAGE}\n## Sundries\n\nStay below 30 calls in any minute, or be turned away.\n`;
  const contradictions = [{ need: "rate-limits", quotes: ["90 requests per minute", "Stay below 30"], reason: "Odd." }];
  const placing = (operation, part = "response") => ({
    needs: (reply) => Object.assign(reply, { contradictions }),
    contradiction: (reply) => Object.assign(reply, { operation, part }),
  });
  const { need } = await read(placing("POST https://api.pontoon.example/v9/moorings"), text);
  expect([need("rate-limits").state, need("response").state]).toEqual(["stated", "contradicted"]);
  const unread = await read(placing("PUT /buoys"), text);
  expect(unread.needs.map(({ state }) => state)).not.toContain("contradicted");
  expect(unread.reasons).toEqual([expect.stringContaining("PUT /buoys, which was not read")]);
  const misfiled = await read(placing(null, "other"), text);
  expect(misfiled.need("rate-limits").state).toBe("stated");
});

test("the search reaches a sentence under any heading of long docs, and another page's use of a route", () => {
  const filler = Array.from({ length: 300 }, (_, at) => `## Knot ${at}\n\nTie the rope ${at} times around the post.`);
  const far = "## Sundries\n\n每分钟最多三十次请求。\n\nTry `GET /tides/9?units=feet` first.";
  const passages = new Passages(docsOf(["# Tides\n\nGET /tides/{station}", [...filler, far].join("\n\n")]), 4000);
  const general = passages.general({ servers: [], ways: [] }, []);
  expect(general.shown).not.toContain("每分钟");
  expect(passages.needs(general, [["每分钟"]], []).shown).toContain("每分钟最多三十次请求");
  const entry = {
    operation: { method: "GET", path: "/tides/{station}", forms: [] },
    sections: passages.sections.slice(0, 1),
  };
  expect(passages.of(entry, new Set()).shown).toContain("units=feet");
});
