// Names that belong to a standard and not to the API. A reader may rightly write them from memory.

const HTTP = `get head post put patch delete options trace connect http https
  authorization proxy-authorization www-authenticate bearer basic digest cookie set-cookie host origin referer user-agent
  accept accept-charset accept-encoding accept-language accept-ranges allow cache-control connection date etag expect expires
  content-type content-length content-encoding content-language content-disposition content-location content-range content-md5
  if-match if-none-match if-modified-since if-unmodified-since if-range last-modified link location prefer range retry-after
  transfer-encoding vary x-forwarded-for no-cache no-store max-age keep-alive form-data charset`;
const OAUTH = `client_id client_secret grant_type redirect_uri response_type access_token refresh_token id_token token_type
  token_type_hint expires_in code_verifier code_challenge code_challenge_method authorization_code client_credentials
  device_code user_code error_description error_uri`;
/** JSON's literals, the types and formats of schemas, and what frames a request. */
const LITERALS = `true false null string integer number boolean array object date-time time duration email hostname ipv4 ipv6
  uri url uuid int32 int64 float double byte binary password curl operationname`;
/** These stay in paths too, since they are also the second half of a media type. */
const FORMATS = "json xml html yaml csv pdf plain png jpeg jpg gif webp svg mpeg ogg wav webm";

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));
const NAMES = setOf(`${HTTP} ${OAUTH} ${LITERALS}`);
const SEGMENTS = setOf(FORMATS);

/** A version, a date or a number. */
const VERSION = /^(?:\d|v\d)/i;
/** A locale, a character set, an algorithm, or a field of OAuth 1. */
const CODE = /^(?:[a-z]{2}[-_](?:[A-Z]{2}|\d{3})|(?:utf|iso|sha|hmac|UTF|ISO|SHA|HMAC)-[\w-]+|oauth_\w+)$/;

export const isStandardSegment = (word: string): boolean => SEGMENTS.has(word.toLowerCase()) || VERSION.test(word);

export const isStandardName = (word: string): boolean =>
  NAMES.has(word.toLowerCase()) || isStandardSegment(word) || CODE.test(word);
