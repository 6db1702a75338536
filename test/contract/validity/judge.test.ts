import { describe, expect, test } from "vitest";
import { judge } from "../../../src/contract/validity/judge.js";
import {
  account,
  bearer,
  confirmed,
  form,
  HOST,
  json,
  object,
  operation,
  parameter,
  taking,
  unconfirmed,
  way,
} from "./accounts.js";

const BASE = `${HOST}/v2`;
const [text, integer] = [{ type: "string" }, { type: "integer" }];
const list = (items) => ({ type: "array", items });
const served = (url, variables = undefined) => ({ servers: [{ url, variables, ...confirmed }] });

/** Each answer passes, or fails for a reason that holds the text given. */
function verdicts(name, contract, cases) {
  describe(name, () => {
    test.each(cases)("%s", (answer, wanted = "pass") => {
      const { outcome, reason } = judge(contract, answer);
      if (wanted === "pass" || wanted === "unknown") expect(outcome, reason).toBe(wanted);
      else expect({ outcome, reason }).toEqual({ outcome: "fail", reason: expect.stringContaining(wanted) });
    });
  });
}

const boats = [form("GET /boats")];

verdicts("a server", account(boats), [
  [`curl ${BASE}/boats/`],
  ["curl api.ferry.example:443/v2/boats"],
  ['curl "$BASE_URL/boats"'],
  ['curl "https://$HOST/v2/boats"'],
  ["GET /v2/boats"],
  ["GET /boats"],
  ["GET /v2/boats HTTP/1.1\nHost: api.ferry.example"],
  ["GET /v2/boats HTTP/1.1\nHost: api.barge.example", "goes to https://api.barge.example"],
  ["curl https://api.example.com/v2/boats", "goes to"],
  ["curl http://api.ferry.example/v2/boats", "goes to http://"],
  [`curl ${HOST}/boats`, "puts nothing before /boats"],
  [`curl ${HOST}/v1/boats`, "puts /v1 before /boats"],
  ["GET /v1/boats", "puts /v1 before /boats"],
  [`curl -X DELETE ${BASE}/boats`, "no operation DELETE /v2/boats"],
]);

verdicts("a relative server", account(boats, served("/api/v1")), [
  ["curl http://ferry.example:8080/api/v1/boats"],
  ["curl https://ferry.example/boats", "puts nothing"],
  ["curl https://ferry.example/mine/api/v1/boats", "puts /mine/api/v1"],
]);

verdicts("a leading variable", account(boats, served("{base}/api/v1")), [
  ["curl https://ferry.example/mine/api/v1/boats"],
  ['curl "$FERRY/mine/api/v1/boats"'],
  ["curl https://ferry.example/api/v2/boats", "puts /api/v2"],
]);

verdicts("a leading variable alone", account([...boats, form("GET /")], served("{base}")), [
  ["curl https://ferry.example/mine/boats"],
  ["curl https://ferry.example/"],
  ["curl https://ferry.example/rafts", "no operation GET /rafts"],
]);

verdicts(
  "a file's path in a route that was not read",
  account([{ ...operation(form("GET /logs/{path}")), forms: [] }]),
  [[`curl ${BASE}/logs/2026/may.txt`, "unknown"]],
);

const besides = { servers: [...served("{base}/api/v1").servers, ...served("{base}").servers] };
verdicts("a leading variable alone, beside one with a path", account(boats, besides), [
  ["curl https://ferry.example/boats"],
  ["curl https://ferry.example/mine/api/v1/boats"],
  ["curl https://ferry.example/api/v2/boats", "/api/v2"],
]);

verdicts("a variable within a host's name", account(boats, served("https://api{lane}.{tenant}.ferry.test/v{n}")), [
  ["curl https://api7.acme.ferry.test/v1/boats"],
  ["curl https://api.acme.ferry.test/v1/boats"],
  ["curl https://api.ferry.test/v1/boats", "goes to"],
  ["curl https://api.acme.ferry.test/v/boats", "puts /v before"],
]);

