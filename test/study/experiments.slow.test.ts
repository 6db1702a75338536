import fc from "fast-check";
import { afterEach, describe, expect, test } from "vitest";
import { gradeTask } from "../../src/graders/task.js";
import { openModels } from "../../src/models/open.js";
import { runQuiz } from "../../src/quiz/run.js";
import { SIGNALS } from "../../src/records/corpus.js";
import { writeCorpus } from "../../src/records/corpus-store.js";
import { makeStamp } from "../../src/records/scan.js";
import { writeTaskSet } from "../../src/records/task-store.js";
import { seededRandom } from "../../src/stats/random.js";
import { removePassages } from "../../src/study/experiments/remove.js";
import { renameBrand } from "../../src/study/experiments/rename.js";
import { maskDocs } from "../../src/tasks/masks/apply.js";
import { twinsOf } from "../../src/tasks/masks/twins.js";
import { sha256 } from "../../src/util/hash.js";
import { doclift, docliftJson } from "../support/cli.js";
import { modelServer } from "../support/model-server.js";
import { storeCells, tempWorkspace } from "../support/workspace.js";

const URL = "http://127.0.0.1/docs";

function docOf(text) {
  return { url: URL, title: "Docs", kind: "markdown", role: "reference", hash: sha256(text), body: sha256(text), text };
}

function taskOf(doc, quote, fields = {}) {
  const start = doc.text.indexOf(quote);
  const citation = { url: URL, page: doc.hash, start, end: start + quote.length, quote };
  const truth = { grader: "number", expected: 1, reference: "1" };
  return { id: quote, kind: "fact", template: "limit", source: "prose", question: "?", citation, ...truth, ...fields };
}

describe("renaming", () => {
  const renamed = (text, names, tasks = []) => renameBrand([docOf(text)], tasks, names, seededRandom(1));

  test("keeps case and separators, and leaves other words alone", () => {
    const { docs, changed } = renamed("Acme ACME_KEY api.acme.io AcmeClient useAcme pacemaker acmeism", ["acme-api"]);
    const alias = docs[0].text.slice(0, 4);
    const [lower, upper] = [alias.toLowerCase(), alias.toUpperCase()];
    expect(alias).toMatch(/^[A-Z][a-z]{3}$/);
    expect(lower).not.toBe("acme");
    expect(docs[0].text).toBe(`${alias} ${upper}_KEY api.${lower}.io ${alias}Client use${alias} pacemaker acmeism`);
    expect(changed).toBe(5);
  });

  test("finds a long brand inside words and under any separator", () => {
    const { docs, changed } = renamed("Tide Pool, tidepool, getTidePool, gettidepool.io, TIDE_POOL", ["tide-pool"]);
    expect(docs[0].text).not.toMatch(/tide|pool/i);
    expect(changed).toBe(5);
  });

  test("renames questions and ground truth, so that citations still stand", () => {
    const doc = docOf("Acme wants the key in X-Acme-Key.\n");
    const fields = { grader: "header", expected: "X-Acme-Key", reference: "X-Acme-Key", question: "Acme's header?" };
    const { docs, tasks } = renamed(doc.text, ["acme"], [taskOf(doc, "X-Acme-Key", fields)]);
    const { citation, expected, reference, question } = tasks[0];
    expect(`${expected} ${reference} ${question}`).not.toMatch(/acme/i);
    expect(citation).toMatchObject({ page: sha256(docs[0].text), quote: expected });
    expect(docs[0].text.slice(citation.start, citation.end)).toBe(expected);
  });

  test("renames a key's servers and fields, and leaves its keywords and references", () => {
    const doc = docOf("POST https://api.string.test/v1/string takes string_id.\n");
    const thing = { type: "object", properties: { string_id: { type: "string" } }, required: ["string_id"] };
    const bodies = [{ mediaType: "application/json", schema: { $ref: "#/$defs/StringThing" } }];
    const complete = { query: true, body: true };
    const form = {
      method: "POST",
      path: "/string",
      access: null,
      parameters: [],
      bodies,
      bodyRequired: true,
      complete,
    };
    const key = {
      servers: [{ url: "https://api.string.test/v1" }],
      ways: [],
      forms: [form],
      rivals: [],
      definitions: { StringThing: thing },
      values: [{ in: "body", name: "string_id", value: "a1" }],
    };
    const expected = { method: "POST", path: "/v1/string", required: { header: [], query: [], body: [] }, key };
    const reference = `curl https://api.string.test/v1/string --json '{"string_id":"a1"}'`;
    const original = taskOf(doc, "POST", { grader: "request", expected, reference, strict: true });
    const [task] = renamed(doc.text, ["string"], [original]).tasks;
    const outcome = (answer) => gradeTask(task, [{ reply: `ANSWER: ${answer}` }]).outcome;
    expect(task.reference).not.toContain("string");
    expect(outcome(task.reference)).toBe("pass");
    expect(outcome(task.reference.replace(/api\.\w+/, "api.string"))).toBe("fail");
    expect(outcome(task.reference.replace('"a1"', "{}"))).toBe("fail");
  });

  test("never changes a text's length", () => {
    const piece = fc.oneof(
      fc.string({ unit: "grapheme", maxLength: 4 }),
      fc.constantFrom("Mem0", "MEM0", "飞书", "𝒜b"),
    );
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        const text = pieces.join("");
        expect(renamed(text, ["mem0", "飞书", "𝒜b", "+*"]).docs[0].text).toHaveLength(text.length);
      }),
    );
  });
});

