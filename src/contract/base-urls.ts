import type { Server } from "../records/form.js";

const MOST_URLS = 64;

/** A server's URL under each choice of its variables' listed values. The first has them at their defaults. */
export function baseUrlsOf({ url, variables = {} }: Server): string[] {
  let urls = [url];
  for (const [name, { values = [], default: usual }] of Object.entries(variables)) {
    const choices = [...new Set([...(usual === undefined ? [] : [usual]), ...values])];
    if (choices.length === 0 || !url.includes(`{${name}}`)) continue;
    urls = urls.flatMap((each) => choices.map((value) => each.split(`{${name}}`).join(value))).slice(0, MOST_URLS);
  }
  return [...new Set(urls.map((each) => each.replace(/(?<=[^:])\/{2,}/g, "/").replace(/\/$/, "")))];
}

/** The path of a base URL, without a final slash. */
export const prefixOf = (url: string): string => url.replace(/^(?:[^/]*\/\/)?[^/]*/, "").replace(/\/$/, "");
