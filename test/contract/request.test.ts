import fc from "fast-check";
import { expect, test } from "vitest";
import { readRequests } from "../../src/contract/request/read.js";
import { readAnswer } from "../../src/contract/validity/answer.js";

const URL = "https://api.ferry.example/boats";
const textOf = (answer) => readRequests(answer).map(({ content }) => content?.text ?? content?.kind);

test.each([
  ["fenced, over lines", `\`\`\`bash\n$ curl ${URL} \\\n  -d '{"a":\n 1}' | jq .\n\`\`\`\nThat is all.`, '{"a":\n 1}'],
  ["several -d", `curl ${URL} -d a=1 --data-urlencode 'b=x&y' --data-raw @c`, "a=1&b=x%26y&@c"],
  ["a variable between quotes", `curl ${URL} -d '{"a":"'"$X"'"}'`, '{"a":"$X"}'],
  ["a variable that the script sets", `export X="7"\ncurl ${URL} -d "a=\${X}0" -d 'b=$X'`, "a=70&b=$X"],
  ["a command's output", `curl ${URL} -d "t=$(date "+%s" | cut -c1)" -d u=$(id -u)`, "t=<output>&u=<output>"],
  ["a here-document", `curl ${URL} -d @- <<'END'\n{"a": "it's"}\nEND`, `{"a": "it's"}`],
  ["a here-document through cat", `curl ${URL} -d "$(cat <<END\n{"a": 1}\nEND\n)"`, '{"a": 1}'],
  ["a file that the script writes", `cat > b.json <<END\n{"a": 1}\nEND\ncurl ${URL} --json @b.json`, '{"a": 1}'],
  ["a pipe", `echo '{"a": 1}' | curl ${URL} -d @-`, '{"a": 1}'],
  ["a file", `curl ${URL} -d @b.json > out/reply.json`, "file"],
  ["an upload", `curl -T a.png ${URL}`, "file"],
  [
    "a command in a body",
    `curl ${URL} -d '{"a": "curl -s http://x/y, GET /z"}'`,
    '{"a": "curl -s http://x/y, GET /z"}',
  ],
  ["a login for the token", `T=$(curl -s ${URL}/login)\ncurl ${URL} -d "t=$T"`, "t=<output>"],
  ["a heading above it", `POST /boats\n\ncurl ${URL} -d a=1`, "a=1"],
  ["raw HTTP", '```http\nPOST /boats HTTP/1.1\nHost: a.example\n\n{"a": 1}\n```\nIt returns {"b": 2}.', '{"a": 1}'],
  [
    "raw HTTP that quotes a request",
    'POST /boats\n\n{"a": "curl http://x/y `GET /z`"}',
    '{"a": "curl http://x/y `GET /z`"}',
  ],
  ["raw HTTP with text", "POST /boats\nContent-Type: text/plain\n\nAhoy: there", "Ahoy: there"],
  ["JSON", '{"method": "POST", "url": "/boats", "body": {"a": $ID}}', '{"a":"$ID"}'],
  [
    "JSON for a form",
    '{"method": "POST", "url": "/b", "headers": {"Content-Type": "application/x-www-form-urlencoded"}, "body": {"a": [1, 2]}}',
    "a=1&a=2",
  ],
])("reads the body of %s", (_name, answer, body) => {
  expect(textOf(answer)).toEqual([body]);
});

test("reads the query, headers and method from curl's options", () => {
  const answer = readAnswer(`curl -sG --url '${URL}?a=1' -d b=2 --url-query 'c=x y' -A me -u u:p -b 's=1'`);
  expect(answer.sent).toMatchObject({ method: "GET", path: "/boats", cookie: [["s", "1"]], content: undefined });
  expect(Object.fromEntries(answer.sent.query)).toEqual({ a: "1", b: "2", c: "x y" });
  expect(Object.fromEntries(answer.sent.header)).toMatchObject({
    "user-agent": "me",
    authorization: "Basic credentials",
  });
});

test("reads a request line that is broken before its parameters", () => {
  expect(readAnswer("GET /boats\n  ?a=1\n  &b=2").sent.queryText).toBe("a=1&b=2");
});

test.each([
  [`curl ${URL}\ncurl -X DELETE ${URL}`, "several"],
  [`curl ${URL} ${URL}/7`, "several"],
  ["GET /boats\nGET /piers", "several"],
  [`curl ${URL} -d '{"a": 1}`, "no request"],
  ["Use curl for that.", "no request"],
  ["GET /".repeat(20_000), "too long"],
])("finds no one request in case %#", (answer, reason) => {
  expect(readAnswer(answer)).toContain(reason);
});

test("reads any text without throwing", () => {
  const pieces = [
    "curl ",
    "GET /a",
    "query {",
    "-d ",
    "-F ",
    "'",
    '"',
    "\\",
    "$(",
    ")",
    "<<E",
    "\nE",
    "\n",
    "{",
    "}",
    "%",
    "\ud800",
    " x/y",
    "<",
    "@",
    "=",
  ];
  const answers = fc.array(fc.constantFrom(...pieces), { maxLength: 25 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(answers, (answer) => readAnswer(answer) !== undefined),
    { seed: 11, numRuns: 1500 },
  );
});

test("an answer that trails off in escaped quotes is read, and gives no request", () => {
  expect(readAnswer(`{"${'\\"'.repeat(24_000)}`)).toBe("The answer holds no request that can be read.");
});