for (const host of [
  "http://localhost:9000",
  "http://127.0.0.1",
  "https://ferry.example.com",
  "https://your-domain.io",
]) {
  verdicts(`the stand-in ${host}`, account(boats, served(`${host}/api`)), [
    ["curl http://boats.harbour.example/api/boats"],
    ["curl https://boats.harbour.example/boats", "puts nothing"],
  ]);
}

verdicts("a stand-in for a tenant", account(boats, served("https://yourcompany.ferry.example")), [
  ["curl https://acme.ferry.example/boats"],
  ["curl https://acme.barge.example/boats", "goes to"],
]);

verdicts("a tenant from an example", account(boats, served("https://acme.ferry.example")), [
  ["curl 'https://{tenant}.ferry.example/boats'"],
  ["curl 'https://{tenant}.barge.example/boats'", "goes to"],
]);

verdicts(
  "a server variable whose default is empty",
  account(boats, served(`${HOST}/{stage}/v2`, { stage: { default: "" } })),
  [[`curl ${HOST}/v2/boats`], [`curl ${HOST}/beta/v2/boats`], [`curl ${HOST}/a/b/v2/boats`, "puts /a/b/v2"]],
);

verdicts(
  "other values of a server variable",
  account(boats, {
    ...served("{scheme}://{region}.ferry.example:{port}/api/{version}", {
      scheme: { values: ["https", "http"] },
      region: { default: "eu", values: ["eu", "us"] },
      port: { default: "443" },
      version: { values: ["v10", "v9", ""] },
    }),
    complete: false,
  }),
  [
    ["curl https://us.ferry.example/api/v9/boats"],
    ["curl http://eu.ferry.example:8080/api/boats"],
    ["curl 'https://{region}.ferry.example/api/{version}/boats'"],
    ["curl https://asia.ferry.example/api/v9/boats", "goes to"],
    ["curl https://us.ferry.example/api/v5/boats", "puts /api/v5"],
    ["curl https://us.ferry.example/api/piers/boats", "unknown"],
  ],
);

verdicts("a tenant in the server's path", account(boats, served(`${HOST}/rest/{tenant}`)), [
  [`curl ${HOST}/rest/e999/boats`],
  ['curl "$BASE/$TENANT/boats"'],
  [`curl ${HOST}/rest/boats`, "puts /rest"],
  ["GET /rest/boats", "no operation"],
]);

verdicts("a path that repeats the server's", account([form("GET /v2/boats")]), [
  [`curl ${BASE}/boats`],
  ["GET /v2/boats"],
]);

const inPath = (name, schema, rest = {}) => ({
  parameters: [parameter(name, schema, { in: "path", required: true, ...rest })],
});

verdicts(
  "routes",
  account([
    form("GET /boats/{id}"),
    form("GET /boats/search", { parameters: [parameter("q", text, { required: true })] }),
    form("GET /calls/{sid}.json"),
    form("POST /calls/{sid}"),
    form("POST /calls/{sid}:cancel", json(object({}))),
    form("GET /logs/{id}", inPath("id", integer)),
    form("GET /crews/{id}", inPath("id", integer)),
    form("GET /crews/{name}", inPath("name", text)),
    form("GET /users/@me"),
    form("GET /?action=ping"),
  ]),
  [
    [`curl ${BASE}/boats/7`],
    [`curl ${BASE}/boats/a%2Fb`],
    [`curl ${BASE}/boats/a/b`, "no operation"],
    [`curl ${BASE}/boats/search`, "query parameter q is missing"],
    [`curl ${BASE}/calls/CA1.json`],
    [`curl ${BASE}/calls/CA1`, "no operation"],
    [`curl -X POST ${BASE}/calls/a:b:cancel`, "body is missing"],
    ...["{id}", "<id>", ":id", "$ID", "LOG_ID", "{{id}}"].map((id) => [`curl ${BASE}/logs/${id}`]),
    [`curl ${BASE}/logs/stdio`, "path parameter id must be an integer"],
    [`curl ${BASE}/crews/night`],
    [`curl ${BASE}/users/%40me`],
    [`curl '${BASE}/?action=ping'`],
    [`curl '${BASE}/?action=pong'`, "no operation"],
  ],
);

