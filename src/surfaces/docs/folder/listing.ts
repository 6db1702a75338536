import { readFileSync } from "node:fs";
import { InputError } from "../../../util/errors.js";
import { Miss } from "../net/miss.js";
import type { Files, Found } from "./files.js";

const PAGE = /\.(html?|mdx?|markdown|rst|txt|graphqls?|gql|sdl)$/i;
const DATA = /\.(json|ya?ml)$/i;
const SPEC_KEY = /\b(openapi|swagger)["']?\s*:\s*["']?\d|"__schema"/;

export const encodePath = (path: string): string => path.split("/").map(encodeURIComponent).join("/");

/** Other data, such as settings, must stay out of a workspace that gets published. */
function mayBeSpec({ real, size }: Found, maxBytes: number): boolean {
  try {
    return size > maxBytes || SPEC_KEY.test(readFileSync(real, "latin1").replaceAll("\0", ""));
  } catch {
    // Listed, it gets a receipt that says why.
    return true;
  }
}

/** The entry of a folder that has no index.html: a link to each page and spec, at any depth. */
export function listingOf(files: Files, maxBytes: number): string {
  const items = [...files.walk()].flatMap(([path, found]) => {
    const isSpec = DATA.test(path) && (found instanceof Miss || mayBeSpec(found, maxBytes));
    if (!isSpec && !PAGE.test(path) && !(found instanceof Miss)) return [];
    const text = path.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
    return `<li><a href="${encodePath(path)}">${text}${isSpec ? " (spec)" : ""}</a></li>`;
  });
  if (items.length === 0) throw new InputError("The docs folder holds no page and no spec. Build the docs first.");
  return `<!doctype html><title>Files</title><h1>Files</h1><ul>${items.join("")}</ul>`;
}
