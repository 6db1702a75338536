import { describe, expect, it } from "vitest";
import { docsOf, factsOf } from "../tasks/docs.js";
import { specPage } from "../tasks/operations/pages.js";
import { accountOf, factsIn } from "./accounts.js";

const rate = (requests, seconds) => ({ "rate-limit": { requests, seconds } });
const header = (name, scheme = "api-key-header") => ({ "auth-header": name, "auth-scheme": scheme });
const query = (name) => ({ "auth-param": name, "auth-scheme": "api-key-query" });
const paging = (style, name, usual, most) =>
  JSON.parse(
    JSON.stringify({
      "pagination-style": style,
      "page-size-param": name,
      "default-page-size": usual,
      "max-page-size": most,
    }),
  );
const field = (...names) => ({ "error-message-field": names.length > 1 ? names : names[0] });
const base = (...urls) => ({ "base-url": urls.length > 1 ? urls : urls[0] });
const status = (code) => ({ "rate-limit-status": code });
const code = (text, language = "") => `\`\`\`${language}\n${text}\n\`\`\``;

// Each case lists every fact that its page gives, so a stray fact fails it as a missing one does.
const CASES = {
  Authentication: [
    ["Pass `api_token` in the query string.", query("api_token")],
    ["Pass your token as a Bearer token in the Authorization header.", header("Authorization", "bearer")],
    ["All requests must include a `PRIVATE-TOKEN` header with a personal access token.", header("PRIVATE-TOKEN")],
    ["Set the HTTP header `apikey` to your key.", header("apikey")],
    ["Put your API key in a header named `Circle-Pass`.", header("Circle-Pass")],
    [
      `The token must be passed in the Authorization header:\n\n${code("Authorization: Token <Token>")}`,
      header("Authorization"),
    ],
    [code('curl -H "Authorization: ApiKey abc123" https://a.test/x'), header("Authorization")],
    [code("headers = {'X-Acme-Token': token}", "python"), header("X-Acme-Token")],
    ["| Header | Value |\n| - | - |\n| `X-Client-Key` | Your key |\n| `Content-Type` | JSON |", header("X-Client-Key")],
    ["We use HTTP Basic authentication, with the key as the user name.", { "auth-scheme": "basic" }],
    [code("curl https://a.test/charges \\\n  -u sk_123:"), { "auth-scheme": "basic" }],
    ["Add your key to each request as the `api_key` query parameter.", query("api_key")],
    ["Append `?apiKey=YOUR_KEY` to the URL.", query("apiKey")],
    ["The API uses OAuth 2.0 to authorize requests.", { "auth-scheme": "oauth2" }],
    ["This API does not require authentication.", { "auth-scheme": "none" }],
    ["The API is open, and no API key is needed.", { "auth-scheme": "none" }],
    ["Basic authentication is not supported. Send `Authorization: Bearer KEY`.", header("Authorization", "bearer")],
    ["Send the key in the `X-Acme-Key` header. Do not send it as a Bearer token.", header("X-Acme-Key")],
    ["Send the key in the `X-Acme-Key` header, not in the `Authorization` header.", header("X-Acme-Key")],
    ["Use the `X-New-Key` header. The `X-Old-Key` header is deprecated.", header("X-New-Key")],
    ["Send an `Idempotency-Key` header to retry safely.", {}],
    ["The health endpoint requires no authentication.", {}],
    ["Set `x-api-key` to your key on every request.", header("x-api-key")],
    ["Use the header `Authorization: YOUR_API_KEY`.", header("Authorization")],
    ["You can sign in to the dashboard with OAuth 2.0.", {}],
    ["Unlike OAuth 2, keys never expire.", {}],
    ["Ask your administrator for credentials.", {}],
    ["请在请求头 `X-Access-Token` 中携带密钥。", header("X-Access-Token")],
    ["Senden Sie den Schlüssel im Header `X-Dienst-Key`.", header("X-Dienst-Key")],
  ],
  Pagination: [
    ["- `first` The URL of the first page of results.\n- `last` The URL of the last page.", {}],
    ["The first parameter of the helper is the page size.", {}],
    ["Use `limit` (default 20, max 100) and `offset`.", paging("offset", "limit", 20, 100)],
    [
      "| Parameter | Description |\n| - | - |\n| `page` | Page number (default: `1`). |\n| `per_page` | Number of items to list per page (default: `30`, max: `150`). |",
      paging("page", "per_page", 30, 150),
    ],
    [
      "- `limit` - Limits the max. number of results. Default is `100`.\n- `offset` - Index from which to start",
      paging("offset", "limit", 100),
    ],
    [
      "- **limit** (*int*) – how many to return, between 1 and 250, 50 by default\n- **cursor** (*str*) – where to go on",
      paging("cursor", "limit", 50, 250),
    ],
    [
      '<ParamField query="pageSize" type="integer" default="15">\n  Rows to return. At most 60.\n</ParamField>\n<ParamField query="pageToken" type="string">\n  From the last response.\n</ParamField>',
      paging("cursor", "pageSize", 15, 60),
    ],
    [
      "### `limit`\n\nOptional. Ranges from 1 to 500, and defaults to 10.\n\n### `starting_after`\n\nAn object's id.",
      paging("cursor", "limit", 10, 500),
    ],
    [
      "By default, the API returns 30 results per page. You can ask for up to 100 with the `per_page` parameter.",
      paging(undefined, "per_page", 30, 100),
    ],
    [
      "Use the `limit` and `offset` query parameters. If `limit` is omitted, 25 records are returned. The limit cannot exceed 1,000.",
      paging("offset", "limit", 25, 1000),
    ],
    [
      "The page size can be changed with `page[size]`, up to a maximum of 200. It defaults to 50.",
      paging(undefined, "page[size]", 50, 200),
    ],
    ["Each page contains 20 items by default, and at most 80.", paging(undefined, undefined, 20, 80)],
    [
      "Results are paginated with a default of 40 and a maximum of 400 items per page.",
      paging(undefined, undefined, 40, 400),
    ],
    ["Page size defaults to 25 (max 100).", paging(undefined, undefined, 25, 100)],
    ["The default value of `limit` is 20 and the maximum allowed value is 100.", paging(undefined, "limit", 20, 100)],
    ["`page` defaults to 1 and `per_page` defaults to 50.", paging("page", "per_page", 50)],
    ["- `count`: The total number of matches\n- `next`: A link to the next page", {}],
    ["This returns the first orders, limited to 100 results.", {}],
    ["Pages are capped by the `MAX_PAGE_SIZE` setting, which is 700 by default.", {}],
    ["- `per_page`: How many results *Default:* `30` *Maximum:* `90`", paging(undefined, "per_page", 30, 90)],
    [
      "Add the parameters `count` and `page`.\n\n## Mail templates\n\n- `count` - the number of held messages\n- `token` - a one-time confirmation token",
      paging("page", "count"),
    ],
    ["Lists use token-based authentication.", {}],
    ["Use the `first` and `page` parameters.", paging("page")],
    ["Pages start at 1 by default.", {}],
    ["List endpoints return 50 items at a time.", paging(undefined, undefined, 50)],
    ["Use the `first` and `after` arguments.", paging("cursor", "first")],
    ["Use `startAt` and `maxResults`.", paging("offset", "maxResults")],
    ["Follow the URL in the `Link` header to get the next page.", paging("link-header")],
    ["We use cursor-based pagination rather than offsets.", paging("cursor")],
    ["Offset pagination is not supported; pass the `cursor` of the last response.", paging("cursor")],
    ["A cursor expires after 10 minutes by default.", paging("cursor")],
    ["For example, `?page=2&per_page=25` returns items 26 to 50.", paging("page", "per_page")],
    [code('{ "page": 1, "per_page": 20, "total": 57 }', "json"), {}],
    [
      "| Name | Default | Description |\n| - | - | - |\n| page | 1 | |\n| size | 20 | Page size, 1-100 |",
      paging("page", "size", 20, 100),
    ],
    [
      "| 参数 | 说明 |\n| - | - |\n| pageNum | 页码 |\n| pageSize | 每页条数，默认为 15，最大值 200 |",
      paging("page", "pageSize", 15, 200),
    ],
  ],
  "Rate limits": [
    ["You can make up to 5,000 requests per hour.", rate(5000, 3600)],
    ["The API allows 40 calls every 10 seconds.", rate(40, 10)],
    ["Clients are throttled at 120 req/min.", rate(120, 60)],
    ["Each key is limited to 900 requests in a 15-minute window.", rate(900, 900)],
    ["The limit is 3 QPS.", rate(3, 1)],
    ["- Requests per minute: 75", rate(75, 60)],
    [
      "| Plan | Requests per second |\n| - | - |\n| Free | 2 |\n| Team | 20 |",
      {
        "rate-limit": [
          { requests: 2, seconds: 1 },
          { requests: 20, seconds: 1 },
        ],
      },
    ],
    ["| Limit | Window |\n| - | - |\n| 250 | 5 minutes |", rate(250, 300)],
    [
      "The limit is 10 requests per second. The limit is 9,000 requests per day.",
      {
        "rate-limit": [
          { requests: 10, seconds: 1 },
          { requests: 9000, seconds: 86400 },
        ],
      },
    ],
    [
      "Free accounts get 60 requests per minute. Paid accounts get 600 requests per minute.",
      {
        "rate-limit": [
          { requests: 60, seconds: 60 },
          { requests: 600, seconds: 60 },
        ],
      },
    ],
    ["The limit is 100 requests per minute. `POST /login` is limited to 5 requests per minute.", rate(100, 60)],
    ["The limit is 100 requests per minute. The search endpoint allows 20 requests per minute.", rate(100, 60)],
    ["The limit was raised from 50 requests per minute to 200 requests per minute.", rate(200, 60)],
    ["You may upload 100 MB per hour and send 50 emails per day.", {}],
    ["每个密钥每分钟最多请求 80 次。", rate(80, 60)],
    ["Erlaubt sind 70 Anfragen pro Minute.", rate(70, 60)],
    ["If you exceed the limit, you get a `403 Forbidden` response.", status(403)],
    ["Throttled requests receive status 420, not 429.", status(420)],
    ["Over the limit, the server responds with 429 and a `Retry-After` header.", status(429)],
    ["The limit is 429 requests per hour.", rate(429, 3600)],
    ["If you exceed the limit, you will get a 403 or 429 response.", status([403, 429])],
    ["The hourly limit is 5000 requests.", rate(5000, 3600)],
    [
      "Accounts get 10 requests per minute. Devices get 30 requests per minute.",
      { "rate-limit": [10, 30].map((requests) => ({ requests, seconds: 60 })) },
    ],
    ["The API is not rate limited.", {}],
    ["Your plan sets the limit, e.g. 30 requests per minute.", {}],
    [
      `| Plan | Requests per second |\n| - | - |\n${[...Array(13).keys()].map((n) => `| P | ${n + 1} |\n`).join("")}`,
      {},
    ],
    ["Every 24 hours we delete logs of more than 1000 requests.", {}],
    ["You get 100 requests per minute. An expired key hits a 401 error.", rate(100, 60)],
    [
      "Secret keys may make 100 requests per second. Publishable keys may make 20 requests per second.",
      { "rate-limit": [100, 20].map((requests) => ({ requests, seconds: 1 })) },
    ],
    ["Each minute, you may make 120 requests.", rate(120, 60)],
    ["Per hour you can send up to 5,000 requests.", rate(5000, 3600)],
    ["In any 10-second window, a client may make at most 40 calls.", rate(40, 10)],
    ["After 3 minutes, retry with at most 5 requests.", {}],
    ["The limit used to be 60 requests per minute. It is now 120 requests per minute.", rate(120, 60)],
    ["We allow 90 requests per minute. We recommend staying below 50 requests per minute.", rate(90, 60)],
    ["You may make 73 requests per minute. A body over 2 MB gets HTTP 413.", rate(73, 60)],
  ],
  Errors: [
    ["Errors do not have a message field.", {}],
    ['The error message is in "English".', {}],
    [
      code('{ "error": { "code": "not_found", "message": "No such order." } }', "json"),
      field("error.message", "message"),
    ],
    [
      code('{\n  "type": "about:blank",\n  "title": "Bad Request",\n  "detail": "The name is missing."\n}', "json"),
      field("detail"),
    ],
    [code('{"error_message": "Some error"}', "json"), field("error_message")],
    [code('{"code": 40001, "msg": "参数错误"}', "json"), field("msg")],
    [
      "| Field | Description |\n| - | - |\n| `code` | A machine-readable code |\n| `hint` | A human-readable explanation |",
      field("hint"),
    ],
    ["Failures carry a `code` and a human-readable `summary`.", field("summary")],
    ["You will find a description of the problem in the `why` field.", field("why")],
    ["| Code | Meaning |\n| - | - |\n| 404 | Not Found |\n| 429 | Too Many Requests -- Slow down! |", status(429)],
    ["The body has a `message` field that describes the error.", field("message")],
    ["Errors use the usual status codes.", {}],
    ['The body has a "note" field explaining the problem.', field("note")],
    [code(`curl -d '{"description": "A new entry"}' https://a.test/entries`, "shell"), {}],
  ],
  Overview: [
    ["The base URL is shown at app.acme.com/account.", {}],
    ["Paste the base URL of the app, add the `/callback` route and save.", {}],
    ["- This is the base URL of the chat server. For example: `https://chat.test`.", {}],
    ["For example, if the base URL is https://ci.acme.test/ci, point the proxy there.", {}],
    ["The base URL is https://acme.test/v2, for example in https://acme.test/v2/orders.", base("https://acme.test/v2")],
    ["Base URL: api.acme.test/v2", base("api.acme.test/v2")],
    ["The base URL is `api.acme.com`.", base("api.acme.com")],
    ["The base URL is set in `config.yaml` or `client.options.url`.", {}],
    ["The old base URL was https://old.acme.test. The base URL is now https://acme.test.", base("https://acme.test")],
    [
      "These base URLs are available. Use either:\n\n- https://one.acme.test\n- https://two.acme.test",
      base("https://one.acme.test", "https://two.acme.test"),
    ],
    [
      `All URLs in this guide have the following base:\n\n${code("https://api.acme.test/v2")}`,
      base("https://api.acme.test/v2"),
    ],
    ["The API is available at https://acme.test/api/v1/.", base("https://acme.test/api/v1")],
    ["Make requests to https://api.acme.test/v1/users to list users.", {}],
    ["All endpoints are prefixed with `/api/v4`.", base("/api/v4")],
    ["**Base URL**: `https://{your-domain}/rest/2`", base("/rest/2", "https://{your-domain}/rest/2")],
    [
      "### Base URLs\n\n- Production: `https://api.acme.test`\n- Sandbox: `https://sandbox.acme.test`",
      base("https://api.acme.test", "https://sandbox.acme.test"),
    ],
    ["The base URL is shown in your [settings](https://acme.test/settings).", {}],
    ["The plan costs 429.00 a month, and the crawler's `limit` defaults to 100.", {}],
    ["| Name | Default | Description |\n| - | - | - |\n| limit | 100 | Pages to crawl |", {}],
  ],
  Webhooks: [["Deliveries carry your secret in the `X-Hook-Token` header, at up to 10 requests per second.", {}]],
};