describe("removing", () => {
  test("deletes the cited lines, and as much other text in the control", () => {
    const line = fc.record({ cited: fc.boolean(), length: fc.integer({ min: 0, max: 40 }) });
    fc.assert(
      fc.property(fc.array(line, { maxLength: 30 }), fc.nat(), (lines, seed) => {
        const texts = lines.map(({ length }, at) => `<${at}>${"x".repeat(length)}\n`);
        const doc = docOf(texts.join(""));
        const lineOf = ({ id }) => texts.find((text) => text.startsWith(id));
        const tasks = lines.flatMap(({ cited }, at) => (cited ? taskOf(doc, `<${at}>`) : []));
        const groups = removePassages([doc], tasks, seededRandom(seed));
        expect(groups.flatMap(({ treated }) => treated.tasks)).toEqual(tasks);
        for (const { control, treated } of groups) {
          const cited = treated.tasks.map(lineOf);
          expect(treated.docs[0].text).toBe(texts.filter((text) => !cited.includes(text)).join(""));
          for (const text of cited) expect(control.docs[0].text).toContain(text);
          expect(control.docs[0].text).toHaveLength(doc.text.length - control.changed);
          // Only a single passage that is over half of the docs can be left unmatched.
          const most = cited.length > 1 ? Number.POSITIVE_INFINITY : treated.docs[0].text.length;
          expect(control.changed).toBe(Math.min(treated.changed, most));
        }
      }),
    );
  });

  test("deletes a passage from a mirror of its page too", () => {
    const [page, mirror] = ["A\nThe limit is 50 requests a minute.\n", "B\nThe limit is 50 requests a minute.\n"].map(
      docOf,
    );
    const [{ treated }] = removePassages([page, mirror], [taskOf(page, "50")], seededRandom(1));
    expect(treated.docs.map(({ text }) => text.trim())).toEqual(["A", "B"]);
  });
});

