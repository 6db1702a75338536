import { describe, expect, it } from "vitest";
import { authored, body, query, specTasks } from "../accounts.js";

const text = { type: "string" };
const listing = (parameters, more = {}) => ({ "/orders": { get: { summary: "List orders", parameters, ...more } } });
const asked = async (paths) => (await specTasks(paths)).details.map(({ question, expected }) => [question, expected]);
const LEAD = "The Acme API has an operation to list orders.";
const EARLIER = "Leave out what left the warehouse earlier";

describe("details from a spec", () => {
  it.each([
    [
      query("shipped_since", text, { description: `${EARLIER}. A day.` }),
      `What is the exact name of its query parameter with this description: "${EARLIER}"?`,
      "shipped_since",
    ],
    [
      query("state", { enum: ["open", "on_hold", "sent"] }),
      'Besides "open" and "sent", which value does its "state" query parameter allow?',
      "on_hold",
    ],
    [
      query("batch_size", { type: "integer", default: 35 }),
      'What is the default value of its "batch size" query parameter?',
      35,
    ],
    [
      query("depth", { type: "integer", maximum: 7 }),
      'What is the largest value that its "depth" query parameter allows?',
      7,
    ],
    [
      query("depth", { allOf: [{ type: "integer", maximum: 90 }, { maximum: 40 }] }),
      'What is the largest value that its "depth" query parameter allows?',
      40,
    ],
  ])("ask of %j, and cite its line", async (parameter, question, expected) => {
    const [task] = (await specTasks(listing([query("other", text), parameter]))).details;
    expect(task).toMatchObject({ question: `${LEAD} ${question}`, expected, confirmed: true, strict: true });
    expect(task.citation.quote).toContain(parameter.name);
    expect(task.citation.quote).not.toContain("\n");
  });

  it("ask for a status that no model guesses", async () => {
    const responses = {
      200: { description: "The orders of the shop, newest first" },
      409: { description: "A conflict with some other request" },
      423: { description: "The shop is closed for stocktaking" },
    };
    expect(await asked(listing([], { responses }))).toEqual([
      [`${LEAD} Which HTTP status code does it return for this outcome: "The shop is closed for stocktaking"?`, 423],
    ]);
  });

  it.each([
    [
      "a name that its description spells out",
      [query("shipped_since", text, { description: "Only what was shipped since that day" })],
    ],
    [
      "a purpose that a sibling shares",
      ["from_day", "from_week"].map((name) => query(name, text, { description: EARLIER })),
    ],
    [
      "a default that the description gainsays",
      [query("size", { type: "integer", default: 35 }, { description: "Default 50." })],
    ],
    ["a value where null is right too", [query("state", { enum: ["open", "on_hold", "sent", null] })]],
    ["a bound that is no allowed value", [query("size", { type: "integer", enum: [10, 20], maximum: 50 })]],
    ["a bound that is no allowed multiple", [query("size", { type: "integer", multipleOf: 7, maximum: 50 })]],
  ])("leave out %s", async (_, parameters) => {
    expect(await asked(listing(parameters))).toEqual([]);
  });

  it("spread over operations, ask of a shared parameter once, and stop at the count", async () => {
    const post = (thing, at) => ({
      summary: `Create a ${thing}`,
      parameters: [query("shared", { type: "integer", default: 35 })],
      requestBody: body({ a: { ...text, maxLength: 10 + at }, b: { ...text, maxLength: 20 + at } }),
    });
    const paths = Object.fromEntries(
      ["pot", "jug", "mug"].map((thing, at) => [`/${thing}s`, { post: post(thing, at) }]),
    );
    const { details } = await specTasks(paths);
    expect(details.filter(({ expected }) => expected === 35)).toHaveLength(1);
    const few = (await specTasks(paths, { counts: { requests: 0, details: 3, traps: 0 } })).details;
    expect(new Set(few.map(({ parts }) => parts[0])).size).toBe(3);
    expect(few).toHaveLength(3);
  });
});

it("an author's details count only if confirmed", async () => {
  const edit = authored((operation) => {
    const detail = (subject, confirmedBy) => ({
      ...{ asks: "name", subject, question: `How does {api} call the ${subject}?`, grader: "name", expected: subject },
      ...{ source: "author", confirmedBy, citations: operation.forms[0].citations },
    });
    return { ...operation, details: [detail("shop", "reading"), detail("till", null)] };
  });
  const { details } = await specTasks(listing([query("shop", text), query("till", text)]), { edit });
  expect(details).toMatchObject([{ id: "detail:GET:/v2/orders:name:shop", question: "How does Acme call the shop?" }]);
});