verdicts(
  "path parameters that hold slashes",
  account(
    [
      form("GET /{name}", inPath("name", text, { slashes: true })),
      form("GET /{name}/crew", { ...inPath("name", text, { slashes: true }), ...taking("bearer") }),
    ],
    { ways: [bearer] },
  ),
  [[`curl ${BASE}/harbours/h1/berths/b2`], [`curl ${BASE}/harbours/h1/crew`, "lacks the header"]],
);

const ways = [
  bearer,
  way("basic", { in: "header", name: "Authorization", scheme: "Basic" }),
  way("app", { in: "header", name: "X-App-Id" }, { in: "header", name: "X-App-Secret" }),
  way("key", { in: "query", name: "key" }),
  way("session", { in: "cookie", name: "sid" }),
  way("client", { in: "body", name: "client_id" }),
];
const secured = (rest) => account([form("GET /boats", rest)], { ways });
const get = (options) => `curl ${BASE}/boats ${options}`;

verdicts("two credentials needed together", secured(taking("app")), [
  [get("-H 'X-App-Id: 1' -H 'x-app-secret: s'")],
  [get("-H 'X-App-Id: 1'"), "lacks the header X-App-Secret."],
]);

verdicts("a scheme that the operation does not use", secured(taking("bearer")), [
  [get('-H "Authorization: bearer $TOKEN"')],
  [get("-H 'Authorization: Bearer t' -G -d key=k")],
  [get("-G -d key=k"), "lacks the header Authorization with Bearer"],
  [get("-u me:pw"), "with Bearer"],
  [get("-H 'Authorization: KEY'"), "with Bearer"],
  [get("-H 'Authorization: Bearer'"), "with Bearer"],
]);

verdicts("other ways", secured(taking("basic", "session", "key")), [
  [get("-u me:pw")],
  ["curl https://me:pw@api.ferry.example/v2/boats"],
  [get("-b cookies.txt")],
  [get("-b 'a=1; sid=2'")],
  [get('-H "Cookie: $COOKIES"')],
  [get("-b a=1"), "the cookie sid"],
  [get("-G -d key="), "the query parameter key"],
]);

verdicts("an optional credential", secured({ access: { ways: ["bearer"], optional: true } }), [
  [get("")],
  [get("-H 'Authorization: KEY'"), "with Bearer"],
]);

verdicts(
  "a credential that is also listed as required",
  secured({ ...taking("key", "bearer"), parameters: [parameter("key", text, { required: true })] }),
  [[get("-H 'Authorization: Bearer t'")]],
);

const size = object({ width: integer, depth: integer }, ["width"]);
const query = (search) => `curl -g '${BASE}/boats?${search}'`;
const taken = (...parameters) => account([form("GET /boats", { parameters })]);

verdicts(
  "scalars",
  taken(
    parameter("limit", { ...integer, minimum: 1, maximum: 100 }),
    parameter("open", { type: "boolean" }),
    parameter("state", { enum: ["IN_PORT", "AT_SEA"] }),
    parameter("depth", { ...integer, enum: [5, 10] }),
    parameter("code", { ...text, maxLength: 3, pattern: "^(a+)+$", format: "uuid" }),
    parameter("{field}__gt", integer),
    parameter("X-Port", integer, { in: "header" }),
  ),
  [
    ...["limit=100", "limit=$LIMIT", "limit=PAGE_SIZE", "open=1", "open=False", "open", "depth=10"].map((each) => [
      query(each),
    ]),
    ...["state=AT_SEA", "state={state}", "code=007", "code=<your-code>", "seats__gt=4"].map((each) => [query(each)]),
    [query("limit=101"), "limit must be at most 100"],
    [query("limit=all"), "limit must be an integer"],
    [query("limit=1.5"), "limit must be an integer"],
    [query("open=yes"), "open must be a boolean"],
    [query("state=IN_DOCK"), 'state must be one of "IN_PORT", "AT_SEA"'],
    [query("code=long"), "more than 3 characters"],
    [query("seats__gte=4"), "no query parameter seats__gte"],
    [query("__proto__=1"), "no query parameter __proto__"],
    [get("-H 'x-port: north' -H 'X-Other: 1'"), "header X-Port must be an integer"],
  ],
);