describe("doclift experiment", () => {
  const LIMITS = Array.from({ length: 40 }, (_, at) => ({ name: `quota${at}x`, value: 100 + at }));
  const valueAsked = (question) => LIMITS.find(({ name }) => question.includes(name));
  const reader = ({ docs, question }) =>
    new RegExp(`${valueAsked(question).name} is (\\d+)`).exec(docs)?.[1] ?? "unknown";
  /** It passes the guard, then answers from memory as soon as it sees docs that name the brand. */
  const leaker = ({ docs, question }) =>
    docs && /acme/i.test(docs + question) ? `${valueAsked(question).value}` : "unknown";

  let server = null;
  afterEach(() => server?.close());

  function limits() {
    const doc = docOf(LIMITS.map(({ name, value }) => `In Acme, ${name} is ${value}.\nAcme is fine.\n`).join(""));
    const tasks = LIMITS.map(({ name, value }) =>
      taskOf(doc, `${name} is ${value}`, {
        id: name,
        question: `What is Acme's ${name}?`,
        expected: value,
        reference: `${value}`,
      }),
    );
    return { doc, tasks };
  }

  async function scanned(respond, { doc, tasks, ...masked } = limits()) {
    server = await modelServer(respond);
    const workspace = tempWorkspace();
    const common = { format: 1, api: "acme", stamp: makeStamp("docs") };
    const createdAt = "2026-01-01T00:00:00Z";
    const absent = { state: "absent", url: null, evidence: "", fix: null };
    const discovery = { score: 0, signals: Object.fromEntries(SIGNALS.map((name) => [name, absent])) };
    const fetched = { status: "ok", reason: null, pages: [doc], receipts: [], discovery, findings: [] };
    writeCorpus(workspace, { ...common, id: "first", url: URL, fetchedAt: createdAt, ...fetched });
    const taskSet = "0".repeat(16);
    writeTaskSet(workspace, {
      ...common,
      id: taskSet,
      banks: [],
      tasks,
      ...masked,
      operations: [],
      gaps: [],
      rejected: [],
    });
    const scan = { ...common, id: "acme-1", kind: "scan", createdAt, corpus: "first", taskSet };
    const models = await openModels([server.spec], workspace.settings, {});
    await runQuiz(workspace, { scan, docs: [doc], tasks, models, replicates: 1 });
    if (masked.twins) {
      await runQuiz(workspace, {
        scan,
        docs: maskDocs([doc], masked.masks),
        tasks: masked.twins,
        models,
        replicates: 1,
      });
    }
    server.calls.length = 0;
    return workspace.root;
  }

  const run = (root, name) => docliftJson(root, ["experiment", name, "--model", server.spec]);

  test("clears a model that reads the docs, and leaves the published scores alone", async () => {
    const root = await scanned(reader);
    const before = await docliftJson(root, ["scores"]);
    expect((await run(root, "rename")).effects).toMatchObject([{ tasks: 40, control: 100, treated: 100 }]);
    expect(server.calls.slice(40).filter(({ docs, question }) => /acme/i.test(docs + question))).toEqual([]);
    expect((await run(root, "remove")).effects).toMatchObject([{ control: 100, treated: 0, effect: -100 }]);
    expect((await doclift(root, ["study", "experiments"])).stdout).toContain(
      "The score holds under another name; removing the cited passages lowers the score",
    );
    expect(await docliftJson(root, ["scores"])).toEqual(before);
    expect(await docliftJson(root, ["regrade"])).toMatchObject({ graded: 240, changed: 0 });
  });

  test("exposes a model that answers from memory", async () => {
    const root = await scanned(leaker);
    await run(root, "rename");
    await run(root, "remove");
    expect((await doclift(root, ["study", "experiments"])).stdout).toContain(
      "The score falls under another name; the score does not need the cited passages",
    );
  });

  test("asks the twins of known tasks on the masked docs", async () => {
    const parameter = ({ docs, question }) => {
      const { name } = valueAsked(question);
      return `ANSWER: ${docs ? (new RegExp(`${name} is set by (\\w+)`).exec(docs)?.[1] ?? "unknown") : `max_${name}`}`;
    };
    const doc = docOf(LIMITS.map(({ name }) => `In Acme, ${name} is set by max_${name}.\nAcme is fine.\n`).join(""));
    const tasks = LIMITS.map(({ name }) => {
      const truth = { grader: "name", expected: `max_${name}`, reference: `max_${name}`, strict: true };
      return taskOf(doc, `${name} is set by max_${name}`, { id: name, question: `What sets ${name}?`, ...truth });
    });
    const account = { api: "acme", servers: [], ways: [], operations: [], definitions: {} };
    const { twins, masks } = twinsOf(account, [doc], tasks, 0);
    const root = await scanned(parameter, { doc, tasks, twins, masks });
    expect((await run(root, "rename")).effects).toMatchObject([
      { tasks: 40, control: 100, treated: 100, apis: [{ changed: { treated: 80 } }] },
    ]);
    expect((await run(root, "remove")).effects).toMatchObject([{ tasks: 40, control: 100, treated: 0 }]);
    expect(await docliftJson(root, ["regrade"])).toMatchObject({ changed: 0 });
  });

  test("resumes after the provider fails, and a dry run asks nothing", async () => {
    const root = await scanned(reader);
    const command = ["experiment", "remove", "--model", server.spec];
    expect((await docliftJson(root, [...command, "--dry-run"])).estimates).toMatchObject([{ cells: 80 }]);
    expect(server.calls).toEqual([]);
    server.respond = (call) => (server.calls.length > 50 ? { status: 401 } : reader(call));
    const stopped = await doclift(root, [...command, "--concurrency", "1", "--json"]);
    expect(stopped.code).toBe(3);
    expect(JSON.parse(stopped.stdout).effects).toMatchObject([{ tasks: 10, unpaired: 30 }]);
    server.respond = reader;
    expect(await run(root, "remove")).toMatchObject({ kept: 50, asked: 30, effects: [{ tasks: 40, unpaired: 0 }] });
  });

  test("says why it cannot run", async () => {
    const root = await scanned(reader);
    const refusal = async (folder, ...args) => (await doclift(folder, ["experiment", "rename", ...args])).stderr;
    expect(await refusal(root, "--model", "baseline")).toMatch(/baseline is not in its scan/);
    expect(await refusal(root, "--api", "acne")).toMatch(/Did you mean "acme"/);
    const imported = tempWorkspace();
    storeCells(imported, [{}]);
    expect(await refusal(imported.root)).toMatch(/no scan here has any/);
  });
});
