import { type Claim, type ClaimSite, captures, claimsAt, DENIAL, placeOf } from "./claim.js";
import type { NamedField } from "./parameters.js";
import { type FactPassage, type FactSources, isCode, leadOf } from "./passages.js";

const ERRORS =
  /\berrors?\b|\bfail(?:s|ed|ures?)?\b|(?<![\w.])[45]\d\d\b|错误|失败|エラー|오류|fehler|erreur|\berros?\b|ошибк/i;
const MESSAGE_NAME =
  /^(?:error_?)?(?:message|msg|description|detail|text)$|^(?:errors?|err_?msg|err|reason|explanation|(?:status|user|developer|display)_?message)$/i;
const MESSAGE_WORDS = `(?:error (?:message|description|text)|human[ -](?:readable|friendly)(?! (?:error )?(?:code|name|title|type))|(?:description|explanation) of (?:the|what) (?:error|problem|failure|went)|what went wrong|(?:describes|explains|describing|explaining) the (?:error|problem|failure)|message (?:describing|explaining)|错误(?:信息|消息|描述))`;
const IS_MESSAGE = new RegExp(MESSAGE_WORDS, "i");
const FIELD = "(?:field|property|key|attribute|member)";
const MARKED = String.raw`(?:\x60([A-Za-z_][\w.[\]]{0,40})\x60|"([a-z_][\w.]{0,40})"(?= ${FIELD}))`;
const HOLDS_MESSAGE = [
  String.raw`${MARKED}(?: (?:field|property|key|attribute|member|string))[^\x60.;]{0,70}?${MESSAGE_WORDS}`,
  String.raw`${MARKED},? (?:which |that )?(?:is|holds|contains|has|gives|carries|provides|describes|explains|says|with|\(|字段)[^\x60.;]{0,20}?${MESSAGE_WORDS}`,
  String.raw`${MESSAGE_WORDS}[^\x60.;,]{0,30}? (?:in|under|as) (?:the |an? |its )?(?:field |key |property )?${MARKED}`,
  `human[ -]readable ${MARKED}`,
].map((source) => new RegExp(source, "gi"));

