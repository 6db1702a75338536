import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/tables/limits.js";
import { zipMembers } from "../../src/tables/zip.js";
import { InputError } from "../../src/util/errors.js";

const FILES = { "a.json": "first ".repeat(20), "b.json": "second ".repeat(20), "samples/c.json": "third" };

function archive(files, level = 6) {
  const members = Object.entries(files).map(([name, text]) => [name, strToU8(text)]);
  return Buffer.from(zipSync(Object.fromEntries(members), { level }));
}

const contentOf = (bytes) =>
  Object.fromEntries([...zipMembers("x.zip", bytes)].map(([name, member]) => [name, member.read().toString()]));

test.each([0, 6])("at level %i, one changed bit is refused or changes nothing", (level) => {
  const sound = archive(FILES, level);
  expect(contentOf(sound)).toEqual(FILES);
  for (let at = 0; at < sound.length; at++) {
    const bytes = Buffer.from(sound);
    bytes[at] ^= 1;
    let content = FILES;
    try {
      content = contentOf(bytes);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
    expect(content, `byte ${at}`).toEqual(FILES);
  }
});

test.each([
  [LIMITS.wholeBytes + 1, /holds more than 256 MB/],
  [10, /is damaged or incomplete/],
])("a member that claims %i bytes is refused", (size, message) => {
  const bytes = archive(FILES);
  bytes.writeUInt32LE(size, bytes.indexOf("PK\x01\x02") + 24);
  expect(() => contentOf(bytes)).toThrow(message);
});

test("of two members with one name the later stands, and bytes after the end do no harm", () => {
  const twice = archive(FILES).toString("latin1").replaceAll("b.json", "a.json");
  expect(contentOf(Buffer.from(`${twice}\n`, "latin1"))).toEqual({
    "a.json": FILES["b.json"],
    "samples/c.json": "third",
  });
});
