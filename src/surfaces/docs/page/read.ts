import { decode, mediaType } from "../../../util/decode.js";
import { InputError, messageOf } from "../../../util/errors.js";
import { PastSpecLimit } from "../spec/limits.js";
import { readSpec } from "../spec/spec.js";
import { handOver } from "../spec/stored.js";
import { type PageContent, PageError, PastPageLimit } from "./content.js";
import { countRootFields, sdlOfIntrospection } from "./graphql.js";
import { readHtml } from "./html.js";
import { readMarkdown } from "./markdown.js";

export interface Received {
  bytes: Uint8Array;
  /** The `Content-Type` header. */
  type: string | null;
  /** The address after redirects. */
  url: string;
}

const HTML_DOCUMENT = /^\s*(<\?xml[^>]*>\s*)?(<!--((?!-->)[\s\S])*-->\s*)*<(!doctype html|html|head|body)[\s>]/i;
const SDL_ROOT = /^(extend )?(schema|type (Query|Mutation)\b[^{\n]*) *\{/m;
const TEXT_TYPE = /^(text\/(plain|(x-)?(markdown|mdx|rst))|application\/octet-stream|)$/;

/** Servers label many files wrongly, so the body has the last word. */
export function isHtml(text: string, type: string | null): boolean {
  const start = text.slice(0, 4000);
  if (HTML_DOCUMENT.test(start)) return true;
  return /html/.test(mediaType(type)) && !/^\s*(#+ |---\n|[{[])/.test(start) && /<[a-z!]/i.test(start);
}

function readText(text: string, { type, url }: Received): PageContent | undefined {
  if (isHtml(text, type)) return readHtml(text, url);
  const path = new URL(url).pathname;
  const media = mediaType(type);
  const isMarkdown = /\.(mdx?|markdown)$/i.test(path) || /markdown|mdx/.test(media);
  const spec = isMarkdown ? undefined : readSpec(text, { url });
  if (spec) {
    handOver(text, url, spec);
    return {
      kind: "openapi",
      title: spec.title,
      text: spec.text,
      links: [],
      operations: spec.operations.length,
      spec: { source: text, wanted: spec.wanted },
    };
  }
  const namedSdl = /\.(graphqls?|gql|sdl)$/i.test(path) && /^(type|interface|input|enum) \w+/m.test(text);
  const isSdl = namedSdl || (!isMarkdown && SDL_ROOT.test(text) && !text.includes("```"));
  const sdl = isSdl ? text : sdlOfIntrospection(text);
  if (sdl) return { kind: "graphql", title: "GraphQL schema", text: sdl, links: [], operations: countRootFields(sdl) };
  const isData = /^\s*(\{\s*["}]|\[\s*[{"\]]|<\?xml)/.test(text) || /\.(json|ya?ml|xml|js|css)$/i.test(path);
  if (isData || !(isMarkdown || TEXT_TYPE.test(media) || media === "text/html")) return undefined;
  return readMarkdown(text, url, isMarkdown ? "markdown" : "text");
}

/**
 * A response's text and links. Undefined where it is no document, such as an image or an API's JSON.
 * Throws a `PageError` where the page is past a limit, or is a spec that does not parse.
 */
export function readResponse(received: Received): PageContent | undefined {
  if (/^(image|audio|video|font)\/|pdf|zip/.test(mediaType(received.type)) && !/\.gz$/.test(received.url))
    return undefined;
  const text = decode(received.bytes, received.type);
  if (text.slice(0, 2000).includes("\0")) return undefined;
  try {
    return readText(text, received);
  } catch (error) {
    if (error instanceof PageError) throw error;
    if (error instanceof PastSpecLimit) throw new PastPageLimit(error.message, { cause: error });
    // Whatever one page does to a parser, the scan goes on.
    throw new PageError(error instanceof InputError ? error.message : `it could not be read (${messageOf(error)})`, {
      cause: error,
    });
  }
}