const JSON_TOKEN =
  /(?:"([\w-]{1,40})"|(?<![\w"])(\w{1,40})) ?: *(?:"((?:[^"\\\n]|\\.){0,400})")?|"(?:[^"\\\n]|\\.){0,400}"|[{}[\]]/g;

/** A body with more text fields is a resource, which may have a `message` of its own. */
const MOST_FIELDS = 6;

interface Leaf {
  path: string;
  key: string;
  text: string;
}

/** The string fields of an example body. Examples hold comments and "...", so no JSON parser would take them. */
function leavesIn(body: string): Leaf[] {
  const leaves: Leaf[] = [];
  const open: string[] = [];
  let pending = "";
  for (const [token, quoted, bare, text] of body.slice(Math.max(0, body.indexOf("{"))).matchAll(JSON_TOKEN)) {
    const key = quoted ?? bare;
    if (token === "{") open.push(pending && `${pending}.`);
    else if (token === "[") open.push(pending && `${pending}[].`);
    else if (token === "}" || token === "]") open.pop();
    else if (key && text !== undefined && open.length > 0 && open.length <= 3)
      leaves.push({ path: open.join("") + key, key, text });
    pending = key && text === undefined ? key : "";
  }
  return leaves;
}

/** A message reads as words, and an error code does not. */
const isSentence = (text: string): boolean => /\S \S|\p{Script=Han}/u.test(text);

/** For `error.message`, "message" is a right answer too. */
function fieldClaims(place: ClaimSite, path: string): Claim[] {
  return claimsAt(place, "error-message-field", [...new Set([path, path.split(".").at(-1) as string])]);
}

function exampleClaims(passage: FactPassage): Claim[] {
  const { words, heading, block } = passage;
  if (
    !words.includes("{") ||
    (block.kind === "code" && !/^(?:json\w*|http|text|txt|shell|bash|sh|console|)$/.test(block.language))
  )
    return [];
  // The body that a curl command sends is no response.
  if (/\s(?:-d|--data[\w-]*|--json)[ =]\$?["']?$/.test(words.slice(0, words.indexOf("{")))) return [];
  const lead = leadOf(passage);
  const context = `${heading} ${lead && !isCode(lead) ? lead.words : ""} ${words.slice(0, words.indexOf("{")).slice(0, 200)}`;
  const isGuide = passage.operation === undefined && ERRORS.test(passage.outline);
  if (!(isGuide || ERRORS.test(context)) || /"(?:success|ok)": ?true/.test(words)) return [];
  const leaves = leavesIn(words).filter(({ path }) => !/^(?:data|results?|items)\b/.test(path));
  if (!isGuide && leaves.length > MOST_FIELDS) return [];
  // This shape is OAuth's own, whatever the API's errors look like.
  if (
    leaves.some(({ key, text }) => key === "error" && /^(?:invalid|unauthorized|unsupported)_/.test(text)) &&
    words.includes("error_description")
  )
    return [];
  const [message] = leaves
    .filter(
      ({ key, text }) =>
        MESSAGE_NAME.test(key) && (isSentence(text) || /message|msg/i.test(key) || leaves.length === 1),
    )
    .sort((a, b) => Number(/message|msg/i.test(b.key)) - Number(/message|msg/i.test(a.key)));
  return message ? fieldClaims(placeOf(passage, isGuide ? "variant" : "operation"), message.path) : [];
}

function sentenceClaims(passage: FactPassage): Claim[] {
  const { text, words, outline } = passage;
  if (isCode(passage) || !ERRORS.test(`${outline} ${words}`) || DENIAL.test(words)) return [];
  return (IS_MESSAGE.test(words) ? captures(text, ...HOLDS_MESSAGE) : [])
    .filter((name) => !/code$/i.test(name))
    .flatMap((name) => fieldClaims(placeOf(passage), name));
}

function specClaims({ specs }: FactSources): Claim[] {
  return specs.flatMap(({ doc, spec }) => {
    const texts = spec.errorFields.filter(({ type }) => type === "" || type.startsWith("string"));
    const described = texts.filter(
      ({ description, example = "" }) => IS_MESSAGE.test(description) || isSentence(example),
    );
    const named = texts.filter(({ name, description, example }) => {
      const isCodeLike =
        /\bcode\b|machine|identifier/i.test(description) || (example !== undefined && !isSentence(example));
      return MESSAGE_NAME.test(name.split(".").at(-1) as string) && !isCodeLike;
    });
    // A field that few error responses have is a detail of those, such as one violation in a list.
    const responses = spec.operations.flatMap((operation) =>
      operation.responses.filter(({ status }) => /^[45d]/.test(status)),
    );
    const fields = new Map(
      [...named, ...described.filter(({ description }) => IS_MESSAGE.test(description))].map((field) => [
        field.name,
        field,
      ]),
    );
    const depth = (name: string): number => name.split(".").length;
    const least = Math.min(...[...fields.keys()].map(depth));
    return responses
      .flatMap((response) => response.fields.flatMap((name) => (depth(name) === least && fields.get(name)) || []))
      .flatMap(({ name, start, end }) =>
        fieldClaims(
          { doc, start, end, reach: "operation", isDeclared: fields.size === 1 && /(?:^|\.)message$/.test(name) },
          name,
        ),
      );
  });
}

export function errorFieldClaims(reading: FactSources, parameters: NamedField[]): Claim[] {
  const listed = parameters
    .filter(
      ({ name, description, outline }) =>
        ERRORS.test(outline) &&
        !/^[A-Z]|code|type|status|title/.test(name) &&
        !/oauth/i.test(description) &&
        IS_MESSAGE.test(description),
    )
    .flatMap((field) => fieldClaims({ ...field, reach: "variant" }, field.name));
  return [
    ...reading.passages.flatMap(sentenceClaims),
    ...listed,
    ...reading.passages.flatMap(exampleClaims),
    ...specClaims(reading),
  ];
}