verdicts(
  "lists",
  taken(
    parameter("any", list(integer)),
    parameter("joined", list(integer), { style: "form", explode: false }),
    parameter("repeated", list(integer), { style: "form", explode: true }),
    parameter("piped", list(integer), { style: "pipeDelimited" }),
    parameter("marked[]", list(integer)),
  ),
  [
    ...["any=1", "any=1,2", "any=1&any=2", "any[]=1&any[]=2", "any[0]=1", "joined=1%2C2"].map((each) => [query(each)]),
    ...["repeated=1&repeated=2", "piped=1|2", "marked[]=1&marked[]=2"].map((each) => [query(each)]),
    [query("any=1,x"), "any.1 must be an integer"],
    [query("joined=1&joined=2"), "in one value"],
    [query("repeated=1,2"), "repeated.0 must be an integer"],
    [`{"method": "GET", "url": "/boats", "query": {"joined": [1, 2]}}`],
  ],
);

verdicts(
  "exploded object parameters",
  taken(parameter("size", size, { style: "form", explode: true, required: true })),
  [
    [query("width=3&depth=2")],
    [query("depth=2"), "size.width is missing"],
    [query("width=3&height=2"), "no query parameter height"],
    [get(""), "size is missing"],
  ],
);

verdicts(
  "other objects",
  taken(
    parameter("deep", size, { style: "deepObject" }),
    parameter("flat", size, { explode: false }),
    parameter("doc", size, { mediaType: "application/json" }),
  ),
  [
    [query("deep[width]=3")],
    [query("flat=width,3,depth,2")],
    [get(`-G --data-urlencode 'doc={"width": 3}'`)],
    [query("deep[width]=wide"), "deep.width must be an integer"],
    [query("width=3"), "no query parameter width"],
    [query("doc={width"), "doc is not valid JSON"],
  ],
);

verdicts(
  "OpenAPI 3.2's querystring",
  taken(parameter("all", size, { in: "querystring", required: true, mediaType: "application/x-www-form-urlencoded" })),
  [
    [query("width=3")],
    [query("depth=3"), "query parameter width is missing"],
    [query("width=3&zebra=1"), "no query parameter zebra"],
  ],
);

verdicts("an id that is cut short", taken(parameter("id", { ...text, minLength: 8, maxLength: 9 })), [
  [query("id=BT...")],
  [query("id=BTxxx")],
  [query("id=BT1"), "fewer than 8"],
  [query("id=xxxxxxxxxx"), "more than 9"],
]);

const uploading = (mediaType) =>
  account([
    form("POST /boats", { bodies: [{ mediaType, schema: { ...text, format: "binary" } }], bodyRequired: true }),
  ]);

verdicts("a multipart body whose schema is only the file", uploading("multipart/form-data"), [
  [`curl ${BASE}/boats -F file=@boat.png`],
  [`curl -X POST ${BASE}/boats`, "body is missing"],
]);

verdicts("a body of bytes", uploading("application/octet-stream"), [
  [`curl ${BASE}/boats -H 'Content-Type: image/png' --data-binary @boat.png`],
  [`curl ${BASE}/boats -F file=@boat.png`, "sent as multipart/form-data"],
]);

