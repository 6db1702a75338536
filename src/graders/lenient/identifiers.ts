import type { Mention } from "../../util/numerals.js";

const TOKEN = /(?<![\w$@<{/.-])[$@]?[A-Za-z_](?:[\w-]|\.(?=[A-Za-z_])|\[[\w.]*\])*/g;
const ROLE =
  "(?:query |request |url |body |json |http |response |top-level )*(?:param(?:eter)?s?|fields?|headers?|propert(?:y|ies)|arg(?:ument)?s?|attribute|key)";
const BEFORE_ROLE = new RegExp(`^ ${ROLE}\\b`, "i");
const AFTER_CUE = new RegExp(
  `(?:\\b(?:is|it's|be|called|named|uses?|using|with|via|pass|set|send|by|in|under|not|maybe|perhaps|probably|${ROLE})(?: the)?|[:,;.(\\n]|\\sor|^) *(?:[-•] |\\d[.)] )?$`,
  "i",
);
const ENDS_CLAUSE =
  /^(?: *(?:[.,;:!?()=\n]|$)| (?:or|and|to|instead|for|which|in the (?:query|url|body|response))\b| [-–—] )/i;
const LISTED = /^(?:,? (?:or|and)(?: maybe| perhaps| the)? |, | ?[/|] ?)$/i;

/** Words that name nothing, unless the answer marks them as code or consists of them. */
const ORDINARY = new Set(
  `a an the this that its it their your our same each every any one which what and or of in on to for with is are be not no yes
  query request requests url body json http https response responses api string integer required optional custom following named called
  top-level default docs documentation here there so however instead example e.g i.e etc answer sure correct used sent found returned
  parameter parameters param field fields header headers property argument attribute name value object human-readable case-insensitive
  get post put patch delete curl well actually der el le il`.split(/\s+/),
);

/** Text that describes the thing asked for, in which "page", "limit" or "error" name nothing. */
const DESCRIPTION =
  /\b(?:(?:per|each|next|one|the|a) page(?! (?:query )?(?:param|field|arg))(?: size)?|page[ -]size|rate[ -]limit|error (?:messages?|responses?|body|object|text|details)|(?:api|secret|access) (?:key|token)|number of \w+|(?<!header )authorization (?:is(?! the)|works|happens))\b/gi;
/** A type said of a name: "(an `integer`)". */
const TYPE = /(?<=(?:\(|\ban? |\btype:? )`)(?:integer|int|string|boolean)(?=`)/g;
// The value of a header or parameter, a placeholder, and a URL up to its query.
const NO_NAME = /(?<=[\w\]]=)[^\s&`'"]+|(?<=": ?)"[^"\n]*"|<[^<>\n]*>|(?:https?:\/\/|(?<![\w\]])\/)[^\s?`'"]+/g;

function blank(text: string, pattern: RegExp): string {
  return text.replace(pattern, (found) => "\0".repeat(found.length));
}

/**
 * The names that an answer offers: those marked as code, those that `looksLikeOne`, plain words in a place where a
 * name would stand ("the limit parameter", "it is limit"), and whatever is listed beside one of these.
 */
export function identifiersIn(text: string, looksLikeOne: (token: string) => boolean): Mention<string>[] {
  const visible = [NO_NAME, DESCRIPTION, TYPE].reduce(blank, text);
  const tokens = [...visible.replace(/(?<=[\w\]])\/(?=\w)/g, "|").matchAll(TOKEN)].map((found) => {
    const [token, at] = [found[0].replace(/-+$/, ""), found.index];
    const before = visible.slice(Math.max(0, at - 60), at);
    const after = visible.slice(at + token.length, at + token.length + 60);
    const marked = (/[`"']$/.test(before) && /^[`"':]/.test(after) && !/\w'$/.test(before)) || after.startsWith("=");
    const alone = `${before}${after}`.replace(/[\s.!]/g, "") === "";
    const placed = BEFORE_ROLE.test(after) || (AFTER_CUE.test(before) && ENDS_CLAUSE.test(after));
    const ordinary = ORDINARY.has(token.toLowerCase());
    const named = marked || alone || (!ordinary && (looksLikeOne(token) || placed));
    return { value: token, text: token, at, ordinary, named };
  });
  const gapBetween = (a: Mention<string>, b: Mention<string>): string =>
    visible.slice(a.at + a.text.length, b.at).replace(/[`"']/g, "");
  const endsClause = ({ at, text: token }: Mention<string>): boolean =>
    ENDS_CLAUSE.test(visible.slice(at + token.length, at + token.length + 20));
  return tokens.filter((token, index) => {
    const [previous, next] = [tokens[index - 1], tokens[index + 1]];
    if (token.named || token.ordinary) return token.named;
    const follows = previous?.named && LISTED.test(gapBetween(previous, token)) && endsClause(token);
    return follows || (next?.named && /^ ?[/|] ?$/.test(gapBetween(token, next)));
  });
}
