import { gzipSync } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseForeignJson } from "../../src/tables/json.js";
import { readRows } from "../../src/tables/table.js";
import { InputError } from "../../src/util/errors.js";
import { saved, workbook } from "./files.js";

const expected = { required: ["api", "page_views"], optional: ["note"] };
const read = (content, columns = expected) => readRows(saved(content), columns);
const plain = (rows) => rows.map((row) => [row.text("api"), row.numeric("page_views"), row.text("note")]);

const CSV = 'api,page_views,note\ncafé,1.5,"it’s €5, ""really"""\nacme,20,\n';
const NOTE = 'it’s €5, "really"';
const RECORDS = [
  { api: "café", page_views: 1.5, note: NOTE },
  { api: "acme", page_views: 20 },
];

describe("files as people save them", () => {
  it.each([
    ["plain CSV", CSV],
    ["gzip", gzipSync(CSV)],
    ["a BOM and CRLF", `\uFEFF${CSV.replaceAll("\n", "\r\n")}`],
    ["CR line ends", CSV.replaceAll("\n", "\r")],
    ["UTF-16 LE", Buffer.from(`\uFEFF${CSV}`, "utf16le")],
    ["UTF-16 BE with no BOM", Buffer.from(CSV, "utf16le").swap16()],
    ["windows-1252", Buffer.from(CSV.replace("’", "\x92").replace("€", "\x80"), "latin1")],
    ["decomposed accents", CSV.normalize("NFD")],
    ["semicolons and decimal commas", `api;page_views;note\ncafé;1,5;${NOTE}\nacme;20,0;`],
    ["a sep= line", `sep=;\napi;page_views;note\ncafé;1,5;${NOTE}\nacme;20;`],
    ["tabs", `api\tpage_views\tnote\ncafé\t1.5\t${NOTE}\nacme\t20\t\n`],
    ["title, blank and comment rows", `Views, by API\n\n${CSV.replace("acme", ",,\n# checked\nacme")}\n  \n`],
    ["other spellings of the header", CSV.replace("api,page_views,note", " API , Page Views,NOTE,")],
    ["two files joined end to end", CSV.replace("acme", "api,page_views,note\nacme")],
    ["a JSON list", JSON.stringify(RECORDS, null, 2)],
    ["a wrapped JSON list", JSON.stringify({ made: 2026, rows: RECORDS })],
    ["JSONL", `${RECORDS.map((record) => JSON.stringify(record)).join("\r\n\r\n")}`],
    [
      "xlsx, on a later sheet",
      workbook({
        Notes: [["About this file"]],
        Data: [["Title"], [], ["API", "Page views", "Note"], ["café", 1.5, NOTE], ["acme", 20]],
      }),
    ],
  ])("reads %s", async (_, content) => {
    expect(plain(await read(content))).toEqual([
      ["café", 1.5, NOTE],
      ["acme", 20, ""],
    ]);
  });

  it.each([
    ["rows and cells", (xml) => xml.replace(/ r="\w+"/g, "")],
    ["cells", (xml) => xml.replace(/ r="[A-Z]\d+"/g, "")],
    ["rows", (xml) => xml.replace(/ r="\d+"/g, "")],
    ["cells that follow a gap", (xml) => xml.replace(/<c r="A\d".*?<\/c>| r="[C-Z]\d+"/g, "")],
    [
      "prefixed cells",
      (xml) =>
        xml
          .replace(/ r="\w+"/g, "")
          .replace(/<(\/?)/g, "<$1x:")
          .replace("xmlns", "xmlns:x"),
    ],
  ])("reads xlsx without the addresses of %s", async (_, edit) => {
    const table = [[], ["", "api", "note", "page_views"], ["", "café", NOTE, 1.5], [], ["", "acme", "", 20]];
    const rows = await read(workbook({ Data: table }, edit));
    expect(plain(rows)).toEqual([
      ["café", 1.5, NOTE],
      ["acme", 20, ""],
    ]);
    expect(rows.map((row) => row.number)).toEqual([3, 5]);
  });

  it("reads xlsx without addresses past column Z", async () => {
    const wide = (...cells) => [...Array(30).fill(""), ...cells];
    const bare = (xml) => xml.replace(/ r="[^"]+"/g, "");
    const rows = await read(workbook({ Data: [wide("api", "page_views"), wide("acme", 20)] }, bare));
    expect(plain(rows)).toEqual([["acme", 20, ""]]);
  });

  it("numbers rows as a spreadsheet does, and gives the line where that differs", async () => {
    const rows = await read('Title\n\napi,page_views,note\na,1,"two\nlines"\n\nb,2,\n');
    expect(rows.map((row) => row.place)).toEqual(["row 4", "row 6 (line 7)"]);
    const sheet = await read(workbook({ Data: [[], ["api", "page_views"], [], ["a", 1]] }));
    expect(sheet.map((row) => row.number)).toEqual([4]);
  });

  it("takes an alias only where the column's own name is absent", async () => {
    const columns = { required: ["api"], aliases: { api: ["name"] } };
    expect((await read("Name\nx", columns))[0].text("api")).toBe("x");
    expect((await read("Name,API\nx,y", columns))[0].text("api")).toBe("y");
  });

  it.each(["utf8", "latin1"])("decodes %s whose first accent ends a chunk", async (encoding) => {
    const start = "api,page_views,note\nx,1,".padEnd(65_535 - "\ncaf".length, "a");
    const rows = await read(Buffer.from(`${start}\ncafé,2,`, encoding));
    expect(rows[1].text("api")).toBe("café");
  });

  it("keeps long ids apart and reads Python's NaN, leaving strings alone", () => {
    const text = '{"id": 9007199254740993, "x": [NaN, -Infinity, 0.12345678901234566], "s": "a\\" NaN \\\\"}';
    expect(parseForeignJson(text, "f")).toEqual({
      id: "9007199254740993",
      x: [null, null, 0.12345678901234566],
      s: 'a" NaN \\',
    });
  });
});

