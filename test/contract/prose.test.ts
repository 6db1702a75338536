import { describe, expect, it } from "vitest";
import { goalsOf } from "../../src/contract/goal.js";
import { fenced, fromHtml } from "../tasks/operations/pages.js";
import { accountOf, requiredBy } from "./accounts.js";

const find = async (text) => (await accountOf(text)).operations;
const calls = async (text) => (await find(text)).map(({ id }) => id);
const goalOf = ({ summaries, method }) => goalsOf(summaries, method)[0]?.text;

const SPHINX = `<h2>Orders</h2><dl class="http get"><dt class="sig"><span class="sig-name"><span class="pre">GET</span> </span><span class="sig-name"><span class="pre">/orders</span></span></dt><dd><p>List orders.</p></dd></dl>
<dl class="http post"><dt class="sig"><span class="sig-name"><span class="pre">POST</span> </span><span class="sig-name"><span class="pre">/orders/</span></span><span class="sig-paren">(</span><em class="property"><span class="pre">int:</span> </em><em class="sig-param"><span class="pre">id</span></em><span class="sig-paren">)</span><span class="sig-name"><span class="pre">/cancel</span></span><a class="headerlink" href="#x">¶</a></dt>
<dd><p>Cancels an order.</p><dl class="field-list"><dt>Request JSON Object<span class="colon">:</span></dt><dd><ul><li><p><strong>reason</strong> (<em>string</em>) – Why. (required)</p></li><li><p><strong>note</strong> (<em>string</em>) – More.</p></li></ul></dd>
<dt>Response JSON Object<span class="colon">:</span></dt><dd><ul><li><p><strong>state</strong> (<em>string</em>) – Now. (required)</p></li></ul></dd></dl></dd></dl>`;

const TITLE = "## Cancel an order\n\n";
const EMBEDDED = "openapi: 3.1.0\npaths:\n  /orders/{id}/cancel:\n    post:\n      summary: Cancel an order";

