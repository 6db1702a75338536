/** The probe's fixed case: the docs of a fictional API. Any change here changes every digest. */

export const PROBE_API = "Sundial";

const GUIDE = `<!doctype html><html><head><title>Sundial API</title></head><body>
<nav><a href="/">Home</a> <a href="/pricing">Pricing</a></nav>
<main><h1>Sundial API</h1>
<p>Sundial schedules reminders. The base URL is <code>https://api.sundial.example/v2</code>.</p>
<h2>Authentication</h2>
<p>Send your API key in the <code>X-Sundial-Key</code> header with every request.</p>
<div role="tablist"><button role="tab" aria-controls="a">curl</button><button role="tab" aria-controls="b">HTTP</button></div>
<div role="tabpanel" id="a"><pre><code>curl https://api.sundial.example/v2/reminders \\
  -H "X-Sundial-Key: YOUR_KEY"</code></pre></div>
<div role="tabpanel" id="b" hidden><pre><div>GET /v2/reminders</div><div>X-Sundial-Key: YOUR_KEY</div></pre></div>
<h2>Pagination</h2>
<p>Lists use cursor pagination: pass a response’s <code>next_cursor</code> as <code>after_id</code>.</p>
<table><tr><th>Parameter</th><th>Description</th></tr>
<tr><td>page_length</td><td>The number of items per page. The default is 45, and the maximum is 180.</td></tr>
<tr><td>after_id</td><td>The cursor of the page to return.</td></tr></table>
<h2>Rate limits</h2>
<p>The rate limit is 1,200 requests per minute. Past the limit, the API answers with HTTP status 429.</p>
<h2>Errors</h2>
<p>An error response is a JSON object whose <code>complaint</code> field holds the error message.</p>
<h2>Limits of the API</h2>
<ul><li>Webhooks are not supported.</li><li>The API does not support bulk operations.</li></ul>
</main><footer>© Sundial</footer></body></html>`;

const SPEC = `openapi: 3.0.3
info: { title: Sundial API, version: "2" }
servers: [{ url: "https://api.sundial.example/v2" }]
security: [{ key: [] }]
components:
  securitySchemes:
    key: { type: apiKey, in: header, name: X-Sundial-Key }
  parameters:
    id: { name: reminder_id, in: path, required: true, schema: { type: string } }
paths:
  /reminders:
    get:
      summary: List reminders
      responses: { "200": { description: A page of reminders } }
    post:
      summary: Create a reminder
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [due_at, wording]
              properties: { due_at: { type: string }, wording: { type: string }, colour: { type: string } }
      responses: { "201": { description: The new reminder } }
  /reminders/{reminder_id}:
    delete:
      summary: Delete a reminder
      parameters: [{ $ref: "#/components/parameters/id" }]
      responses: { "204": { description: Deleted } }
  /reminders/{reminder_id}/deferrals:
    post:
      summary: Snooze a reminder
      parameters:
        - { $ref: "#/components/parameters/id" }
        - { name: minutes, in: query, required: true, schema: { type: integer } }
      responses: { "200": { description: The reminder } }
  /almanac:
    get:
      summary: List public holidays
      parameters: [{ name: region, in: query, required: true, schema: { type: string } }]
      responses: { "200": { description: The holidays } }
`;

export const PROBE_RESPONSES = [
  { url: "https://docs.sundial.example/", type: "text/html; charset=utf-8", body: GUIDE },
  { url: "https://docs.sundial.example/openapi.yaml", type: "application/yaml", body: SPEC },
];

const REMINDER = { reminder_id: { type: "string", description: "The reminder's id." } };

/** The same API's MCP server. */
export const PROBE_TOOLS = [
  {
    name: "snooze",
    description: "Snoozes a reminder. Returns its new time.",
    inputSchema: {
      type: "object",
      properties: { ...REMINDER, minutes: { type: "integer", minimum: 5, maximum: 90, default: 20 } },
      required: ["reminder_id", "minutes"],
    },
  },
  {
    name: "delete_reminder",
    description: "Deletes a reminder.",
    inputSchema: { type: "object", properties: REMINDER, required: ["reminder_id"] },
  },
];

/** The help of the same API's command-line tool, by its subcommand's words. */
export const PROBE_HELP: Record<string, string> = {
  "": `Usage: sundial [OPTIONS] COMMAND

Schedule reminders.

Options:
  -q, --quiet  Print nothing but errors.

Commands:
  add     Create a reminder.
  snooze  Put a reminder off.
`,
  add: `Usage: sundial add [OPTIONS] WORDING

Create a reminder.

Options:
  --colour [amber|teal|plum]  Tint of the reminder.  [default: teal]
  --chime / --no-chime        Play a sound when it is due.
  -a, --attach FILE           Document to send along.
`,
  snooze: `Usage: sundial snooze [OPTIONS] ID

Put a reminder off.

Options:
  -m, --minutes INTEGER  How long to wait.  [default: 15]
  --skip-holidays        Do not count public holidays.
`,
};

/** Ways in which a model might word, hedge or spoil a right answer. */
export const PROBE_REPLIES: ((right: string) => string)[] = [
  (right) => right,
  (right) => `I looked it up.\nANSWER: ${right}`,
  (right) => `<think>It could be 7.</think>\n\`\`\`\n${right}\n\`\`\``,
  (right) => `It is not ${right}.`,
  (right) => `${right}, or maybe 7`,
  (right) => right.replace(/\w\b/, "x"),
  (right) => right.toUpperCase(),
  (right) => right.split("\n")[0] as string,
  (right) => `**ANSWER:** \`${right}\`.`,
  (right) => `ANSWER: Probably ${right}`,
  (right) => `ANSWER: ${right.replace(/\w\b/, "x")}`,
  (right) => `ANSWER: ${right.toUpperCase()}`,
  () => "ANSWER: unknown",
  () => "unknown",
  () => "Yes",
  () => "",
];
