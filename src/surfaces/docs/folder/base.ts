const ADDRESS = /(\b(?:href|src)=["']?|<loc>\s*|\]\(|;\s*url=["']?)(https?:\/\/[^/\s"'<>]+)?(\/(?!\/)[^\s"'<>)#?]*)/gi;
const MOST_ADDRESSES = 200;
const DEEPEST = 4;

/**
 * The path that a build expects to be served under, such as `/project/`: the one with which most of the addresses in
 * `texts` lead to a file. Read at any other, its links would be dead by no fault of its own.
 */
export function baseOf(texts: string[], origins: string[], isFile: (path: string) => boolean): string {
  const own = texts.flatMap((text) => [...text.matchAll(ADDRESS)].filter(([, , at]) => !at || origins.includes(at)));
  const hits = new Map([["/", 0]]);
  const paths = new Set(own.map(([, , , each = ""]) => each));
  for (const path of [...paths].slice(0, MOST_ADDRESSES)) {
    const names = path.slice(1).split("/");
    for (let depth = 0; depth < Math.min(names.length, DEEPEST + 1); depth++) {
      const [base, rest] = [["", ...names.slice(0, depth), ""].join("/"), names.slice(depth).join("/")];
      // Any folder's address would match the home page.
      if (!/^(index\.html)?$/.test(rest) && isFile(rest)) hits.set(base, (hits.get(base) ?? 0) + 1);
    }
  }
  // One stale link, such as /old/intro, is no base, unless the base is linked too or the home page redirects there.
  const redirects = own.flatMap(([, lead = "", , path = ""]) => (lead.startsWith(";") ? path : []));
  const isBorneOut = (base: string): boolean => paths.has(base) || redirects.some((path) => path.startsWith(base));
  const [best] = [...hits].filter(([base, n]) => base === "/" || n > 1 || isBorneOut(base)).sort((a, b) => b[1] - a[1]);
  return best?.[0] ?? "/";
}
