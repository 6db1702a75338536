import type { Credential } from "../../../records/truth.js";
import type { SpecScheme } from "../../../surfaces/docs/spec/structure.js";
import { affirmed, type Claim, type ClaimSite, captures, claimsAt, DENIAL, placeOf } from "./claim.js";
import { ELSEWHERE, type FactPassage, type FactSources, isCode } from "./passages.js";

/** A way to authenticate, in the words of the `auth-scheme` options, with where the secret goes if that is said. */
interface WayClaim extends ClaimSite {
  scheme: string | undefined;
  credential?: Credential;
}

const AUTH =
  /\bauth(?:n|enticat\w+|ori[sz]\w+|entifi\w+)?\b|autentica|credential|认证|鉴权|授权|認証|인증|аутентиф|авториз/i;
const SECRET =
  /\b(?:api[ _-]?keys?|keys?|tokens?|secrets?|credentials?|jwt|clé|clave|chave)\b|schlüssel|密钥|令牌|キー|トークン|ключ|токен/i;
const CREDENTIAL_NAME = /^authorization$|^api_?key$|^(?=.*-).*(?:key|token|secret|auth)(?:$|-)/i;
const OTHER_PURPOSE =
  /idempoten|csrf|xsrf|signature|rate-?limit|content-|request-id|www-auth|proxy|cache|websocket|^your|^my-|page|next|continuation|captcha|expir|version|^user-agent$|^accept|^retry|^link$|scopes?$|^https?$/i;

