import { note } from "../net/client.js";
import { resolveLink } from "../page/content.js";
import { inlineSpecs } from "../spec/inline.js";
import { type Readable, type Reader, textOf, type Visit } from "./reader.js";

const VIEWER_CODE = /SwaggerUI|Redoc\.init|createApiReference|swaggerDoc/;
const SETTINGS_SCRIPT = /\/swagger-(initializer|ui-init|config)\.js(\?|$)/;
const SPEC_SETTING = /(?:\b(?:url|specUrl)["']?\s*[:=]\s*|Redoc\.init\(\s*)["'`]([^"'`\s]+)["'`]/g;
const CONFIG_SETTING = /\bconfigUrl["']?\s*:\s*["'`]([^"'`\s]+)["'`]/;
const MOST_SPECS = 20;

/** Swagger UI ships pointing at its demo, which says nothing of this API. */
export const isDemoSpec = (url: string): boolean => /^https?:\/\/petstore\d*\.swagger\.io\//.test(url);

function inlineSpec(code: string, { answer }: Visit): Readable[] {
  return inlineSpecs(code, { url: answer.url }).map(({ source, spec: { title, text, wanted, operations } }) => ({
    answer,
    role: "reference",
    content: { kind: "openapi", title, text, links: [], operations: operations.length, spec: { source, wanted } },
  }));
}

/** The specs that a page's viewer would load, or holds inline. No script is run: its settings are read as text. */
export async function viewerSpecs(page: Visit, reader: Reader): Promise<{ urls: string[]; inline: Readable[] }> {
  const markup = page.content?.markup;
  if (!markup) return { urls: [], inline: [] };
  const resolve = (href: string): string[] => [resolveLink(href, page.answer.url) ?? []].flat();
  const sources = markup.scripts.filter((code) => VIEWER_CODE.test(code)).map((code) => ({ code, holder: page }));
  const load = async (url: string): Promise<void> => {
    const answer = await reader.client.get(url);
    if (answer.miss) return;
    note(answer, "viewer-settings");
    sources.push({ code: textOf(answer), holder: { answer } });
  };
  for (const url of markup.scriptUrls.filter((script) => SETTINGS_SCRIPT.test(script))) await load(url);
  for (const url of sources.flatMap(({ code }) => CONFIG_SETTING.exec(code)?.slice(1) ?? []).flatMap(resolve))
    await load(url);
  const inline = sources.flatMap(({ code, holder }) => inlineSpec(code, holder));
  // An inline spec has `url` fields of its own.
  const named = inline.length > 0 ? [] : sources.flatMap(({ code }) => [...code.matchAll(SPEC_SETTING)]);
  const urls = [...markup.specUrls, ...named.flatMap(([, href = ""]) => resolve(href))];
  return { urls: urls.slice(0, MOST_SPECS), inline };
}
