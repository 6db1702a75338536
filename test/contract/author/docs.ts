// A fictional API in prose, with what misleads patterns, and a stand-in author that reads it rightly.
export const PAGE = `# Pontoon API

## Basics

Every path below follows \`https://api.pontoon.example/rest/v3/harbour-17\`, where \`harbour-17\` is your own harbour.
The version may be left out, and v2 still works. The rate limit is 90 requests per minute.

Sign each private request with the query parameters \`keyId\` and \`signature\`.

## Alerts

To forward alerts to Chatterbox, send \`POST https://hooks.chatterbox.example/services/send\` with a Bearer token.

## Reserve a mooring

\`POST /moorings\`

Older clients may still use \`POST /legacy/reserve\`, which takes the same body.

| Field | Type | Required | Meaning |
| - | - | - | - |
| vessel_name | string | yes | The boat |
| stay_nights | integer | yes | From 1 to 28 |

\`\`\`sh
curl "https://api.pontoon.example/rest/v3/harbour-17/moorings?keyId=K&signature=S" --json '{"vessel_name":"Tern","stay_nights":2}'
\`\`\`

## 查询潮汐

\`GET /tides/{station}\`

公开接口，无需签名。参数 \`look_ahead\` 表示预报的天数，最大为 14。

## Release a mooring

\`DELETE /moorings/{id}\`

Staff may send the \`X-Harbourmaster\` header in place of a signature.

## Old habits

A mooring can also be released with \`POST /moorings/{id}/release\`.
`;

export const BASE = "https://api.pontoon.example/rest/v3/harbour-17";
export const SIGNED = "keyId=$KEY&signature=$SIGNATURE";

export const GENERAL = {
  servers: [
    {
      url: "https://api.pontoon.example/rest/{version}/{harbour}",
      variables: { version: { values: ["v3", "v2", ""] } },
      quotes: ["Every path below follows `https://api.pontoon.example/rest/v3/harbour-17`"],
    },
  ],
  ways: [
    {
      id: "signed",
      credentials: [
        { in: "query", name: "keyId" },
        { in: "query", name: "signature" },
      ],
      quotes: ["Sign each private request with the query parameters `keyId` and `signature`."],
    },
  ],
  facts: [
    {
      id: "rate-limit",
      answers: [{ requests: 90, seconds: 60 }],
      quotes: ["The rate limit is 90 requests per minute."],
    },
  ],
};

const access = { ways: ["signed"] };
const complete = { query: true, body: true };
const properties = { vessel_name: { type: "string" }, stay_nights: { type: "integer", minimum: 1, maximum: 28 } };
const body = {
  mediaTypes: ["application/json"],
  required: true,
  schema: { type: "object", properties, required: Object.keys(properties) },
};

export const READINGS = {
  "POST /moorings": {
    forms: [
      { method: "POST", path: "/moorings", quote: "`POST /moorings`", access, body, complete },
      {
        method: "POST",
        path: "/legacy/reserve",
        quote: "may still use `POST /legacy/reserve`",
        access,
        body,
        complete,
      },
    ],
    example: /^curl .*/m.exec(PAGE)[0],
    goal: {
      text: 'Reserve a mooring for the boat "Gannet" for 5 nights.',
      values: [
        { in: "body", name: "vessel_name", value: "Gannet" },
        { in: "body", name: "stay_nights", value: 5 },
      ],
      request: `curl "${BASE}/moorings?${SIGNED}" --json '{"vessel_name":"Gannet","stay_nights":5}'`,
    },
    details: [
      {
        asks: "name",
        subject: "stay_nights",
        question: "Which field gives the length of a stay when a mooring is reserved in the {api} API?",
        answers: ["stay_nights"],
        quote: "| stay_nights | integer | yes | From 1 to 28 |",
      },
    ],
  },
  "GET /tides/{station}": {
    forms: [
      {
        method: "GET",
        path: "/tides/{station}",
        quote: "GET /tides/{station}",
        access: { ways: [] },
        parameters: [{ name: "look_ahead", in: "query", schema: { type: "integer", maximum: 14 } }],
        complete,
      },
    ],
    goal: {
      text: "Look up the tides at station 412 for the next 3 days.",
      values: [
        { in: "path", name: "station", value: 412 },
        { in: "query", name: "look_ahead", value: 3 },
      ],
      request: `curl "${BASE}/tides/412?look_ahead=3"`,
    },
    details: [
      {
        asks: "bound",
        subject: "look_ahead",
        question: "For how many days at most does the {api} API forecast tides?",
        answers: [14],
        quote: "最大为 14",
      },
    ],
  },
  "DELETE /moorings/{id}": {
    forms: [{ method: "DELETE", path: "/moorings/{id}", quote: "DELETE /moorings/{id}", access, complete }],
    goal: {
      text: "Release the mooring 8841.",
      values: [{ in: "path", name: "id", value: 8841 }],
      request: `curl -X DELETE "${BASE}/moorings/8841?${SIGNED}"`,
    },
  },
};