verdicts("a scheme of HTTP's", account([form("GET /boats", taking("bearer"))], { ways: [bearer] }), [
  [`curl ${BASE}/boats -H 'Authorization: Bearer: KEY'`, "with Bearer"],
  [`curl ${BASE}/boats -H 'Authorization: Bearer=KEY'`, "with Bearer"],
]);

verdicts("OpenAPI 3.2's additionalOperations", account([form("COPY /boats"), form("QUERY /boats", json(size))]), [
  [`curl -X COPY ${BASE}/boats`],
  ["COPY /v2/boats"],
  ['```http\nQUERY /v2/boats HTTP/1.1\n\n{"width": 2}\n```'],
  ["MOVE /v2/boats", "no operation MOVE"],
]);

const boat = object(
  {
    id: { ...integer, readOnly: true },
    name: text,
    seats: integer,
    size: { ...size, additionalProperties: false },
    crew: list({ $ref: "#/$defs/Sailor" }),
    fare: { oneOf: [{ type: "number" }, integer] },
  },
  ["id", "name"],
);
const definitions = { Sailor: object({ name: text, mate: { $ref: "#/$defs/Sailor" } }, ["name"]) };
const posting = (rest) => account([form("POST /boats", rest)], { definitions, ways });
const post = (body) => get(`-d '${body}'`);
const as = (mediaType, schema = boat) => ({ bodies: [{ mediaType, schema }], bodyRequired: true });

verdicts("a JSON body", posting(json(boat)), [
  [post('{"name": "a", "fare": 3, "size": {"width": 1, "colour": "red"}, "client_id": "c"}')],
  ...["$SEATS", '"<seats>"', "{seats}", "SEATS_NEEDED", `'"$SEATS"'`].map((seats) => [
    post(`{"name": "a", "seats": ${seats}}`),
  ]),
  [get("--json @boat.json"), "unknown"],
  [get("-X POST"), "The body is missing"],
  [post('{"name":}'), "not valid JSON"],
  [post('{"name": "a", ...}'), "not valid JSON"],
  [post('[{"name": "a"}]'), "The body must be an object"],
  [post('{"name": 12.5}'), "name must be a string"],
  [post('{"name": "a", "seats": "4"}'), "seats must be an integer"],
  [post('{"name": "a", "crew": "$CREW"}'), "crew must be a list"],
  [post('{"name": "a", "crew": [{"name": "b", "mate": {}}]}'), "crew.0.mate.name is missing"],
  [post('{"name": "a", "constructor": 1}'), "no body field constructor"],
  [post("name=a"), "sent as application/x-www-form-urlencoded"],
  [`${post('{"name": "a"}')} -H 'Content-Type: text/plain'`, "sent as text/plain"],
  [`${post("name=a")} -H 'Content-Type: application/json'`, "not valid JSON"],
]);

verdicts("an optional body", posting({ ...json(boat), bodyRequired: false }), [
  [get("-X POST")],
  [post("")],
  [post("{}"), "name is missing"],
]);

verdicts("an optional form", posting({ ...as("application/x-www-form-urlencoded"), bodyRequired: false }), [
  [get("-X POST")],
  [post(""), "name is missing"],
]);

verdicts("lists that are not complete", posting({ ...json(boat), complete: { query: false, body: false } }), [
  [`${post('{"name": "a", "colour": "red"}')} --url-query x=1`],
]);

verdicts("a JSON body sent to a form-only operation", posting(as("application/x-www-form-urlencoded")), [
  [post("name=7&seats=4&size[width]=2&crew[0][name]=b")],
  [post("name=a&size.width=2&crew[][name]=b&crew[][name]=c")],
  [post('{"name": "a"}'), "sent as application/json"],
  [get(`--json '{"name": "a"}'`), "sent as application/json"],
  [`${post('{"name": "a"}')} -H 'Content-Type: application/x-www-form-urlencoded'`, "The body is not"],
  [post("name=a&size[depth]=2"), "size.width is missing"],
]);

