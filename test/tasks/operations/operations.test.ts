import { describe, expect, it } from "vitest";
import { pathOf } from "../../../src/contract/rules/operations/operation.js";
import { findOperations } from "../../../src/contract/rules/operations/operations.js";
import { docsOf } from "../docs.js";
import { fenced, fromHtml, specPage } from "./pages.js";

const find = async (text, bases) => (await findOperations(docsOf(text), bases)).operations;
const calls = async (text, bases) => (await find(text, bases)).map((each) => `${each.method} ${pathOf(each)}`);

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
    expect(found.map(({ method, written, goals }) => [method, written, goals[0]?.text])).toEqual([
      ["POST", "/orders/{id}/cancel", "cancel an order"],
    ]);
  });

  it("keeps Sphinx's operations apart under one heading, and their parameters from their responses", async () => {
    expect(await find(fromHtml(SPHINX))).toMatchObject([
      { written: "/orders", goals: [{ text: "list orders" }], required: [] },
      {
        written: "/orders/{id}/cancel",
        goals: [{ text: "cancel an order" }],
        required: [{ name: "reason", in: "body" }],
      },
    ]);
  });

  it.each([
    ["## 取消订单\n\n- 方法：`POST`\n- 路径：`/orders/cancel`", "取消订单"],
    [
      "## Eine Bestellung stornieren\n\n`POST /orders/cancel`\n\nDie Bestellung und die Rechnung sind mit der Anfrage weg.",
      "Eine Bestellung stornieren",
    ],
  ])("takes the title as the goal in other languages", async (text, goal) => {
    expect((await find(text))[0].goals[0].text).toBe(goal);
  });

  it("takes an example for an instance, and learns the base URL's path from it", async () => {
    const text = `## Read a user\n\n\`GET /users/:name\`\n\n${fenced("curl https://acme.test/shop/v2/users/ada")}\n\n## Read yourself\n\n\`GET /users/me\``;
    expect(await calls(text)).toEqual(["GET /shop/v2/users/me", "GET /shop/v2/users/{name}"]);
  });

  it("puts a base URL's path before a path once", async () => {
    expect(await calls("`GET /v1/orders`", ["https://acme.test/api/v1"])).toEqual(["GET /api/v1/orders"]);
    const whole = "`GET /v1/orders`\n\n`GET /v1/users`\n\n`POST /oauth/token`";
    expect(await calls(whole, ["https://acme.test/v1"])).toContain("POST /oauth/token");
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
    const [{ required: found, doubt }] = await find(`## Create an order\n\n\`POST /shops/{shop}/orders\`\n\n${text}`);
    return doubt?.cause ?? found.map((each) => `${each.in} ${each.name}`);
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

describe("prose beside a spec", () => {
  const spec = specPage(
    { "/orders/{id}": { patch: { parameters: [{ name: "mode", in: "query" }] } } },
    { servers: [{ url: "/v1" }] },
  );
  const merged = async (text) => (await findOperations([spec, ...docsOf(text)])).operations;

  it("is one operation, whatever its parameter is called", async () => {
    expect(await merged("`PATCH /v1/orders/:order_id`")).toMatchObject([{ source: "both", doubt: undefined }]);
  });

  it.each(["`PUT /orders/{id}`", "`PATCH /orders/{id}`\n\nQuery parameters:\n\n- `mode` (required)"])(
    "conflicts with %j",
    async (text) => {
      expect(new Set((await merged(text)).map(({ doubt }) => doubt?.cause))).toEqual(new Set(["conflict"]));
    },
  );
});