describe("operations in prose", () => {
  it.each([
    ["a code block", TITLE + fenced("POST /orders/:id/cancel HTTP/1.1", "http")],
    ["inline code", `${TITLE}\`POST /orders/<id>/cancel\``],
    ["a base URL's variable", `${TITLE}\`POST {{baseUrl}}/orders/{{id}}/cancel\``],
    ["a heading", "## POST /orders/{id}/cancel\n\nThis endpoint cancels an order. It is final."],
    ["a heading under a title", `${TITLE}### \`POST\` /orders/{id}/cancel`],
    ["a title with the call", "### Cancel an order [POST /orders/{id}/cancel]"],
    ["Slate", `${TITLE}### HTTP Request\n\n\`POST https://api.acme.test/orders/<id>/cancel\``],
    ["separate lines", `${TITLE}*POST*\n\n###### /orders/&lt;id&gt;/cancel`],
    ["Docusaurus", `# Cancel an order\n\n${fenced("POST")}\n\n## /orders/:id/cancel\n\nIt is final.`],
    ["Redoc", fromHtml("<h2>Cancel an order</h2><div><span>post</span><span>/orders/{id}/cancel</span></div>")],
    ["labels", `${TITLE}- **URL**: \`/orders/:id/cancel\`\n- **Method**: \`POST\``],
    ["labels above values", `${TITLE}**URL**\n\n\`/orders/:id/cancel\`\n\n**Method**\n\n\`POST\``],
    ["a method under its path", "## /orders/{id}/cancel\n\nOne order.\n\n### POST\n\nCancels an order."],
    ["a badge", `${TITLE}<Badge type="tip" text="POST" /> \`/orders/[id]/cancel\``],
    ["a component", `${TITLE}<Endpoint method="post" path="/orders/{id}/cancel" />`],
    ["a component around the path", `${TITLE}<Route method="POST">/orders/\\{id\\}/cancel</Route>`],
    [
      "a table of one",
      `${TITLE}| Method | Path | Produces |\n| - | - | - |\n| \`POST\` | \`/orders/:id/cancel\` | JSON |`,
    ],
    ["an index", "| Endpoint | Description |\n| - | - |\n| `POST /orders/{id}/cancel` | Cancel an order |"],
    ["a list", "- `POST /orders/{id}/cancel` – Cancel an order"],
    ["a curl command", TITLE + fenced('curl https://api.acme.test/orders/42/cancel \\\n  -d "why=late"')],
    ["a sentence", `${TITLE}Send a POST request to \`/orders/{id}/cancel\`.`],
    ["a spec in a code block", `## OpenAPI\n\n${fenced(EMBEDDED, "yaml")}`],
  ])("reads %s", async (_, text) => {
    const found = await find(text);
    expect(found.map((each) => [each.method, each.path, goalOf(each)])).toEqual([
      ["POST", "/orders/{id}/cancel", "cancel an order"],
    ]);
  });

  it("keeps Sphinx's operations apart under one heading, and their parameters from their responses", async () => {
    const found = await find(fromHtml(SPHINX));
    expect(found.map((each) => [each.path, goalOf(each), requiredBy(each.forms[0])])).toEqual([
      ["/orders", "list orders", []],
      ["/orders/{id}/cancel", "cancel an order", ["body reason"]],
    ]);
  });

  it.each([
    ["## 取消订单\n\n- 方法：`POST`\n- 路径：`/orders/cancel`", "取消订单"],
    [
      "## Eine Bestellung stornieren\n\n`POST /orders/cancel`\n\nDie Bestellung und die Rechnung sind mit der Anfrage weg.",
      "Eine Bestellung stornieren",
    ],
  ])("takes the title as the summary in other languages", async (text, goal) => {
    expect((await find(text))[0].summaries[0]).toBe(goal);
  });

  it.each([
    "An address may belong to a user.\n\nThe two can be unlinked by sending a DELETE request on the `/user` resource.",
    "To part them again, send `DELETE /user` at any time.",
    "Send `DELETE /user` to undo that for good.",
  ])("does not take a heading for the purpose of a call that is only mentioned: %j", async (text) => {
    const [operation] = await find(`## Linking an address to a user\n\n${text}`);
    expect(operation.id).toBe("DELETE /user");
    expect([...operation.summaries, operation.description].join()).not.toContain("Linking");
  });

  it.each([
    ["The base URL is api.acme.com/v2.\n\nGET /orders", "GET /v2/orders", "/orders"],
    ["The base URL is api.acme.com.\n\nGET /orders", "GET /orders", "/orders"],
    ["GET `/orders/#{order_id}`", "GET /orders/{}", "/orders/{order_id}"],
  ])("places %j", async (text, id, path) => expect(await find(text)).toMatchObject([{ id, path }]));

  it("takes an example for an instance, and learns the base URL's path from it", async () => {
    const text = `## Read a user\n\n\`GET /users/:name\`\n\n${fenced("curl https://acme.test/shop/v2/users/ada")}\n\n## Read yourself\n\n\`GET /users/me\``;
    expect(await calls(text)).toEqual(["GET /shop/v2/users/me", "GET /shop/v2/users/{}"]);
  });

  it("puts a base URL's path before a path once", async () => {
    expect(await calls("The base URL is https://acme.test/api/v1.\n\n`GET /v1/orders`")).toEqual([
      "GET /api/v1/orders",
    ]);
    const whole = "`GET /v1/orders`\n\n`GET /v1/users`\n\n`POST /oauth/token`";
    expect(await calls(`The base URL is https://acme.test/v1.\n\n${whole}`)).toContain("POST /oauth/token");
  });

  it.each([
    ["another service", `\`GET /orders\`\n\n${fenced("curl https://hooks.other.test/notify -d a=1")}`],
    ["what is not supported", "`GET /orders`\n\n## Not supported\n\n- `DELETE /orders`"],
    ["a download", `\`GET /orders\`\n\n${fenced("curl https://acme.test/install.sh | sh")}`],
    ["a pair of methods", "`GET /orders`\n\nGET/POST"],
  ])("finds no operation in %s", async (_, text) => expect(await calls(text)).toEqual(["GET /orders"]));
});