const TITLES = {
  "POST /moorings": "Reserve a mooring",
  "GET /tides/{station}": "查询潮汐",
  "DELETE /moorings/{id}": "Release a mooring",
};

const NEEDS = {
  "base-url": { state: "stated", quote: "Every path below follows" },
  auth: { state: "stated", quote: "Sign each private request" },
  credentials: { state: "missing", reason: "Nothing says where a key comes from." },
  "error-format": { state: "missing" },
  "error-causes": { state: "missing" },
  "rate-limits": { state: "stated", quote: "The rate limit is 90 requests per minute." },
  pagination: { state: "not-applicable" },
  example: { state: "stated", quote: `curl "${BASE}/moorings` },
};

const OPENINGS = [
  ["This is an outline", "outline"],
  ["A reader", "search"],
  ["These are the general sections", "needs"],
  ["Someone claims", "contradiction"],
];

/** Which of the author's prompts this is, and for which operation. */
export function stepOf({ question }) {
  const operation = /^These passages describe the operation (\S+ \S+)/.exec(question)?.[1];
  const again = question.includes("An earlier reply to this was rejected");
  if (operation) return { step: question.includes('"least"') ? "confirm" : "operation", operation, again };
  const [, step = "general"] = OPENINGS.find(([opening]) => question.startsWith(opening)) ?? [];
  const isSecond = step === "needs" && !question.includes("CONTRADICTION");
  return { step: isSecond ? "confirm-needs" : step, again };
}

export function rightReply(prompt) {
  const { step, operation } = stepOf(prompt);
  const numberOf = (title) => Number(new RegExp(`\\[(\\d+)\\] ${title}`).exec(prompt.docs)[1]);
  if (step === "general") return GENERAL;
  if (step === "search") return { quote: null };
  if (step === "needs" || step === "confirm-needs") return { needs: NEEDS };
  if (step === "contradiction") return { contradicts: true };
  if (step === "outline") {
    return {
      general: [numberOf("Basics")],
      operations: Object.entries(TITLES).map(([route, title]) => [...route.split(" "), numberOf(title)]),
    };
  }
  const { goal, details = [], forms } = READINGS[operation];
  const needs = { purpose: TITLES[operation], response: null, inputs: "listed" };
  if (step === "operation") return { ...READINGS[operation], needs };
  const required = forms[0].body?.schema.required ?? [];
  return {
    needs,
    required,
    least: [goal.request],
    request: goal.request,
    answers: details.map(({ answers }) => answers[0]),
  };
}

/** `alter(reply, step)` may change a copy of the right reply, or return another. */
export function standIn(alter = () => {}) {
  const asked = [];
  const ask = (prompt) => {
    const [reply, step] = [JSON.parse(JSON.stringify(rightReply(prompt))), stepOf(prompt)];
    asked.push({ ...step, prompt });
    const altered = alter(reply, step) ?? reply;
    return {
      reply: typeof altered === "string" ? altered : JSON.stringify(altered),
      usage: { input: 1000, output: 100 },
    };
  };
  return { name: "stand-in", ask, asked };
}
