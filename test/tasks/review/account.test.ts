import { expect, test } from "vitest";
import { readAccount } from "../../../src/contract/read.js";
import { shippedBanks } from "../../../src/tasks/banks.js";
import { buildTaskSet } from "../../../src/tasks/build.js";
import { reviewAccount } from "../../../src/tasks/review/account.js";
import { itemsOf } from "../../../src/tasks/review/items.js";
import { docsOf } from "../docs.js";
import { CREATE, GUIDE } from "./support.js";

const docs = docsOf(GUIDE);
const read = await readAccount("Quarry", docs);
const create = read.operations.find(({ method }) => method === "POST");
const values = [{ in: "body", name: "slab_label", value: "Alpine" }];
const goal = { text: 'Cut a slab labelled "Alpine".', values, confirmed: false };
const reference = `curl https://api.quarry.example/v1/slabs -H 'X-Quarry-Key: k' --json '{"slab_label":"Alpine"}'`;
const detail = {
  asks: "name",
  subject: "label",
  question: "In the {api} API, which field names a new slab?",
  grader: "name",
  expected: "slab_label",
  source: "author",
  confirmedBy: null,
  citations: create.forms[0].citations,
};
/** An author read these docs, and confirmed nothing. */
const authored = {
  ...read,
  author: "author",
  operations: read.operations.map((each) =>
    each === create ? { ...each, goal: { ...goal, reference }, details: [detail] } : each,
  ),
};
const DETAIL = "detail:POST:/v1/slabs:name:label";
const items = itemsOf(authored, [], shippedBanks());

function decided(key, decision, more) {
  const { citations, ...item } = items.find((each) => each.key === key);
  return { ...item, ...citations[0], decision, note: "", reviewer: "first", kind: "person", ...more };
}

async function tasksUnder(lines, given = authored) {
  const { account, reviews } = reviewAccount(given, docs, lines);
  return { account, ...(await buildTaskSet("Quarry", docs, { account, reviews })) };
}

test("parts that an author left unconfirmed are listed, and give tasks once accepted", async () => {
  const keys = [CREATE, DETAIL, "max-page-size"];
  expect(items.filter(({ gaveNoTask }) => gaveNoTask).map(({ key }) => key)).toEqual(expect.arrayContaining(keys));
  expect((await tasksUnder([])).tasks).toEqual([]);
  const { tasks, account } = await tasksUnder(keys.map((key) => decided(key, "accept")));
  expect(tasks.map(({ id, confirmed }) => [id, confirmed]).sort()).toEqual(keys.map((key) => [key, true]).sort());
  expect([account.servers[0].confirmedBy, account.ways[0].confirmedBy]).toEqual(["researcher", "researcher"]);
});

test("accepting a detail vouches for no request", async () => {
  expect((await tasksUnder([decided(DETAIL, "accept")])).tasks.map(({ id }) => id)).toEqual([DETAIL]);
});

test("an author's reference follows a corrected credential", async () => {
  const way = items.find(({ kind }) => kind === "way").key;
  const correction = { credentials: [{ in: "query", name: "secret" }] };
  const { tasks } = await tasksUnder([decided(CREATE, "accept"), decided(way, "correct", { correction })]);
  expect(tasks.find(({ id }) => id === CREATE).reference).toContain("?secret=");
});

test("an acceptance does not confirm another answer that a later reading draws from the same quote", async () => {
  const facts = authored.facts.map((fact) => (fact.template === "max-page-size" ? { ...fact, values: [7] } : fact));
  const { account, rejected } = await tasksUnder([decided("max-page-size", "accept")], { ...authored, facts });
  expect(account.facts).toEqual(facts);
  expect(rejected).toMatchObject([
    { id: "max-page-size", reason: expect.stringContaining("no longer what was reviewed") },
  ]);
});