const INTRODUCTION = `# Acme\n\n${"Acme keeps orders.\n\n".repeat(3)}`;

for (const [heading, cases] of Object.entries(CASES)) {
  describe(`under the heading ${heading}`, () => {
    it.each(cases)("reads %j", async (text, facts) => {
      expect(await factsOf(docsOf(`${INTRODUCTION}## ${heading}\n\n${text}\n`))).toEqual(facts);
    });
  });
}

describe("two pages that differ", () => {
  const pages = (heading, first, second) => docsOf([`# Acme\n\n${first}\n`, `# Guide\n\n## ${heading}\n\n${second}\n`]);

  it.each([
    ["Fair use", "rate-limit", "The rate limit is N requests per minute."],
    ["How many requests can I make?", "rate-limit", "Each key may make N requests per minute."],
    ["Limits", "rate-limit", "The limit is N requests per minute per key."],
    ["Limits", "rate-limit", "- Rate limit: N requests per minute"],
    ["Working with lists", "default-page-size", "The default page size is N."],
    ["Exports", "default-page-size", "The default page size is N on all endpoints."],
  ])("conflict under the heading %j on %s: %s", async (heading, template, text) => {
    const docs = pages(heading, text.replace("N", "20"), text.replace("N", "50"));
    expect(await factsOf(docs)).toEqual({ [template]: "conflict" });
  });

  it("give the limits of the page on limits, and not those of a section on one feature", async () => {
    const [own, feature] = docsOf([
      "# Rate limits\n\nBots get 50 requests per second.\n",
      "# Rooms\n\n## Rate limits\n\n- Joining: 20 requests per hour\n",
    ]);
    expect(await factsOf([{ ...own, title: "Rate limits" }, feature])).toEqual(rate(50, 1));
    expect(await factsOf([feature])).toEqual(rate(20, 3600));
  });

  it("are both right where a heading names one resource", async () => {
    const docs = pages(
      "Invoices",
      "The default page size is 20.\n\n## List\n\n`GET /invoices`",
      "The default page size is 50.",
    );
    expect(await factsOf(docs)).toEqual({ "default-page-size": [20, 50] });
  });
});

