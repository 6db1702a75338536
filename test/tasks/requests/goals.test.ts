import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { judge } from "../../../src/contract/validity/judge.js";
import { grade } from "../../../src/graders/grade.js";
import { textFitting } from "../../../src/tasks/requests/pattern.js";
import { authored, body, goalOf, query, specTasks } from "../accounts.js";
import { reference, tasksOf } from "../operations/pages.js";

const text = { type: "string" };
const inPath = (name, schema = text) => ({ name, in: "path", required: true, schema });
const outcome = (task, answer) => grade(task, `ANSWER: ${answer}`).outcome;
const valuesOf = (task) => Object.fromEntries(task.expected.key.values.map(({ name, value }) => [name, value]));
const only = async (path, operation, method = "post") =>
  (await specTasks({ [path]: { [method]: { summary: "Book a firing", ...operation } } })).requests[0];

describe("a name whose form the docs show", () => {
  const berth = (name, more) => only(`/{${name}}`, { parameters: [{ ...inPath(name), ...more }] });

  it.each([
    ["name", text, "A name of the form `harbours/{harbour}/berths/{berth}`"],
    ["berth_id", text, "As in harbours/<harbour>/berths/<berth>."],
    ["berth_id", {}, 'Such as "harbours/north/berths/7".'],
  ])("is not made up: %s, %j", async (name, schema, description) => {
    const task = await berth(name, { schema, description });
    expect(task.expected.key.values ?? []).toEqual([]);
    expect(outcome(task, "curl -X POST https://api.acme.test/v2/harbours/h1/berths/b2")).toBe("pass");
  });

  it("is the docs' example", async () => {
    const task = await berth("name", { description: "As `harbours/{harbour}`", example: "harbours/north" });
    expect(valuesOf(task)).toEqual({ name: "harbours/north" });
    expect(outcome(task, "curl -X POST https://api.acme.test/v2/harbours/north")).toBe("pass");
  });
});

