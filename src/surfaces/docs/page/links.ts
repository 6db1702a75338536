import { Parser } from "htmlparser2";
import { type Link, resolveLink } from "./content.js";

const LONGEST_LABEL = 120;
const FRAME = /^i?frame$/;

/** Where an HTML page or a sitemap leads, menus included, read from the stream of tags. */
export function linksIn(markup: string, url: string): Link[] {
  const found: { href: string; text: string }[] = [];
  let base: string | undefined;
  let open: { href: string; text: string } | undefined;
  const parser = new Parser({
    onopentag(name, { href = "", src = "", alt = "", title = "", content = "", ...rest }) {
      if (name === "base") base ??= resolveLink(href, url) ?? undefined;
      else if (name === "a" || name === "loc") {
        open = { href, text: "" };
        found.push(open);
      } else if (name === "area" || FRAME.test(name)) found.push({ href: href || src, text: alt || title });
      else if (name === "meta" && rest["http-equiv"]?.toLowerCase() === "refresh") {
        found.push({ href: /url\s*=\s*['"]?([^'"]+)/i.exec(content)?.[1] ?? "", text: "Moved here" });
      } else if (open && /^(img|div|p|br|h\d)$/.test(name)) open.text += ` ${alt} `;
    },
    ontext(text) {
      if (open) open.text += text;
    },
    onclosetag(name) {
      if (open && name === "loc") Object.assign(open, { href: open.text, text: "" });
      if (name === "a" || name === "loc") open = undefined;
    },
  });
  parser.end(markup);
  return found.flatMap(({ href, text }) => {
    const target = href === "" || href.startsWith("#") ? null : resolveLink(href, base ?? url);
    return target ? { url: target, text: text.replace(/\s+/g, " ").trim().slice(0, LONGEST_LABEL) } : [];
  });
}