verdicts(
  "a multipart body",
  posting(as("multipart/form-data", object({ size, "files[n]": text, seats: integer }, ["size"]))),
  [
    [get(`-F 'size={"width": 2};type=application/json' -F 'files[0]=@a.png' -F seats=3`)],
    [
      'POST /boats\nContent-Type: multipart/form-data; boundary=b\n\n--b\nContent-Disposition: form-data; name="size"\n\n{"width": 2}\n--b--',
    ],
    [get("-F seats=3"), "size is missing"],
    [post("size[width]=2"), "takes multipart/form-data"],
  ],
);

verdicts("a file", posting(as("image/*", text)), [
  [get("-H 'Content-Type: image/png' --data-binary @a.png")],
  [get("-H 'Content-Type: text/csv' --data-binary @a.csv"), "sent as text/csv"],
]);

verdicts(
  "a parameter with two places",
  posting({
    ...json(object({ name: text })),
    bodyRequired: false,
    parameters: [parameter("n", integer, { required: true, alsoIn: ["body"] })],
  }),
  [
    [post('{"n": 1}')],
    [get("-X POST --url-query n=1")],
    [post('{"n": "x"}'), "n must be an integer"],
    [post("{}"), "n is missing"],
  ],
);

const limited = {
  ...object({ kind: text }),
  if: object({ kind: { const: "limit" } }, ["kind"]),
  // biome-ignore lint/suspicious/noThenProperty: JSON Schema's own keyword
  then: { required: ["price"] },
};
verdicts("a condition", posting(json({ allOf: [limited, { not: { pattern: "x" } }] })), [
  [post('{"kind": "market"}')],
  [post('{"kind": "limit"}'), "price is missing"],
]);

for (const $ref of ["#/$defs/Lost", "file:///boat.json", "#/$defs/Loop"]) {
  verdicts(
    `the reference ${$ref}`,
    account([form("POST /boats", json({ $ref }))], { definitions: { Loop: { $ref } } }),
    [[post("{}"), "unknown"]],
  );
}

describe("what is unconfirmed or unread", () => {
  const needy = { parameters: [parameter("q", text, { required: true })] };
  const [right, wrong] = [query("q=1"), get("")];
  verdicts("no form", account([{ ...operation(boats[0]), forms: [] }]), [[right, "unknown"]]);
  verdicts("a form", account([form("GET /boats", { ...needy, ...unconfirmed })]), [
    [right, "unknown"],
    [wrong, "unknown"],
    ["curl https://barge.example/v2/boats", "unknown"],
  ]);
  verdicts("a second form", account([operation(form("GET /boats", needy), form("GET /boats", unconfirmed))]), [
    [right],
    [wrong, "unknown"],
    [query("z=1"), "no query parameter z"],
  ]);
  const servers = [
    { url: BASE, ...confirmed },
    { url: "https://barge.example", ...unconfirmed },
  ];
  verdicts("a server", account(boats, { servers }), [
    [wrong],
    ["curl https://barge.example/boats", "unknown"],
    ["curl https://raft.example/boats", "goes to"],
  ]);
  verdicts(
    "a way",
    account([form("GET /boats", taking("bearer", "key"))], { ways: [bearer, { ...ways[3], ...unconfirmed }] }),
    [[get("-H 'Authorization: Bearer t'")], [query("key=k"), "unknown"], [wrong, "lacks"]],
  );
  verdicts("a mention", account(boats, { mentioned: [{ method: "GET", path: "/piers" }] }), [
    ["GET /piers", "unknown"],
    ["GET /docks", "no operation"],
  ]);
  verdicts("the list", account([...boats, form("GET /")], { complete: false }), [
    ["GET /docks", "unknown"],
    [`curl ${HOST}/login`, "unknown"],
  ]);
});

test("names the operation", () => {
  expect(judge(account([form("GET /boats/{id}")]), "GET /boats/7").operation).toBe("GET /boats/{id}");
  expect(judge(account(boats), "I do not know.")).toMatchObject({ outcome: "fail", operation: null });
});
