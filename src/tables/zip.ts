// Read by hand, because damage must never pass for data. fflate, yauzl and adm-zip let some changed bytes through and
// lack Zstandard, which Inspect's logs use. zip.js can be set to catch them all, but still needs our decoder, and is
// many times slower on a log of thousands of members.
import { crc32, inflateRawSync } from "node:zlib";
import { Decompress } from "fzstd";
import { InputError, messageOf } from "../util/errors.js";
import { fileTooLarge, LIMITS } from "./limits.js";

/** A file in a ZIP archive. The layout is that of PKWARE's APPNOTE, sections 4.3 and 4.5.3. */
export interface Member {
  /** Unpacked. `read` refuses a member that unpacks to any other size. */
  size: number;
  read(): Buffer;
}

const END = Buffer.from("504b0506", "hex");
const END_64_LOCATOR = 0x07064b50;
const ENTRY = 0x02014b50;
const AFTER_ENTRIES = [0x06054b50, 0x06064b50];
const SEE_ZIP_64 = 0xffffffff;

function damaged(where: string, cause: unknown): InputError {
  if (cause instanceof InputError) return cause;
  const detail = cause instanceof RangeError ? "its sizes do not add up" : messageOf(cause);
  return new InputError(`${where} is damaged or incomplete (${detail}). Copy or save the file again.`);
}

function directoryStart(bytes: Buffer): number {
  const end = bytes.lastIndexOf(END);
  if (end < 20) throw new Error("it has no table of contents");
  if (bytes.readUInt32LE(end - 20) !== END_64_LOCATOR) return bytes.readUInt32LE(end + 16);
  return Number(bytes.readBigUInt64LE(Number(bytes.readBigUInt64LE(end - 12)) + 48));
}

/** Replaces the 32-bit numbers that point to the ZIP64 field with those that it holds. */
function widen(numbers: number[], extra: Buffer): number[] {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== 1) continue;
    let taken = 0;
    return numbers.map((number) =>
      number === SEE_ZIP_64 ? Number(extra.readBigUInt64LE(at + 4 + 8 * taken++)) : number,
    );
  }
  return numbers;
}

/** Node 20 has no Zstandard, and later versions stop silently after the first frame. */
function unzstd(packed: Buffer, size: number): Buffer {
  const content = Buffer.alloc(size);
  let filled = 0;
  new Decompress((block) => {
    content.set(block, filled);
    filled += block.length;
  }).push(packed, true);
  return content.subarray(0, filled);
}

function unpack(method: number, packed: Buffer, size: number): Buffer {
  if (method === 0) return packed;
  if (method === 8) return inflateRawSync(packed, { maxOutputLength: size + 1 });
  if (method === 93) return unzstd(packed, size);
  throw new Error(`it uses the unknown compression method ${method}`);
}

function memberAt(where: string, bytes: Buffer, entry: number, extra: Buffer): Member {
  const narrow = [24, 20, 42].map((field) => bytes.readUInt32LE(entry + field));
  const [size = 0, packedSize = 0, local = 0] = widen(narrow, extra);
  // Names have no checksum, and a damaged one would hide its member. Each is stored twice.
  const length = bytes.readUInt16LE(entry + 28);
  if (!bytes.subarray(entry + 46, entry + 46 + length).equals(bytes.subarray(local + 30, local + 30 + length))) {
    throw new Error("its table of contents does not match its members");
  }
  function read(): Buffer {
    if (size > LIMITS.wholeBytes) throw fileTooLarge(where);
    try {
      const start = local + 30 + bytes.readUInt16LE(local + 26) + bytes.readUInt16LE(local + 28);
      const content = unpack(bytes.readUInt16LE(entry + 10), bytes.subarray(start, start + packedSize), size);
      if (content.length === size && crc32(content) === bytes.readUInt32LE(entry + 16)) return content;
      throw new Error("its checksum is wrong");
    } catch (error) {
      throw damaged(where, error);
    }
  }
  return { size, read };
}

/** The members of a ZIP archive by name. Of two with one name, the later stands. */
export function zipMembers(path: string, bytes: Buffer): Map<string, Member> {
  const members = new Map<string, Member>();
  try {
    let entry = directoryStart(bytes);
    while (bytes.readUInt32LE(entry) === ENTRY) {
      const nameEnd = entry + 46 + bytes.readUInt16LE(entry + 28);
      const extraEnd = nameEnd + bytes.readUInt16LE(entry + 30);
      const name = bytes.toString("utf8", entry + 46, nameEnd);
      members.set(name, memberAt(`${path} (${name})`, bytes, entry, bytes.subarray(nameEnd, extraEnd)));
      entry = extraEnd + bytes.readUInt16LE(entry + 32);
    }
    if (!AFTER_ENTRIES.includes(bytes.readUInt32LE(entry))) throw new Error("its table of contents is unreadable");
  } catch (error) {
    throw damaged(path, error);
  }
  return members;
}
