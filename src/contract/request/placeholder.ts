/** Stands for what the answer does not show, such as a file's content. It may be of any type. */
export const UNSEEN = "<unseen>";

/** The source of a pattern for `{id}`, `{{id}}`, `<id>`, `$ID` and `${ID}`. */
export const MARKED = String.raw`\{\{ ?[\w$][\w .-]{0,60}\}\}|\$?\{[A-Za-z_][\w .-]{0,60}\}|<[A-Za-z_][\w .:|'-]{0,60}>|\$[A-Za-z_]\w{0,60}`;
/** The source of a pattern for `ORDER_ID`. */
export const SHOUTED = String.raw`[A-Z][A-Z\d]{0,30}(?:_[A-Z\d]{1,30}){1,8}|ID|UUID|TOKEN|KEY|SECRET`;

const SURE = new RegExp(`^(?:${MARKED}|:[A-Za-z_][\\w-]*|(?:your|YOUR)[_-][\\w-]+)$`);
const LIKELY = new RegExp(`^(?:${SHOUTED}|\\[[A-Za-z_][\\w-]*\\])$`);

/** `ORDER_ID` is left out, since `IN_PROGRESS` looks the same and may be a wrong choice from a list. */
export const isSurePlaceholder = (value: unknown): boolean => typeof value === "string" && SURE.test(value);

/** An id that is cut short, as `AC...` or `ACxxxx`. */
export const isShortened = (value: unknown): boolean =>
  typeof value === "string" && /^[\w-]{0,40}(?:\.\.\.|…|xxx|XXX)$/.test(value);

export const isPlaceholder = (value: unknown): boolean =>
  typeof value === "string" && (SURE.test(value) || LIKELY.test(value));
