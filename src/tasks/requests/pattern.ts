/** Whole numbers from `low` to `high`, both included. */
export type Draw = (low: number, high: number) => number;

const LONGEST = 80;
const USUAL_LENGTH = 8;
const PLAIN = "0123456789abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ";
const DIGITS = "0123456789";
const CLASSES = new Map([
  ["d", DIGITS],
  ["w", PLAIN],
]);
/** A class, an escape, a group of plain alternatives or a plain character, with its count. */
const PIECE =
  /(?:\[([^^\]][^\]]{0,80})\]|\\([dw]|[^\w\s])|\((?:\?:)?([\w|-]{1,80})\)|([\w@:/ #=,-]))(?:([?*+])|\{(\d{1,3})(,\d{0,4})?\})?/y;

function membersOf(set: string): string[] {
  const parts = [...set.matchAll(/\\(.)|(\w)-(\w)|(.)/g)];
  return [...PLAIN].filter((each) =>
    parts.some(([, escaped, low, high, plain]) =>
      escaped ? CLASSES.get(escaped)?.includes(each) : low && high ? each >= low && each <= high : each === plain,
    ),
  );
}

/** A text that fits a pattern of the simplest kind, such as `^AC[0-9a-f]{32}$`. The pattern is read, and never run. */
export function textFitting(pattern: string, draw: Draw): string | undefined {
  const source = pattern.replace(/^\^/, "").replace(/(?<!\\)\$$/, "");
  let text = "";
  for (let at = 0; at < source.length; at = PIECE.lastIndex) {
    PIECE.lastIndex = at;
    const [whole, set, escaped, group, plain, sign, least, range] = PIECE.exec(source) ?? [];
    if (!whole || text.length > LONGEST) return undefined;
    const fixed = escaped ? [...(CLASSES.get(escaped) ?? escaped)] : [plain ?? ""];
    const options = set ? membersOf(set) : (group?.split("|") ?? fixed);
    const low = least ? Number(least) : sign === "?" || sign === "*" ? 0 : 1;
    const high = sign === "?" ? 1 : sign || range === "," ? Number.POSITIVE_INFINITY : Number(range?.slice(1) ?? low);
    const times = Math.max(low, Math.min(high, set || options.length > 1 ? USUAL_LENGTH : 1));
    if (options.length === 0) return undefined;
    // One case of letters reads better than two.
    const lower = set || escaped ? options.filter((each) => each === each.toLowerCase()) : [];
    const pool = lower.length > DIGITS.length ? lower : options;
    for (let made = 0; made < times; made++) text += pool[draw(0, pool.length - 1)];
  }
  return text !== "" && text.length <= LONGEST ? text : undefined;
}
