import { createRequire } from "node:module";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";

type Sniff = (
  bytes: Uint8Array,
  options: { transportLayerEncodingLabel?: string; defaultEncoding: string; xml: boolean },
) => string;
const sniff: Sniff = createRequire(import.meta.url)("html-encoding-sniffer");

/** `text/html` from `Text/HTML; charset=utf-8`. */
export function mediaType(type: string | null): string {
  return (type ?? "").split(";")[0]?.trim().toLowerCase() ?? "";
}

function isUtf8(bytes: Uint8Array): boolean {
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("utf8");
  const broken = text.split("\uFFFD").length - 1;
  return broken === 0 || text.replace(/[\0-\x7F\uFFFD]+/g, "").length > broken;
}

/** The text of a body, with `\n` line ends. A byte-order mark decides, then the header, then a `<meta>`, then the bytes. */
export function decode(bytes: Uint8Array, type: string | null): string {
  const encoding = sniff(bytes, {
    transportLayerEncodingLabel: /charset\s*=\s*"?([\w:.-]+)/i.exec(type ?? "")?.[1],
    defaultEncoding: isUtf8(bytes) ? "UTF-8" : "windows-1252",
    xml: false,
  });
  return legacyHookDecode(bytes, encoding).replace(/\r\n?/g, "\n");
}