const NAME = String.raw`[A-Za-z][\w-]{1,50}`;
const HEADER_WORD = `(?:(?:HTTP|request|custom) ){0,2}(?:header|请求头|头部|ヘッダー?|헤더)`;
const NAMED_HEADER = [
  new RegExp(String.raw`(?<![\w-])(${NAME})(?:: [^,;]{1,50}?)?["”']?[ -]?${HEADER_WORD}`, "gi"),
  new RegExp(
    String.raw`(?:headers?|请求头|en-tête|cabecera|encabezado|cabeçalho|заголовк\p{L}{1,2})(?: field)?(?: (?:called|named|is|name is|HTTP))?[:：]? ?["“']?(${NAME})`,
    "giu",
  ),
];
/** `Name: Scheme secret`, also as the key of a map in code. */
const HEADER_LINE = new RegExp(
  String.raw`(?<![\w<{$/-])(${NAME})["']?(?:\]? ?(?::|=>?) ?|", ?(?="))(?:f?["'\x60])?(?:([A-Za-z][\w-]{1,20}) (?=[\w<{$["'.*…]))?`,
  "g",
);
const QUERY_NAME = [
  /(?<![\w-])([a-z][\w-]{1,30})["']? (?:query|URL|GET)(?:[ -]?string)? (?:param|arg)/gi,
  /query(?:[ -]?string)? param\w{0,6}(?: called| named)?:? ["']?([a-z][\w-]{1,30})/gi,
  /(?<![\w-])([a-z][\w-]{1,30}) in the query[ -]?string/gi,
  /[?&]([a-z][\w-]{1,30})=/gi,
];
const QUERY_CREDENTIAL = /^(?:(?:api|access|auth|app|consumer|private|secret)[_-]?(?:key|token)|key|token|auth)$/i;

const BEARER = /\bbearer\b/i;
const BASIC = /\bbasic[ -]?(?:access |http )?auth|\bhttp basic\b/i;
const OAUTH_2 = /\boauth ?v?2/i;
const OAUTH_1 = /\boauth ?v?1/i;
const OPEN =
  /\bno (?:authentication|auth|api key|credentials?) (?:is |are )?(?:required|needed|necessary)|(?:not|n't) (?:require|need) (?:any |an )?(?:authentication|api key)|(?:requires?|needs?) no (?:authentication|api key)|authentication is not required/i;
const SOME_OPERATIONS = /\b(?:endpoints?|routes?|methods?|operations?|this|these|some|if|pages?)\b|\s\/\w/i;

function headerWay(place: ClaimSite, name: string, word?: string): WayClaim {
  const isStandard = /^authorization$/i.test(name);
  const known = /^(?:bearer|basic)$/i.test(word ?? "") ? word?.toLowerCase() : undefined;
  const isKeyWord = /^(?:token|(?:api-?)?key|[\w-]+-key)$/i.test(word ?? "");
  const signed = /^(?:digest|hmac|aws4|signature|oauth$)/i.test(word ?? "") ? "other" : undefined;
  const scheme = isStandard ? (known ?? signed ?? (isKeyWord ? "api-key-header" : undefined)) : "api-key-header";
  const credential = { in: "header" as const, name: isStandard ? "Authorization" : name };
  return { ...place, scheme, credential: known || isKeyWord ? { ...credential, scheme: word } : credential };
}

const isCredentialHeader = (name: string): boolean => CREDENTIAL_NAME.test(name) && !OTHER_PURPOSE.test(name);

function lineAround(passage: FactPassage, at: number): ClaimSite {
  const end = passage.text.indexOf("\n", at);
  const start = passage.start + passage.text.lastIndexOf("\n", at) + 1;
  return { doc: passage.doc, start, end: end < 0 ? passage.end : passage.start + end, reach: "example" };
}

function headerLines(passage: FactPassage): WayClaim[] {
  const underAuth = AUTH.test(passage.heading) && passage.operation === undefined;
  return [...passage.words.matchAll(HEADER_LINE)].flatMap(({ 1: name = "", 2: word, index }) => {
    if (!isCredentialHeader(name) || (name === "authorization" && !word)) return [];
    if (
      /^api_?key$/i.test(name) &&
      !/(?:-H|--header) ["']$/.test(passage.words.slice(Math.max(0, index - 12), index))
    ) {
      return [];
    }
    const place = isCode(passage) ? lineAround(passage, index) : placeOf(passage);
    const way = headerWay(underAuth ? { ...place, reach: "variant" } : place, name, word);
    const isBareKey = /^\w+["']?: ?["']?[<{$]{0,2}(?:your[_ -])?api[_ -]?key\b/i.test(
      passage.words.slice(index, index + 50),
    );
    return isBareKey ? { ...way, scheme: way.scheme ?? "api-key-header" } : way;
  });
}

/** Any name will do where the sentence says that the secret goes in it. */
function namedHeaders(passage: FactPassage): WayClaim[] {
  const { words, text, block } = passage;
  const rest = (name: string): string => words.replaceAll(name, "");
  const carriesSecret = (name: string): boolean =>
    (/^[A-Z]\w*-[A-Z]|^x-/.test(name) || text.includes(`\`${name}\``)) &&
    !OTHER_PURPOSE.test(name) &&
    !/^(?:bearer|basic|token)$/i.test(name) &&
    /\b(?:api|secret|access|auth\w*|your) (?:key|token)\b|密钥/i.test(rest(name)) &&
    !/\b(?:respon\w+|returns?|returned|idempoten\w+)\b/i.test(words);
  const inSentence = captures(affirmed(words), ...NAMED_HEADER);
  const marked = AUTH.test(passage.heading) ? captures(affirmed(text), /`(x-[\w-]{1,50})`/gi) : [];
  const known = [...new Set([...inSentence, ...marked])].filter(isCredentialHeader);
  const listed = block.kind === "paragraph" ? [] : captures(words, /^[|*\- ]{1,4}([\w-]+)(?= *[|(:–—-])/g);
  const isHeaderList = /header|请求头/i.test(passage.heading + (block.kind === "row" ? block.header.join() : words));
  return [
    ...(known.length > 0 ? known : inSentence.filter(carriesSecret).slice(0, 1)),
    ...(isHeaderList ? listed.filter(isCredentialHeader) : []),
  ].map((name) => headerWay(placeOf(passage), name, BEARER.test(words) ? "Bearer" : undefined));
}

function queryWays(passage: FactPassage): WayClaim[] {
  const { words, outline } = passage;
  const isStated = !isCode(passage) && SECRET.test(words) && /query|\burl\b|查询参数/i.test(words);
  const isAuth = AUTH.test(outline) || (isStated && /api[ _-]?key|authenticat/i.test(words));
  if (!isAuth || /redirect|callback|pagina/i.test(words) || passage.operation !== undefined) return [];
  return captures(words, ...QUERY_NAME)
    .filter((name) => QUERY_CREDENTIAL.test(name))
    .map((name) => ({ ...placeOf(passage, "variant"), scheme: "api-key-query", credential: { in: "query", name } }));
}

function namedSchemes(passage: FactPassage): WayClaim[] {
  const { words, outline, operation } = passage;
  const isAuth = AUTH.test(`${outline} ${words}`);
  const said = affirmed(words);
  const namesOAuth2 =
    OAUTH_2.test(said) || (/\boauth (?:access |bearer )?tokens?\b/i.test(words) && !OAUTH_1.test(words));
  const isOAuth2 = namesOAuth2 && !/\b(?:sign|log)[ -]?(?:in|on)\b/i.test(words);
  const named = {
    bearer: BEARER.test(said) && (isAuth || SECRET.test(words)),
    basic: BASIC.test(said),
    oauth2: isOAuth2 && isAuth,
    other: OAUTH_1.test(words) && isAuth,
    none: OPEN.test(words) && operation === undefined && !SOME_OPERATIONS.test(words.replace(/\bthis api\b/i, "")),
  };
  return Object.entries(named).flatMap(([scheme, isNamed]) => (isNamed ? { ...placeOf(passage), scheme } : []));
}

function curlUser(passage: FactPassage): WayClaim[] {
  const at = passage.text.search(/(?<=\s)(?:-u|--user) ["']?[^\s:]{1,80}:/);
  return at >= 0 && passage.text.includes("curl ") ? [{ ...lineAround(passage, at), scheme: "basic" }] : [];
}

function waysIn(passage: FactPassage): WayClaim[] {
  if (isCode(passage)) return [...headerLines(passage), ...queryWays(passage), ...curlUser(passage)];
  if (DENIAL.test(passage.words) || ELSEWHERE.test(passage.words)) return [];
  return [...headerLines(passage), ...namedHeaders(passage), ...queryWays(passage), ...namedSchemes(passage)];
}

function specWay(place: ClaimSite, { type, in: where, name, scheme, description }: SpecScheme): WayClaim {
  if (where === "query" && name) return { ...place, scheme: "api-key-query", credential: { in: "query", name } };
  if (where !== "header" || !name) return { ...place, scheme: "other" };
  // Swagger 2 has no bearer type, so its authors declare an API key and name the prefix in words.
  const way = headerWay(
    place,
    name,
    scheme ?? /\b(Bearer|Basic|Token)\b(?! [a-z]{4})|\bBearer\b/.exec(description)?.[0],
  );
  return {
    ...way,
    isDeclared: way.credential?.scheme === undefined || scheme !== undefined,
    scheme: type === "OAuth 2" ? "oauth2" : (way.scheme ?? (type === "HTTP" ? "other" : "api-key-header")),
  };
}

/** Every way to authenticate that the docs state or show. */
function findWays({ passages, specs }: FactSources): WayClaim[] {
  const declared = specs.flatMap(({ doc, spec }) =>
    spec.schemes
      .filter(({ id, in: where }) => !ELSEWHERE.test(id) && (where !== "cookie" || spec.schemes.length === 1))
      .map((scheme) =>
        specWay({ doc, start: scheme.start, end: scheme.end, reach: "general", isDeclared: true }, scheme),
      ),
  );
  return [...declared, ...passages.flatMap(waysIn)];
}

export function authClaims(reading: FactSources): Claim[] {
  const ways = findWays(reading);
  const stated = new Set(ways.flatMap(({ reach, credential }) => (reach !== "example" && credential?.name) || []));
  const hasHeader = ways.some(({ credential }) => credential?.in === "header");
  const statedFirst = ways.toSorted((a, b) => Number(a.reach === "example") - Number(b.reach === "example"));
  return statedFirst.flatMap(({ scheme, credential, ...place }) => {
    // Prose often names the header and leaves its scheme to the examples.
    const reach =
      place.reach === "example" && credential && (stated.size === 0 || stated.has(credential.name))
        ? "variant"
        : place.reach;
    return [
      ...claimsAt({ ...place, reach }, "auth-scheme", scheme ? [scheme] : []),
      ...claimsAt({ ...place, reach }, "auth-header", credential?.in === "header" ? [credential.name] : []),
      ...claimsAt(place, "auth-param", credential?.in === "query" && !hasHeader ? [credential.name] : []),
    ];
  });
}