describe("files that cannot be read", () => {
  const table = [
    ["api", "page_views"],
    ["a", 1],
  ];
  it.each([
    ["", /is empty/],
    ["api,page_veiws\na,1", /no column "page_views"\. Did you mean "page_veiws"\?/],
    ['{"api": "a"}\n{"api": "b"}', /no column "page_views"/],
    ["api,page_views,api\na,1,b", /two columns named "api"/],
    ["api,page_views\na,1\nb,1,5", /row 3: it has 3 values for 2 columns/],
    ["api,page_views\na,1\nb", /row 3: it has 1 value for 2 columns/],
    ['api,page_views\na,1\n"b,2\n', /row 3: a quote is never closed/],
    ['api,note,page_views\na,"open,1\nb,"closed",2\n', /row 2: text follows a closing quote/],
    ['{"api": "a", "page_views": 1}\n{"api": "b", "page', /line 2: this is not valid JSON/],
    ['[{"api": "a", "page_views": 1}, 7]', /item 2: this is not an object/],
    [`{"api": ${"[".repeat(200)}${"]".repeat(200)}}`, /nested deeper than the limit/],
    [gzipSync(CSV).subarray(0, 40), /damaged gzip/],
    [Buffer.concat([Buffer.from(CSV), Buffer.from([0x62, 0xe9, 0x2c])]), /near line 4: .* valid utf-8/],
    [Buffer.from("d0cf11e0a1b11ae1", "hex"), /old or password-protected Office file/],
    [workbook({ One: table, Two: table }), /sheets "One" and "Two"/],
  ])("names the cause (%#)", async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });

  it.each([
    [300 << 20, /more than 256 MB/],
    [10, /damaged or incomplete/],
  ])("refuses a workbook whose sheet claims %d bytes", async (size, message) => {
    const bytes = Buffer.from(workbook({ Data: table }));
    bytes.writeUInt32LE(size, bytes.lastIndexOf("PK\x01\x02") + 24);
    await expect(read(bytes)).rejects.toThrow(message);
  });

  it("refuses an endless row without holding it all", async () => {
    const content = gzipSync(`{"api": "a", "page_views": 1}\n{"api": "${"x".repeat(17 << 20)}`, { level: 1 });
    await expect(read(content)).rejects.toThrow(/line 2 is longer than the limit of 15 MB/);
  });
});

describe("fuzzing", () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab é😀,;|\t"\n\\{') });

  it("gives back what a CSV writer wrote, under every delimiter", async () => {
    const tables = fc.array(fc.tuple(text, text), { maxLength: 6 });
    const property = fc.asyncProperty(tables, fc.constantFrom(...",;\t|"), async (pairs, delimiter) => {
      const rows = pairs.map(([first, last]) => [first, "1", last]);
      const found = await read(stringify([["api", "page_views", "note"], ...rows], { delimiter, quoted: true }));
      expect(found.map((row) => [...row.values.values()])).toEqual(rows);
    });
    await fc.assert(property);
  });

  it("reads any JSON as JSON.parse does", () => {
    const property = fc.property(fc.json(), (json) => {
      fc.pre(!/\d{16}/.test(json.replace(/\.\d+/g, "")));
      expect(parseForeignJson(json, "f")).toEqual(JSON.parse(json));
    });
    fc.assert(property);
  });

  it("answers damaged files with rows or an input error, never a crash", async () => {
    const sound = [CSV, gzipSync(CSV), JSON.stringify(RECORDS), workbook({ Data: [["api", "page_views"]] })];
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(fc.constantFrom(...sound), damage, async (content, changes) => {
      const bytes = Buffer.from(content);
      for (const [at, byte] of changes) bytes[at % bytes.length] = byte;
      await read(bytes).catch((error) => expect(error).toBeInstanceOf(InputError));
    });
    await fc.assert(property, { numRuns: 300 });
  });
});