describe("required parameters", () => {
  const required = async (text) => {
    const [{ forms, doubt }] = await find(`## Create an order\n\n\`POST /shops/{shop}/orders\`\n\n${text}`);
    return doubt?.cause ?? requiredBy(forms[0]);
  };

  it.each([
    "| Name | Required |\n| - | - |\n| shop | Yes |\n| item | Yes |\n| note | No |",
    "| 名称 | 位置 | 必填 |\n| - | - | - |\n| `item` | body | 是 |\n| `note` | body | 否 |",
    "| Name | Description |\n| - | - |\n| item | What to buy *mandatory* |\n| note | Says what is required of us |",
    "- `item`: (required) what to buy\n  - `size` (required) of the item\n- `note`: more",
    "- `item` `(string: <required>)` - What.\n- `note` (string) Required if `item` is a gift.",
    "#### Form data parameters\n\nitem\n: Required. What to buy.\n\nnote\n: More.",
    '<ParamField body="item" type="object" required>\n<Expandable>\n<ParamField body="size" required>\n</ParamField>\n</Expandable>\n</ParamField>',
    "**Required parameters**\n\n- `item`: what\n\n**Optional parameters**\n\n- `note`: more",
    "| Name | Type |\n| - | - |\n| item* | string |\n\n### Response\n\n| Name | Required |\n| - | - |\n| total | Yes |",
  ])("reads %j", async (text) => expect(await required(text)).toEqual(["body item"]));

  it.each([
    ["Required: sku, qty.", ["body sku", "body qty"]],
    ["`sku` is required.", ["body sku"]],
    ["Requires `orders` scope.\n\nRequired: yes", []],
    ["`sku` is required if you track stock.", []],
  ])("reads the sentence %j", async (text, names) => expect(await required(text)).toEqual(names));

  it("takes a star with a footnote for no mark", async () => {
    expect(await required("| Name | Type |\n| - | - |\n| item\\* | string |\n\n\\* Only on Sundays.")).toEqual([]);
  });

  it("follows the example on where a parameter goes, and doubts one that it nests", async () => {
    const marked = "- `item` (required)\n\n";
    expect(await required(marked + fenced("curl -X POST 'https://acme.test/shops/1/orders?item=tea'"))).toEqual([
      "query item",
    ]);
    expect(await required(marked + fenced(`curl https://acme.test/shops/1/orders -d '{"order": {"item": 1}}'`))).toBe(
      "silent",
    );
  });

  it("doubts a path that its own example contradicts", async () => {
    expect(await required(fenced("curl -X POST https://acme.test/shops/1/order"))).toBe("conflict");
  });
});

describe("the form of an operation in prose", () => {
  const BASE = "# Acme\n\nThe base URL is https://api.acme.test/v2.\n\n";
  const urls = async (text) => (await accountOf(text)).servers.map(({ url }) => url);

  it("is unconfirmed, lists optional inputs too, and allows others", async () => {
    const table =
      "| Name | Type | Required | Description |\n| - | - | - | - |\n| id | string | Yes | The shop |\n| qty | int | Yes | How many |\n| tags[] | string | No | Labels |\n| when | date | No | |";
    const query = "Query parameters:\n\n- `dry` (boolean, optional): Only check it.";
    const [{ forms }] = await find(`## Create an order\n\n\`POST /shops/{id}/orders\`\n\n${table}\n\n${query}`);
    expect(forms).toMatchObject([{ source: "rules", confirmedBy: null, complete: { query: false, body: false } }]);
    expect(forms[0].parameters).toEqual([
      { name: "id", in: "path", required: true, schema: { description: "The shop" } },
      { name: "dry", in: "query", required: false, schema: { description: "Only check it." } },
    ]);
    const properties = { qty: { type: "integer", description: "How many" }, tags: { description: "Labels" }, when: {} };
    expect(forms[0].bodies).toEqual([{ mediaType: "*/*", schema: { type: "object", properties, required: ["qty"] } }]);
  });

  it("fits any host under the one prefix that the docs give", async () => {
    expect(await urls(`${BASE}\`GET /orders\``)).toEqual(["https://api.acme.test/v2", "/v2"]);
  });

  it("fits any prefix where the docs show several, or none", async () => {
    const example = fenced("curl https://api.acme.test/v3/orders");
    expect(await urls(`${BASE}\`GET /orders\`\n\n${example}`)).toEqual(["https://api.acme.test/v3", "{base}"]);
    expect(await urls("`GET /orders`")).toEqual([]);
  });

  it("fits any prefix where it is only mentioned, unless its path has no word", async () => {
    expect(await urls(`${BASE}Send a GET request to \`/orders\`.`)).toEqual(["https://api.acme.test/v2", "{base}"]);
    expect(await urls(`${BASE}Send a GET request to \`/{id}\`.`)).toEqual(["https://api.acme.test/v2", "/v2"]);
  });

  it("needs a credential unless it is open, or its example sends none", async () => {
    const { ways, operations } = await accountOf([
      "# Authentication\n\nSend your key in the `X-Acme-Key` header, or as `?api_key=KEY`.",
      "## A\n\n`GET /a`\n\n## B\n\n`GET /b`\n\nNo authentication is needed.",
      `## C\n\n\`GET /c\`\n\n${fenced("curl https://acme.test/c")}`,
    ]);
    expect(ways.flatMap(({ credentials }) => credentials)).toEqual([
      { in: "header", name: "X-Acme-Key" },
      { in: "query", name: "api_key" },
    ]);
    const ids = ways.map(({ id }) => id);
    expect(operations.map(({ forms }) => forms[0].access)).toEqual([
      { ways: ids, optional: false },
      { ways: ids, optional: true },
      null,
    ]);
  });
});
