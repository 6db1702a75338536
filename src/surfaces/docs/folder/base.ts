const ADDRESS = /(?:\b(?:href|src)=["']?|<loc>\s*|\]\()(https?:\/\/[^/\s"'<>]+)?(\/(?!\/)[^\s"'<>)#?]*)/g;
const MOST_ADDRESSES = 200;
const DEEPEST = 4;

/**
 * The path that a build expects to be served under, such as `/project/`: the one with which most of the addresses in
 * `texts` lead to a file. Read at any other, its links would be dead by no fault of its own.
 */
export function baseOf(texts: string[], origins: string[], isFile: (path: string) => boolean): string {
  const own = texts.flatMap((text) => [...text.matchAll(ADDRESS)].filter(([, at]) => !at || origins.includes(at)));
  const hits = new Map([["/", 0]]);
  for (const path of [...new Set(own.map(([, , each = ""]) => each))].slice(0, MOST_ADDRESSES)) {
    const names = path.slice(1).split("/");
    for (let depth = 0; depth < Math.min(names.length, DEEPEST + 1); depth++) {
      const [base, rest] = [["", ...names.slice(0, depth), ""].join("/"), names.slice(depth).join("/")];
      // Any folder's address would match the home page.
      if (!/^(index\.html)?$/.test(rest) && isFile(rest)) hits.set(base, (hits.get(base) ?? 0) + 1);
    }
  }
  // One stale link, such as /old/intro, is no base.
  const [best] = [...hits].filter(([base, n]) => base === "/" || n > 1).sort((a, b) => b[1] - a[1]);
  return best?.[0] ?? "/";
}
