import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cite } from "../../../src/contract/pages/citation.js";
import { Masker, maskDocs, maskPage, moveCitation } from "../../../src/tasks/masks/apply.js";
import { chooseMasks } from "../../../src/tasks/masks/choose.js";
import { sha256 } from "../../../src/util/hash.js";
import { docsOf } from "../docs.js";

function masksOf(texts, { words = [], headers = [], segments = [] }, seed = "0") {
  const names = {
    words: new Set([...words, ...headers]),
    headers: new Set(headers.map((name) => name.toLowerCase())),
    segments: new Set(segments),
  };
  return chooseMasks(names, docsOf(texts), seed);
}

describe("masking text", () => {
  const { mask } = new Masker([
    ["page_size", "page_size_k7"],
    ["next_id", "next_id_b2"],
    ["X-Key", "X-Key-M3"],
    ...["api", "orders", "application", "image", "read", "com", "Items", "oauth2", "SMS"].map((word) => [
      `/${word}`,
      `/${word}_p4`,
    ]),
  ]);
  /** A `§` marks where a tag belongs. */
  const check = (marked) =>
    expect(mask(marked.replaceAll("§", "")).replace(/\\?(?:_k7|_b2|-M3|_p4)/g, "§")).toBe(marked);

  test.each([
    "Set page_size§, `page_size§` or _page_size§_; not max_page_size or page_sizes.",
    "| page\\_size§ | 每页page_size§条 | page_size§-based | --page_size§ | page_size§__gte",
    String.raw`"{\"page_size§\": 1,\npage_size§\tnext_id§\nnext_id§}" \next_id§ \u0026page_size§`,
    "?filter%5Bpage_size§%5D=1&page_size§[]=2 %page_size§% <page_size§>1</page_size§>",
    "-H 'X-Key§: 1' -H 'X-Key-Id: 2'",
  ])("finds a name in %s", check);

  test.each([
    "GET /api§/orders§ lists orders, as https://api.acme.com/api§/orders§?x=orders does.",
    "orders§/{id}, api§/orders§, v1/orders§, orders§/123, orders§/ORDER_ID and {base}/orders§",
    String.raw`"https:\/\/api.acme.com\/api§\/orders§" %2Fapi§%2Forders§ /Items§.json /orders§:cancel`,
    "application/json, image/png, image/*, read/write, write/read, acme.com/ and </orders>",
    "/application§/{id}/image§ and /orders-by-date",
    "oauth2§/token and orders§/ID, but SMS/MMS",
  ])("finds a segment only in a path in %s", check);

  test("escapes a tag as its name is escaped", () => {
    expect(mask(String.raw`page\_size`)).toBe(String.raw`page\_size\_k7`);
  });

  test("leads each link to the masked page", () => {
    const links = ["orders.html", "./orders.html", "../api/orders.html#top", "/api/orders.html", "read/more"];
    const urls = ["index.html", "orders.html", "read/more"].map((path) => `https://docs.acme.test/api/${path}`);
    const [index] = docsOf(links.map((link) => `[orders](${link})`).join("\n"));
    const masks = ["api", "orders", "read"].map((word) => [`/${word}`, `/${word}_p4`]);
    const masked = maskDocs(
      urls.map((url) => ({ ...index, url })),
      masks,
    );
    const targets = [...masked[0].text.matchAll(/\[orders\]\((.*?)[#)]/g)].map(([, to]) => new URL(to, masked[0].url));
    expect(masked[1].url).toBe("https://docs.acme.test/api_p4/orders_p4.html");
    expect(targets.map(String)).toEqual([1, 1, 1, 1, 2].map((at) => masked[at].url));
  });
});

describe("choosing masks", () => {
  const namesIn = (...args) => masksOf(...args).map(([name]) => name);

  test("tags each name in its own style", () => {
    const text = "page_size PAGE_SIZE pageToken X-Api-Key x-api-key `account-id` `ids[]` /Messages.json";
    const names = {
      words: ["page_size", "pageToken", "account-id", "ids"],
      headers: ["X-Api-Key"],
      segments: ["Messages"],
    };
    const { mask } = new Masker(masksOf(text, names));
    expect(
      mask(text)
        .replace(/[a-z]\d[a-z]\b/g, "t")
        .replace(/[A-Z]\d[A-Z]\b/g, "T"),
    ).toBe("page_size_t PAGE_SIZE_T pageToken_t X-Api-Key-T x-api-key-t `account-id-t` `ids_t[]` /Messages_t.json");
    expect(mask("X-Api-Key").toLowerCase()).toBe(mask("x-api-key"));
  });

  test("leaves a word that is also prose, a host or a media type, or that the docs lack", () => {
    const text =
      "`limit` and `nsfw`: the limit is opt-in. https://eu_west.acme.test eu_west application/geo_json geo_json";
    expect(namesIn(text, { words: ["limit", "nsfw", "opt-in", "eu_west", "geo_json", "not_there"] })).toEqual(["nsfw"]);
  });

  test("masks a header in every case or in none", () => {
    expect(namesIn("`Apikey` or `apikey`", { headers: ["APIKEY"] })).toEqual(["APIKEY", "Apikey", "apikey"]);
    expect(namesIn("Put the token in `Token`.", { headers: ["Token"] })).toEqual([]);
  });

  test("gives a segment that is also a name one mask", () => {
    expect(namesIn("/price_lists?price_lists=1", { words: ["price_lists"], segments: ["price_lists"] })).toEqual([
      "price_lists",
    ]);
  });

  test("draws a tag from the seed and the name alone, unless the docs hold it", () => {
    const maskOf = (text, words, seed) => new Map(masksOf(text, { words }, seed)).get("page_size");
    const first = maskOf("page_size", ["page_size"]);
    expect(maskOf("a_b page_size z_z", ["a_b", "page_size", "z_z"])).toBe(first);
    expect(maskOf("page_size", ["page_size"], "1")).not.toBe(first);
    expect(maskOf(`page_size ${first}`, ["page_size"])).not.toContain(first);
  });

  test("has a tag of its own for each of thousands of names", () => {
    const words = Array.from({ length: 6000 }, (_, at) => `field_${at}`);
    const tags = masksOf(words.join(" "), { words }).map(([name, mask]) => mask.slice(name.length));
    expect(new Set(tags).size).toBe(6000);
  });

  test("takes names that objects already have", () => {
    const words = ["constructor", "toString", "proto"];
    expect(namesIn("`constructor` toString __proto__", { words })).toEqual(["constructor", "toString"]);
  });
});

describe("any mask", () => {
  const stem = fc.constantFrom("page", "size", "next", "id", "tag", "row", "k7q");
  const name = fc
    .tuple(fc.array(stem, { minLength: 2, maxLength: 3 }), fc.boolean())
    .map(([stems, camel]) =>
      camel ? stems.join(" ").replace(/ ./g, (hump) => hump[1].toUpperCase()) : stems.join("_"),
    );
  const frames = [
    "@",
    "`@`",
    '\\"@\\"',
    "\\n@",
    "%5B@%5D",
    "/@/",
    "{@}",
    "@[]",
    "a.@",
    "| @ |",
    "见@。",
    "@-based",
    "&@=1",
  ];
  const cases = fc.uniqueArray(name, { minLength: 1, maxLength: 8 }).chain((words) => {
    const use = fc
      .tuple(fc.constantFrom(...words), fc.constantFrom(...frames), fc.boolean())
      .map(([word, frame, escaped]) => frame.replace("@", escaped ? word.replaceAll("_", "\\_") : word));
    const piece = fc.oneof(use, name, fc.string({ maxLength: 5 }), fc.constantFrom("/orders", "orders", "orders/{id}"));
    return fc.record({ words: fc.constant(words), pieces: fc.array(piece, { maxLength: 30 }), seed: fc.string() });
  });
  const holds = (property) =>
    fc.assert(
      fc.property(cases, ({ words, pieces, seed }) => {
        const text = pieces.join(" ");
        const masks = masksOf(text, { words, segments: ["orders"] }, seed);
        property({ text, masks, words, masked: maskDocs(docsOf(text), masks)[0] });
      }),
      { seed: 11, numRuns: 300 },
    );

  test("is one-to-one, and new to the docs", () => {
    holds(({ text, masks }) => {
      expect(new Set(masks.map(([, mask]) => mask)).size).toBe(masks.length);
      expect(new Set(masks.map(([each]) => each)).size).toBe(masks.length);
      for (const [, mask] of masks) expect(text).not.toContain(mask);
    });
  });

  test("leaves no unmasked copy of a name", () => {
    holds(({ words, masked }) => {
      const bare = masked.text.replaceAll("\\_", "_").replace(/(?<= |^)\\n|%5[BD]/g, " ");
      expect(bare.split(/\W+/).filter((word) => words.includes(word))).toEqual([]);
      expect(bare).not.toMatch(/ \/orders\b| orders\/\{/);
    });
  });

  test("comes off again", () => {
    holds(({ text, masks, masked }) => {
      const tags = masks.map(([each, mask]) => mask.slice(each.length)).sort((a, b) => b.length - a.length);
      expect(tags.reduce((rest, tag) => rest.replaceAll(`\\${tag}`, "").replaceAll(tag, ""), masked.text)).toBe(text);
      expect(masked.hash).toBe(sha256(masked.text));
    });
  });

  test("moves a citation to the same passage", () => {
    holds(({ text, masks }) => {
      const [doc] = docsOf(`A page_size\n${text}\n/orders`);
      const masker = new Masker(masks);
      const moved = moveCitation(cite(doc, { start: 12, end: 12 + text.length }), maskPage(doc, masker));
      expect(moved.quote).toBe(masker.mask(text));
    });
  });
});