describe("a goal's order", () => {
  it("is never cut short", async () => {
    const rest =
      "a list of deposit and fare balances associated with the passenger account that is named in the address";
    expect(goalOf(await only("/balances", { summary: undefined, description: `Returns ${rest}` }, "get"))).toBe(
      `Retrieve ${rest}.`,
    );
    expect(goalOf(await only("/fares", { summary: "List fares incl. tax. Slow." }, "get"))).toBe(
      "List fares incl. tax.",
    );
  });

  it.each([
    "Returns the balances of:",
    "Returns the balances associated...",
    `List fares${" and more fares".repeat(12)}`,
  ])("does not come from %j", async (summary) => {
    expect(await only("/", { summary }, "get")).toBeUndefined();
  });

  it.each([
    "## Linking an address to a user\n\nThe two can be unlinked by sending a DELETE request on the `/user` resource.",
    reference({ "Subscribe to a list": "DELETE /lists/{id}/subscription" }),
  ])("is not the opposite of what a DELETE does", async (page) => {
    const { requests } = await tasksOf(page);
    expect(requests.map(goalOf).filter((goal) => /^(?:link|subscribe)|"(?:link|subscribe)/i.test(goal))).toEqual([]);
  });

  it("quotes a summary that is no order", async () => {
    const task = await only("/games/{date}", { summary: "Games by Date", parameters: [inPath("date")] }, "get");
    const { date } = valuesOf(task);
    expect(date).toMatch(/^\d{4}-\d\d-\d\d$/);
    expect(goalOf(task)).toBe(`Call the operation that the docs describe as "Games by Date". The date is "${date}".`);
    expect(outcome(task, `curl https://api.acme.test/v2/games/${date}`)).toBe("pass");
  });

  it("asks for a path without its fragment", async () => {
    const task = await only("/boats#all", { summary: "List boats" }, "get");
    expect(outcome(task, "curl https://api.acme.test/v2/boats")).toBe("pass");
  });
});

describe("a goal's values", () => {
  it("cover the path and all that is required at any depth, in plain words", async () => {
    const shelf = { type: "object", required: ["shelf_label"], properties: { shelf_label: text } };
    const task = await only("/kilns/{id}/firings", {
      parameters: [inPath("id")],
      requestBody: body(
        { peak_temperature: { type: "integer", minimum: 1240, maximum: 1240 }, loads: { type: "array", items: shelf } },
        ["peak_temperature", "loads"],
      ),
    });
    const { id, "loads.0.shelf_label": label } = valuesOf(task);
    expect(goalOf(task)).toBe(
      `Book a firing. The ID is "${id}", the peak temperature is 1240, and the load shelf label is "${label}".`,
    );
    const sent = (kiln, shelf_label) =>
      `curl https://api.acme.test/v2/kilns/${kiln}/firings --json '${JSON.stringify({ peak_temperature: 1240, loads: [{ shelf_label }] })}'`;
    expect([sent(id, label), sent("other", label), sent(id, "other")].map((each) => outcome(task, each))).toEqual([
      "pass",
      "fail",
      "fail",
    ]);
  });

  it("leave out secrets, and what is unclear, conditional or could go in two places", async () => {
    const properties = {
      password: text,
      name: text,
      display_name: { ...text, description: "Only for members." },
      flux: text,
      email: text,
    };
    const task = await only("/firings", { requestBody: body(properties, ["password"]) });
    expect(Object.keys(valuesOf(task))).toEqual(["email"]);
  });

  it("are not made up where prose may limit them", async () => {
    const page = `${reference({ "Create an order": "POST /orders" })}\n- \`status\` (string, required)\n- \`email\` (string, required)`;
    expect(Object.keys(valuesOf((await tasksOf(page)).requests[0]))).toEqual(["email"]);
  });

  it("that another route would take as well give no task", async () => {
    const paths = (parameters) => ({
      "/racks/{id}/pots": { get: { summary: "Show the rack's load", parameters: [inPath("id")] } },
      "/pots": { get: { summary: "List pots", parameters } },
    });
    const ids = async (parameters) => (await specTasks(paths(parameters))).requests.map(({ id }) => id).sort();
    expect(await ids([])).toEqual(["request:GET:/v2/pots", "request:GET:/v2/racks/{}/pots"]);
    expect(await ids([query("rack_id", text)])).toEqual(["request:GET:/v2/pots"]);
  });

  it("that are one ID give no task, where the path could end in it as well", async () => {
    const many = {
      "/pots": { delete: { summary: "Delete some pots", parameters: [query("id", text, { required: true })] } },
    };
    const one = { "/pots/{id}": { delete: { summary: "Discard a fired piece", parameters: [inPath("id")] } } };
    const ids = async (paths) => (await specTasks(paths)).requests.map(({ id }) => id);
    expect(await ids(many)).toContain("request:DELETE:/v2/pots");
    expect(await ids({ ...many, ...one })).not.toContain("request:DELETE:/v2/pots");
  });

  it("hold no two fields that rule each other out", async () => {
    const requestBody = body({ name: text, title: text });
    requestBody.content["application/json"].schema.oneOf = [{ required: ["name"] }, { required: ["title"] }];
    expect(Object.keys(valuesOf(await only("/firings", { requestBody })))).toHaveLength(1);
  });

  it("put no end before its start", async () => {
    const day = { type: "string", format: "date" };
    for (const path of ["/a", "/b", "/c", "/d"]) {
      const { end, start } = valuesOf(
        await only(path, { requestBody: body({ end: day, start: day }, ["end", "start"]) }),
      );
      expect(start < end).toBe(true);
    }
  });

  it("take the example of a pattern that is not simple, or else give no task", async () => {
    const coded = (more) =>
      only("/firings", { requestBody: body({ code: { ...text, pattern: "^(a+)+$", ...more } }, ["code"]) });
    expect(valuesOf(await coded({ examples: ["aaa"] }))).toEqual({ code: "aaa" });
    expect(await coded({})).toBeUndefined();
  });

  it.each(["^AC[0-9a-fA-F]{32}$", "^(SM|MM)\\d{4,6}$", "^[a-z][a-z0-9_-]*$", "^v\\d+\\.\\d+-?x$"])(
    "fit %s",
    (pattern) => {
      for (const draw of [(low) => low, (_, high) => high])
        expect(textFitting(pattern, draw)).toMatch(new RegExp(pattern));
    },
  );
});

describe("with an author", () => {
  const paths = { "/kilns": { get: { summary: "List kilns" } }, "/glazes": { get: { summary: "List glazes" } } };
  const goal = { text: "Show every glaze.", values: [], reference: "curl https://api.acme.test/v2/glazes" };
  const withGoal = (confirmed) =>
    authored((operation) =>
      operation.path === "/glazes" ? { ...operation, goal: { ...goal, confirmed } } : operation,
    );

  it("its confirmed goals come first, as they are, and the spec fills up", async () => {
    const { requests } = await specTasks(paths, { edit: withGoal(true) });
    expect(requests.map(goalOf)).toEqual([goal.text, "List kilns."]);
    expect(requests[0]).toMatchObject({ reference: goal.reference, confirmed: true, strict: true });
    expect(requests[0].parts).toEqual(["operation:GET /v2/glazes", "server:https://api.acme.test/v2"]);
    expect((await specTasks(paths, { edit: withGoal(false) })).requests.map(goalOf)).not.toContain(goal.text);
  });

  it.each([
    ["stand-in", []],
    [null, [false, false, false]],
  ])("%s, unconfirmed parts give tasks that are confirmed: %j", async (author, wanted) => {
    const doubted = (parts) => parts.map((part) => ({ ...part, confirmedBy: null }));
    const edit = (account) => ({
      ...account,
      author,
      servers: doubted(account.servers),
      facts: doubted(account.facts),
    });
    expect((await specTasks(paths, { edit })).tasks.map(({ confirmed }) => confirmed)).toEqual(wanted);
  });

  it("a further form, server or way changes no question", async () => {
    const widened = (account) => {
      const { citations } = account.servers[0];
      const added = { source: "author", confirmedBy: null, citations };
      const further = (form) => ({ ...form, ...added, path: `/old${form.path}`, parameters: [inPath("id")] });
      return {
        ...authored((operation) => ({ ...operation, forms: [...operation.forms, further(operation.forms[0])] }))(
          account,
        ),
        servers: [...account.servers, { url: "https://eu.acme.test", ...added }],
        ways: [...account.ways, { id: "key", credentials: [{ in: "query", name: "limit" }], ...added }],
      };
    };
    const limited = {
      ...paths,
      "/pots": { get: { summary: "List pots", parameters: [query("limit", { type: "integer" })] } },
    };
    const asked = async (edit) => (await specTasks(limited, { edit })).tasks.map(({ id, question }) => [id, question]);
    expect(await asked(widened)).toEqual(await asked(authored()));
  });
});

describe("a task's reference", () => {
  const names = fc.constantFrom("name", "owner_id", "email", "startDate", "limit", "mode", "to", "tags", "constructor");
  const scalar = fc.oneof(
    fc.constantFrom(text, { type: "boolean" }, { type: ["string", "null"] }, { enum: ["raku", "salt", "soda"] }),
    fc.constantFrom("uuid", "date-time", "uri").map((format) => ({ ...text, format })),
    fc.constant({ ...text, pattern: "^K[0-9]{5}$" }),
    fc.nat(30).map((maxLength) => ({ ...text, maxLength: maxLength + 1 })),
    fc
      .tuple(fc.constantFrom("integer", "number"), fc.integer({ min: -50, max: 5000 }), fc.nat(40))
      .map(([type, minimum, more]) => ({ type, minimum, maximum: minimum + more })),
  );
  const fieldsOf = (schema) =>
    fc.uniqueArray(fc.tuple(names, schema, fc.boolean()), { selector: ([name]) => name, maxLength: 4 });
  const objectOf = (fields) => ({
    type: "object",
    properties: Object.fromEntries(fields.map(([name, schema]) => [name, schema])),
    required: fields.filter(([, , required]) => required).map(([name]) => name),
  });
  const inner = fc.oneof(scalar, fieldsOf(scalar).map(objectOf));
  const field = fc.oneof(
    inner,
    inner.map((items) => ({ type: "array", items })),
  );

  it("is valid under its contract, and passes its own key", async () => {
    let built = 0;
    const property = fc.asyncProperty(scalar, fieldsOf(scalar), fieldsOf(field), async (id, parameters, fields) => {
      const post = {
        summary: "Book a firing",
        parameters: [
          inPath("id", id),
          ...parameters.map(([name, schema, required]) => query(name, schema, { required })),
        ],
        requestBody: { required: true, content: { "application/json": { schema: objectOf(fields) } } },
      };
      const { account, requests } = await specTasks({ "/kilns/{id}/firings": { post } });
      for (const task of requests) {
        built++;
        expect(judge(account, task.reference)).toMatchObject({
          outcome: "pass",
          operation: "POST /kilns/{id}/firings",
        });
        expect(outcome(task, task.reference)).toBe("pass");
        const values = Object.values(valuesOf(task))
          .flat()
          .filter((value) => typeof value !== "boolean");
        expect(new Set(values).size).toBe(values.length);
      }
    });
    await fc.assert(property, { seed: 11, numRuns: 60 });
    // A task whose reference fails is never built, so too few would hide that fault.
    expect(built).toBeGreaterThanOrEqual(55);
  });
});