describe("the facts of a spec", () => {
  const listing = (...parameters) =>
    specPage({
      "/boats": { get: { parameters: parameters.map(([name, description]) => ({ name, description, in: "query" })) } },
    });

  it.each([
    ["first", "Paging offset"],
    ["first", "Pagination: the first result to return"],
    ["top", "Position of the first row, for paging"],
    ["count", "Number of records to skip when paging"],
  ])("take %s, described as %j, for no page size", async (name, description) => {
    const facts = await factsIn(listing([name, description], ["max", "Maximum results size (defaults to 100)"]));
    expect(facts["page-size-param"]).toBeUndefined();
  });

  it("take `first` for the page size beside `after`", async () => {
    expect(await factsIn(listing(["first", "How many"], ["after", "A cursor"]))).toEqual(paging("cursor", "first"));
  });

  it("give every value of a server's variable, and its template, as base URLs", async () => {
    const variables = { region: { default: "eu", enum: ["eu", "us"] } };
    const page = specPage(
      { "/boats": { get: {} } },
      { servers: [{ url: "https://{region}.ferry.test/v2", variables }] },
    );
    const urls = ["eu", "us", "{region}"].map((region) => `https://${region}.ferry.test/v2`);
    expect(await factsOf([page])).toEqual(base(...urls));
  });

  it("give a shared start as the base only if every path has it", async () => {
    const paths = Object.fromEntries(["a", "b", "c", "d"].map((name) => [`/api/v1/${name}`, { get: {} }]));
    expect(await factsIn(specPage(paths))).toEqual(base("/api/v1"));
    expect(await factsIn(specPage({ ...paths, "/oauth/token": { post: {} } }))).toEqual({});
  });

  it("are confirmed only where its structure gives every value", async () => {
    const page = specPage(
      { "/boats": { get: { responses: { 429: { description: "Slow down" } } } } },
      {
        info: { title: "Acme", description: "The rate limit is 5 requests per second." },
        servers: [{ url: "https://api.ferry.test" }],
        components: { securitySchemes: { key: { type: "http", scheme: "bearer" } } },
      },
    );
    const { facts } = await accountOf([page, "# Authentication\n\nHTTP Basic authentication works too."]);
    expect(Object.fromEntries(facts.map(({ template, confirmedBy }) => [template, confirmedBy]))).toEqual({
      "auth-scheme": null,
      "auth-header": "spec",
      "rate-limit": null,
      "rate-limit-status": "spec",
      "base-url": "spec",
    });
  });

  describe("on paging and errors", () => {
    const input = (name, schema, description) => ({
      name,
      in: "query",
      description,
      schema: { type: "integer", ...schema },
    });
    const list = (...parameters) => ({ get: { parameters } });
    const paged = (maximum) => list(input("limit", { default: 20, maximum }), input("offset"));
    const failing = (...names) => {
      const properties = Object.fromEntries(names.map((name) => [name, { type: "string" }]));
      const content = { "application/json": { schema: { type: "object", properties } } };
      return { get: { responses: { 400: { description: "Refused", content } } } };
    };
    const [STYLE, NAME, USUAL, MOST] = Object.keys(paging(1, 1, 1, 1));

    it.each([
      ["names and keywords", [paged(100)], { [STYLE]: true, [NAME]: true, [USUAL]: true, [MOST]: true }],
      [
        "a number in a description",
        [list(input("per_page", { default: 20 }, "Maximum 50."), input("page"))],
        { [STYLE]: true, [NAME]: true, [USUAL]: true, [MOST]: false },
      ],
      [
        "names that take a description",
        [list(input("rows", { maximum: 50 }, "Results per page."), input("start", {}, "The offset."))],
        { [STYLE]: false, [NAME]: false, [MOST]: false },
      ],
      [
        "a value that the key leaves out",
        [...Array(6).fill(paged(100)), paged(500)],
        { [STYLE]: true, [NAME]: true, [USUAL]: true, [MOST]: false },
      ],
      ["one field named message", [failing("code", "message")], { "error-message-field": true }],
      ["a field that may hold a code", [failing("error")], { "error-message-field": false }],
    ])("are confirmed by structure alone: %s", async (_, items, expected) => {
      const { facts } = await accountOf([specPage(Object.fromEntries(items.map((item, at) => [`/boats${at}`, item])))]);
      expect(Object.fromEntries(facts.map((fact) => [fact.template, fact.confirmedBy === "spec"]))).toEqual(expected);
    });
  });
});
