// Whether a text is one request and nothing else. What the request sends is for the grader to judge.

const HERE_DOCUMENT = /<<-? ?(['"]?)(\w+)\1([^\n]*)\n.*?\n[ \t]*\2\b/gs;
const QUOTED_OR_COMMENT = /'[^']*'|"(?:[^"\\]|\\.)*"|\\[^\n\r]|(?<!\S)#.*?(?=\n|$)/gs;
const MOST_NESTED = 32;

/** Each innermost group becomes `mark`, until none is left. */
function collapsed(text: string, group: RegExp, mark: string): string {
  let flat = text;
  for (let depth = 0; depth < MOST_NESTED; depth++) flat = flat.replace(group, mark);
  return flat;
}

/** A shell script's commands, with every string, substitution and placeholder as `_`. */
function commandsOf(script: string): string[] {
  const bare = script
    .replace(HERE_DOCUMENT, "_$3")
    .replace(QUOTED_OR_COMMENT, (found) => (found.startsWith("#") ? "" : "_"))
    .replace(/<[\w .-]+>|\{[\w .-]+\}/g, "_")
    .replace(/[\\^`][ \t]*\r?\n|\n(?=\s*(?:-[a-zA-Z-]|_|https?:))/g, " ");
  return collapsed(bare, /\$?\([^()]*\)/g, "_")
    .split(/\n|;|&&/)
    .map((command) => command.trim())
    .filter((command) => command !== "");
}

/** One curl command. Variables may be set before it, as signing needs, and its output may be piped on. */
function isCurl(text: string): boolean {
  const commands = commandsOf(text.replace(/^\$ /, ""));
  const [program = "", ...words] =
    commands
      .at(-1)
      ?.split(/\s[|>] ?\w/)[0]
      ?.split(/\s+/) ?? [];
  const isProse = (word: string, at: number): boolean =>
    /^[\p{L},.?!|]+$/u.test(word) && !/\w\.\w/.test(word) && !words[at - 1]?.startsWith("-");
  const setsVariables = commands.slice(0, -1).every((command) => /^(?:export )?\w+=\S*$/.test(command));
  return /^curl(?:\.exe)?$/.test(program) && setsVariables && !words.some(isProse);
}

const PLACEHOLDER = /<[\w .-]+>/g;
const RAW_HTTP = /^[A-Za-z]+ [^\s/]*\/\S*(?: HTTP\/[\d.]+)?[ \t]*(?=\n|$)/;
const HEADERS = /^(?:\n[\w-]+:.*)*/;

function isRawHttp(answer: string): boolean {
  const text = answer.replace(/^.*/, (first) => first.replace(PLACEHOLDER, "_"));
  const [line] = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|QUERY|TRACE) /i.test(text)
    ? (RAW_HTTP.exec(text) ?? [])
    : [];
  if (line === undefined) return false;
  const [headers = ""] = HEADERS.exec(text.slice(line.length)) ?? [];
  const body = text.slice(line.length + headers.length).trim();
  if (/^[[{]/.test(body)) return isJsonLike(body);
  return /^(?:[^\s=]+=.*(?:\n\s*&.*)*)?$/.test(body) || /^content-type:(?!.*(?:json|urlencoded))/im.test(headers);
}

const withoutStrings = (text: string): string => text.replace(/""".*?"""|"(?:[^"\\\n]|\\.)*"/gs, "_");

const isJsonLike = (text: string): boolean => collapsed(withoutStrings(text), /\{[^{}]*\}|\[[^[\]{}]*\]/g, "_") === "_";

/** As curl, raw HTTP or a JSON object. */
export function isOneRequest(answer: string): boolean {
  const text = answer.replace(/\r\n/g, "\n");
  return isCurl(text) || isRawHttp(text) || (text.startsWith("{") && isJsonLike(text));
}

const FRAGMENTS = String.raw`(?:fragment \w+ on \w+ ?§ ?)*`;
const OPERATION = new RegExp(
  String.raw`^${FRAGMENTS}(?:(?:query|mutation|subscription)\b ?\w* ?(?:¶ ?)?)?§ ?${FRAGMENTS}(?:(?:\W*[Vv]ariables\W*?)?§)?$`,
);

/** One GraphQL operation, with its fragments and its variables, or one request that posts it. */
export function isOneOperation(answer: string): boolean {
  const bare = withoutStrings(answer).replace(/#.*|^[ \t]*```\w*/gm, "");
  const outline = collapsed(collapsed(bare, /\{[^{}]*\}/g, "§"), /\([^()]*\)/g, "¶");
  return OPERATION.test(outline.replace(/\s+/g, " ").trim()) || isOneRequest(answer);
}
